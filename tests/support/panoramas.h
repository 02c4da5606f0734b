#pragma once

#include "core/images/panorama.h"

#include <functional>

namespace glint::test {

/// Twice as wide as high, with the radiance that a function gives for each texel's direction.
Panorama paintPanorama(int width, const std::function<glm::dvec3(const glm::dvec3 &direction)> &radianceFrom);

/// Brighter than white in places, different in each channel, and with no symmetry.
glm::dvec3 mottledSky(const glm::dvec3 &direction);

QByteArray radianceFileOf(const Panorama &panorama);

} // namespace glint::test
