#pragma once

#include "core/graph/graph.h"

namespace glint::graph {

/// The branches in braces of a function's `if` statements, each followed by its own.
QList<Function> branchesOf(const Graph &graph, const Function &function);

} // namespace glint::graph
