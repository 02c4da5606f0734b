#pragma once

#include "core/export/engines/unity/shader.h"

namespace glint::engines {

/// The Density in Unity's Lighting window that gives a scene's fog.
double unityFogDensity(const Fog &fog, Pipeline pipeline);

/// Changes nothing: it says which Density to give Unity, where that is not the scene's.
QStringList noteFogDensity(const Fog &fog, Pipeline pipeline);

} // namespace glint::engines
