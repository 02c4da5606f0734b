#pragma once

#include "core/graph/canvas.h"

namespace glint::graph {

/// Between a comment frame and the nodes in it.
constexpr QMargins frameMargins(14, 34, 14, 14);

/// Lays some nodes out in columns, so that their wires run straight from left to right. A frame stays around the
/// nodes that it held.
void tidyUp(Canvas &canvas, const QSet<NodeId> &chosen);

/// Puts nodes where there is room beside those that they are wired to. If they are most of the canvas, it arranges
/// all of it.
void findPlaces(QList<Node> &nodes, const QSet<NodeId> &unplaced);

/// How far down an area must move to cover none of some nodes. `direction` is 1 for down, -1 for up, or 0 for
/// either.
int shiftToRoom(const QList<Node> &nodes, const QSet<NodeId> &others, const QRect &wanted, int direction);

QRect boundsOf(const QList<Node> &nodes, const QSet<NodeId> &chosen);
QSet<NodeId> allOf(const QList<Node> &nodes);

} // namespace glint::graph
