#pragma once

#include "core/graph/graph.h"
#include "core/json/json.h"

namespace glint::graph {

/// The nodes and links of all of an effect's functions, for `glint inspect`.
Json graphJson(const SharedGraph &graph);

} // namespace glint::graph
