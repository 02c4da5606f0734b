#pragma once

#include "core/assets/assets.h"
#include "core/graph/canvas.h"

namespace glint::graph {

using Pictures = QHash<NodeId, QImage>;

/// The value at each node that shows a picture: on a ball under one white light, or over a square of UVs. It runs
/// the effect on the CPU, once for all nodes, so it needs no GPU and no compiler, and any thread may call it. A
/// node that the code does not reach has none. It gives up as soon as `isWanted` is false.
Pictures drawPictures(const Canvas &canvas, const Look &look, ColorSpace space, Assets &assets,
                      const std::function<bool()> &isWanted);

} // namespace glint::graph
