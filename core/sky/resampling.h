#pragma once

#include "core/images/panorama.h"

namespace glint {

/// The panorama at another size. Each texel is the mean of the part of the sphere that it covers.
Panorama resampled(const Panorama &source, int width, int height);

/// Samples of a panorama, to sum its light by.
struct SampleGrid
{
    Panorama radiance;
    std::vector<double> solidAngles; ///< What one sample of each row stands for.
};

/// Twice as wide as high. Each sample is a mean under a tent, which keeps a sun in its place, where a box would
/// move it to the middle of a texel.
SampleGrid sampleGridOf(const Panorama &source, int width);

/// The mean radiance over the sphere.
glm::dvec3 meanRadiance(const Panorama &panorama);

} // namespace glint
