#pragma once

#include "core/graph/edits/edit.h"
#include "core/graph/pictures/node_pictures.h"

#include <QColor>

class QPainter;

namespace glint {

/// What is drawn beside the canvas itself.
struct CanvasMarks
{
    graph::Nodes selection;
    std::optional<qsizetype> selectedFrame;
    graph::NodeId numbered = graph::none; ///< Its inputs show the keys that choose them.
    std::optional<graph::Port> shownWire;
    std::optional<graph::Port> liftedWire; ///< The input whose wire is being dragged.
    /// While a wire is dragged: whether a socket could take it.
    std::function<bool(graph::Port, bool isInput)> takesWire;
    ColorSpace space = ColorSpace::Linear;
};

/// The painter works in the canvas's units, of which it sees `visible`.
void paintCanvas(QPainter &painter, const graph::Canvas &canvas, const graph::Pictures &pictures,
                 const CanvasMarks &marks, const QRectF &visible);

void paintWire(QPainter &painter, const QList<QPoint> &points, const QColor &color, double width = 1.6);

QColor colorOfType(const graph::Type &type);

/// "0.5" or "0, 1, 0", as short as a node shows it.
QString constantText(const graph::Input &input);

} // namespace glint
