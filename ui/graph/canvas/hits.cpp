#include "ui/graph/canvas/hits.h"

#include "core/graph/shapes.h"
#include "ui/viewport/tools/strokes.h"

namespace glint {
namespace {

using HitKind = CanvasHit::Kind;

std::optional<CanvasHit> hitOnNode(const graph::Node &node, graph::NodeId id, QPointF point, double reach)
{
    const QRect box = graph::boxOf(node);
    if (!QRectF(box).adjusted(-reach, 0, reach, 0).contains(point))
        return std::nullopt;
    const auto isAt = [&](QPoint socket) {
        return std::abs(point.x() - socket.x()) <= reach
               && std::abs(point.y() - socket.y()) <= graph::rowHeight / 2.0;
    };
    for (qsizetype i = 0; i < node.outputs.size(); ++i) {
        if (isAt(graph::outputPoint(node, i)))
            return CanvasHit{HitKind::Output, {id, i}};
    }
    for (qsizetype i = 0; i < node.inputs.size(); ++i) {
        if (!node.inputs[i].isOwnValue && isAt(graph::inputPoint(node, i)))
            return CanvasHit{HitKind::Input, {id, i}};
        if (!node.inputs[i].constant.isEmpty() && graph::valueOf(node, i).contains(point.toPoint()))
            return CanvasHit{HitKind::Value, {id, i}};
    }
    if (node.canHavePicture && foldButtonOf(node).contains(point.toPoint()))
        return CanvasHit{HitKind::FoldButton, {id}};
    return box.contains(point.toPoint()) ? std::optional(CanvasHit{HitKind::Node, {id}}) : std::nullopt;
}

std::optional<CanvasHit> hitOnWire(const graph::Canvas &canvas, graph::Port input, QPointF point, double reach)
{
    constexpr int pieces = 24;
    const QList<QPoint> points = wirePoints(canvas, input);
    for (qsizetype i = 1; i + 1 < points.size(); ++i) {
        if (lengthOf(point - points[i]) <= reach)
            return CanvasHit{HitKind::Dot, input, i - 1};
    }
    for (qsizetype i = 0; i + 1 < points.size(); ++i) {
        const QPainterPath path = wirePath(points.sliced(i, 2));
        if (!path.controlPointRect().adjusted(-reach, -reach, reach, reach).contains(point))
            continue;
        for (int piece = 0; piece < pieces; ++piece) {
            if (distanceToSegment(point, path.pointAtPercent(double(piece) / pieces),
                                  path.pointAtPercent(double(piece + 1) / pieces))
                <= reach * 0.6)
                return CanvasHit{HitKind::Wire, input, i};
        }
    }
    return std::nullopt;
}

} // namespace

CanvasHit hitAt(const graph::Canvas &canvas, QPointF point, double reach)
{
    for (graph::NodeId id = canvas.output(); id >= 0; --id) {
        if (const std::optional<CanvasHit> hit = hitOnNode(canvas.nodes[id], id, point, reach))
            return *hit;
    }
    for (graph::NodeId id = canvas.output(); id >= 0; --id) {
        for (qsizetype i = 0; i < canvas.nodes[id].inputs.size(); ++i) {
            if (const auto hit =
                    canvas.input({id, i}).source ? hitOnWire(canvas, {id, i}, point, reach) : std::nullopt)
                return *hit;
        }
    }
    for (qsizetype i = canvas.frames.size() - 1; i >= 0; --i) {
        if (lengthOf(point - canvas.frames[i].rect.bottomRight()) <= 2 * reach)
            return {HitKind::FrameCorner, {}, i};
        if (titleBarOf(canvas.frames[i]).contains(point.toPoint()))
            return {HitKind::FrameTitle, {}, i};
    }
    return {};
}

QList<QPoint> wirePoints(const graph::Canvas &canvas, graph::Port input)
{
    const graph::Input &one = canvas.input(input);
    return QList{graph::outputPoint(canvas.nodes[one.source->node], one.source->index)} + one.route
           + QList{graph::inputPoint(canvas.nodes[input.node], input.index)};
}

QPainterPath wirePath(const QList<QPoint> &points)
{
    QPainterPath path(points.first());
    for (qsizetype i = 1; i < points.size(); ++i) {
        // A long wire turns early, and then runs level along the lane that tidying keeps for it.
        const QPointF way = points[i] - points[i - 1];
        const double run = way.x() > 130 ? std::min(way.x(), 40 + 0.1 * std::abs(way.y())) : way.x();
        const QPointF level(points[i - 1].x() + run, points[i].y());
        const QPointF bend(run >= 0 ? std::max(0.5 * run, std::min(std::abs(way.y()), 16.0)) : 70, 0);
        path.cubicTo(points[i - 1] + bend, level - bend, level);
        path.lineTo(points[i]);
    }
    return path;
}

QRect foldButtonOf(const graph::Node &node)
{
    return {graph::boxOf(node).right() - 24, node.position.y() + 3, 16, 16};
}

QRect titleBarOf(const graph::Frame &frame)
{
    return {frame.rect.topLeft(), QSize(frame.rect.width(), 24)};
}

void forEachWireThrough(graph::Canvas &canvas, const CanvasHit &dot,
                        const std::function<void(QList<QPoint> &, qsizetype)> &visit)
{
    const graph::Input through = canvas.input(dot.port);
    for (graph::Node &node : canvas.nodes) {
        for (graph::Input &input : node.inputs) {
            if (const qsizetype index = input.route.indexOf(through.route[dot.index]);
                index >= 0 && input.source == through.source)
                visit(input.route, index);
        }
    }
}

} // namespace glint
