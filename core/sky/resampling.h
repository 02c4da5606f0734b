#pragma once

#include "core/images/panorama.h"

namespace glint {

/// The panorama at another size, with the same light arriving from the same directions. A tent filter keeps a sun
/// in its place, where a box would move it to the middle of a texel.
Panorama resampled(const Panorama &source, int width, int height);

/// The mean radiance over the sphere.
glm::dvec3 meanRadiance(const Panorama &panorama);

} // namespace glint
