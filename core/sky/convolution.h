#pragma once

#include "core/sky/resampling.h"

namespace glint {

/// Convolves a panorama with the GGX lobe that a surface has when it is seen head on, weighted by the cosine
/// (Karis, "Real Shading in Unreal Engine 4", 2013). At alpha 1 that lobe is the cosine alone, and gives
/// irradiance / pi.
///
/// Every texel is summed, so a sun leaves no noise. The width must be a power of two.
Panorama convolvedWithGgx(const SampleGrid &grid, double alpha);

} // namespace glint
