#pragma once

#include "core/graph/canvas.h"

namespace glint::graph {

// Where the parts of a node are, in the canvas's units: pixels, at a zoom of 1.

constexpr int headerHeight = 22;
constexpr int rowHeight = 18;
constexpr int lineHeight = 13; ///< Of a note or of code.
constexpr int pictureSide = 56;
constexpr int mostCodeLines = 12;

/// Whether it is one line, with its sockets at the two ends.
bool isPill(const Node &node);

QRect boxOf(const Node &node);
/// Above the box: its variable's name, and its comments.
QRect noteOf(const Node &node);
QRect boundsOf(const Node &node);
QRect pictureOf(const Node &node);
QRect codeOf(const Node &node);

QRect rowOf(const Node &node, qsizetype input);
/// The part of its row that shows a constant.
QRect valueOf(const Node &node, qsizetype input);
QPoint inputPoint(const Node &node, qsizetype input);
QPoint outputPoint(const Node &node, qsizetype output);

} // namespace glint::graph
