#pragma once

#include "core/graph/canvas.h"

namespace glint::graph {

/// Lays some nodes out in columns, so that their wires run from left to right. They start at the origin.
void arrange(QList<Node> &nodes, const QSet<NodeId> &chosen);

/// Puts nodes where there is room beside those that they are wired to. If they are most of the canvas, it arranges
/// all of it.
void findPlaces(QList<Node> &nodes, const QSet<NodeId> &unplaced);

QRect boundsOf(const QList<Node> &nodes, const QSet<NodeId> &chosen);
QSet<NodeId> allOf(const QList<Node> &nodes);

} // namespace glint::graph
