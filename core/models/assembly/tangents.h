#pragma once

#include "core/scene/model.h"

#include <span>

namespace glint {

/// Gives the triangles from `firstIndex` on the tangents that MikkTSpace would, which is what bakers assume. A
/// vertex that needs two gets a copy. `places` has a number below `placeCount` for each of the model's last
/// vertices, which those triangles use; it is the same wherever their positions are.
void makeTangents(Model &model, size_t firstIndex, std::span<const uint32_t> places, size_t placeCount,
                  UvSet uvSet);

} // namespace glint
