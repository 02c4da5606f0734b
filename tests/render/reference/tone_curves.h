#pragma once

#include "core/scene/scene.h"

namespace glint::reference {

/// Linear light after a curve, clamped.
glm::dvec3 toneMapped(const glm::dvec3 &light, ToneMap curve);

} // namespace glint::reference
