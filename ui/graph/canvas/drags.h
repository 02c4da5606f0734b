#pragma once

#include "ui/graph/canvas/canvas_painter.h"
#include "ui/graph/canvas/hits.h"

class QMouseEvent;

namespace glint {

class CanvasView;

/// What the mouse does from a press to its release. It ends with one of finish(), click() and cancel(), or with
/// none if the canvas changes under it.
class CanvasDrag
{
public:
    CanvasDrag() = default;
    virtual ~CanvasDrag() = default;
    Q_DISABLE_COPY_MOVE(CanvasDrag)

    virtual void move(const QMouseEvent &event) = 0;
    virtual void finish(const QMouseEvent & /*event*/) {}
    /// The mouse has not moved.
    virtual void click() {}
    virtual void cancel() {}
    virtual void mark(CanvasMarks & /*marks*/) const {}
    /// In the widget's coordinates.
    virtual void paint(QPainter & /*painter*/) const {}
};

std::unique_ptr<CanvasDrag> dragFor(CanvasView &view, const CanvasHit &hit, const QMouseEvent &press);

/// From a socket, or from a dot of a wire.
std::unique_ptr<CanvasDrag> wireDragFrom(CanvasView &view, const CanvasHit &hit);

/// With the dots of the wires between them.
void moveNodes(graph::Canvas &canvas, const graph::Nodes &nodes, QPoint by);

} // namespace glint
