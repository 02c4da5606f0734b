#pragma once

#include "core/graph/canvas.h"

namespace glint::graph {

/// What an edit of a canvas comes to. An edit fails, with a sentence for the user, rather than add a mistake.
struct Edit
{
    SharedGraph graph;
    QStringList newProperties;
};

using Nodes = QSet<NodeId>;

/// Keeps the positions, folded pictures, routes and frames that a canvas has been given. The code stays as it is.
Result<Edit> keepLayout(Canvas canvas);

} // namespace glint::graph
