#pragma once

#include "core/export/engines/unity/assets.h"

namespace glint::engines {

enum class Pipeline { BuiltIn, Universal };

/// Adds the material with a shader of its own, or with the one that all materials with the same code share.
void writeUnityMaterial(const ExportJob &job, Pipeline pipeline, bool isShared, Bundle &bundle);

} // namespace glint::engines
