#pragma once

#include "core/graph/canvas.h"

#include <QPainterPath>

namespace glint {

// All points are in the canvas's units.

/// What lies under the pointer.
struct CanvasHit
{
    enum class Kind { Nothing, Node, Input, Output, Value, FoldButton, Wire, Dot, FrameTitle, FrameCorner };

    Kind kind = Kind::Nothing;
    graph::Port port;    ///< For a wire or a dot, the input that it leads to.
    qsizetype index = 0; ///< Of a dot, of a wire's stretch, or of a frame.

    bool isOnNode() const { return kind >= Kind::Node && kind <= Kind::FoldButton; }
    bool operator==(const CanvasHit &) const = default;
};

/// `reach` is how near counts as on a socket, a dot or a wire.
CanvasHit hitAt(const graph::Canvas &canvas, QPointF point, double reach);

/// From its source, through its dots, to the input.
QList<QPoint> wirePoints(const graph::Canvas &canvas, graph::Port input);
QPainterPath wirePath(const QList<QPoint> &points);

QRect foldButtonOf(const graph::Node &node);
QRect titleBarOf(const graph::Frame &frame);

/// Visits the route of each wire that has a dot where this one is: wires from one output share their dots.
void forEachWireThrough(graph::Canvas &canvas, const CanvasHit &dot,
                        const std::function<void(QList<QPoint> &route, qsizetype index)> &visit);

} // namespace glint
