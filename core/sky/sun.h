#pragma once

#include "core/images/panorama.h"

namespace glint {

/// A small spot of a panorama that is far brighter than its surroundings.
struct Sun
{
    glm::dvec3 direction{0}; ///< Towards it.
    glm::dvec3 color{0};     ///< Its irradiance / pi, which is the colour of a light that stands in for it.
};

/// Dims the brightest spot to the level of its surroundings, and gives what that took away. If there is no such
/// spot, it changes nothing.
std::optional<Sun> takeOutSun(Panorama &panorama);

} // namespace glint
