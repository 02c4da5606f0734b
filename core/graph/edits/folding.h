#pragma once

#include "core/graph/edits/edit.h"

namespace glint::graph {

/// Makes a function of some nodes, and puts one node that calls it in their place.
Result<Edit> fold(const Canvas &canvas, const Nodes &nodes, const QString &name);

/// Puts the nodes of one of the effect's functions in place of a call. The function goes if nothing else uses it.
Result<Edit> unfold(const Canvas &canvas, NodeId node);

} // namespace glint::graph
