#pragma once

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace glint {

/// Why one of the scene's sweeps does not show what it seems to: its Unity property changes no picture, or it
/// sweeps a value of the effect that stands in for a shader's code. Empty if neither holds.
QString doubtAbout(const Scene &scene, const Sweep &sweep);

} // namespace glint
