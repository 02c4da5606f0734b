#include "ui/viewport/tools/strokes.h"

#include "ui/theme/theme.h"

#include <QPainter>

#include <algorithm>

namespace glint {
namespace {

QPen edgePen(const QColor &color, double width)
{
    return {faded(Qt::black, 0.35 * color.alphaF()), width + 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

void drawShape(QPainter &painter, const QPainterPath &shape, const QColor &color)
{
    painter.strokePath(shape, edgePen(color, 0));
    painter.fillPath(shape, color);
}

} // namespace

void drawStroke(QPainter &painter, const QPainterPath &path, const QColor &color, double width)
{
    painter.strokePath(path, edgePen(color, width));
    painter.strokePath(path, QPen(color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void drawDot(QPainter &painter, QPointF center, double radius, const QColor &color)
{
    QPainterPath dot;
    dot.addEllipse(center, radius, radius);
    drawShape(painter, dot, color);
}

void drawArrowhead(QPainter &painter, QPointF from, QPointF tip, const QColor &color, double length)
{
    if (from == tip)
        return;
    const QPointF back = (from - tip) * (length / lengthOf(from - tip));
    const QPointF side = 0.42 * QPointF(-back.y(), back.x());
    QPainterPath head;
    head.addPolygon(QPolygonF{tip, tip + back + side, tip + back - side, tip});
    drawShape(painter, head, color);
}

void drawLabel(QPainter &painter, const QRectF &area, Qt::Alignment alignment, const QString &text)
{
    constexpr QMarginsF padding(7, 3, 7, 3);
    const int flags = alignment.toInt() | Qt::TextDontClip;
    const QRectF inner = area - padding;
    painter.setPen(colors::text); // without a pen, text has no bounds
    QPainterPath plate;
    plate.addRoundedRect(painter.boundingRect(inner, flags, text) + padding, 4, 4);
    painter.fillPath(plate, faded(colors::well, 0.72));
    painter.drawText(inner, flags, text);
}

QColor faded(QColor color, double opacity)
{
    color.setAlphaF(float(color.alphaF() * opacity));
    return color;
}

double lengthOf(QPointF vector)
{
    return std::hypot(vector.x(), vector.y());
}

double distanceToSegment(QPointF point, QPointF from, QPointF to)
{
    const QPointF span = to - from;
    const double along =
        span.isNull() ? 0 : QPointF::dotProduct(point - from, span) / QPointF::dotProduct(span, span);
    return lengthOf(from + span * std::clamp(along, 0.0, 1.0) - point);
}

} // namespace glint
