#include "core/graph/edits/wiring.h"
#include "core/graph/shapes.h"
#include "ui/graph/canvas/canvas_view.h"
#include "ui/graph/canvas/drags.h"
#include "ui/graph/state/graph_state.h"
#include "ui/graph/state/model_preview.h"
#include "ui/theme/theme.h"
#include "ui/viewport/tools/strokes.h"

#include <QMouseEvent>
#include <QPainter>

namespace glint {
namespace {

/// A wire with one end held. Over a socket, it makes the edit at once, and so can say there why it would not work.
class WireDrag : public CanvasDrag
{
public:
    WireDrag(CanvasView &view, const CanvasHit &hit)
        : m_view(view), m_canvas(*view.state().canvas()), m_held{hit.port, hit.kind == CanvasHit::Kind::Input}
    {
        if (hit.kind == CanvasHit::Kind::Output || !m_canvas.input(hit.port).source)
            return;
        const graph::Input &input = m_canvas.input(hit.port);
        m_held = {*input.source};
        m_route = hit.kind == CanvasHit::Kind::Dot ? input.route.first(hit.index + 1) : input.route;
        if (hit.kind == CanvasHit::Kind::Input)
            m_lifted = hit.port;
    }

    void move(const QMouseEvent &event) override
    {
        m_pointer = event.position();
        const std::optional<graph::Port> target = targetAt(event.position());
        if (std::exchange(m_target, target) != target && target) {
            m_edit = graph::link(m_canvas, wireTo(*target));
            if (m_edit)
                m_view.preview().prepare(*m_edit);
        }
        m_view.update();
    }

    void finish(const QMouseEvent &event) override
    {
        move(event);
        GraphState &state = m_view.state();
        if (m_target && m_edit && m_edit->graph == m_canvas.graph)
            return;
        if (m_target)
            state.apply(CanvasView::tr("Wire Nodes"), m_edit);
        else if (m_lifted)
            state.apply(CanvasView::tr("Remove a Wire"), graph::unlink(m_canvas, *m_lifted));
        else if (!m_view.hitUnder(event.position()).isOnNode()
                 && m_view.rect().contains(event.position().toPoint()))
            emit m_view.searchAsked(m_view.toCanvas(event.position()).toPoint(), m_held);
    }

    void mark(CanvasMarks &marks) const override
    {
        if (!m_pointer)
            return;
        marks.liftedWire = m_lifted;
        marks.takesWire = [this](graph::Port port, bool isInput) {
            return isInput == m_held.isInput ? port == m_held.port : isOpen(port);
        };
    }

    void paint(QPainter &painter) const override
    {
        if (!m_pointer)
            return;
        const QPoint held = socketPoint(m_held.port, m_held.isInput);
        const QPoint loose =
            m_target ? socketPoint(*m_target, !m_held.isInput) : m_view.toCanvas(*m_pointer).toPoint();
        const bool isRefused = m_target && !m_edit;
        const QColor color = isRefused ? colors::error
                                       : colorOfType(m_held.isInput ? m_canvas.input(m_held.port).type
                                                                    : m_canvas.output(m_held.port).type);
        painter.save();
        painter.translate(m_view.toWidget(QPoint()));
        painter.scale(m_view.zoom(), m_view.zoom());
        paintWire(painter, m_held.isInput ? QList{loose, held} : QList{held} + m_route + QList{loose}, color, 2.2);
        painter.restore();
        if (isRefused) {
            const double half = std::min(painter.fontMetrics().horizontalAdvance(m_edit.error().cause) / 2.0 + 16,
                                         m_view.width() / 2.0);
            const double middle = std::clamp(m_pointer->x(), half, m_view.width() - half);
            drawLabel(painter, {middle - half, std::max(m_pointer->y() - 44, 0.0), 2 * half, 30}, Qt::AlignCenter,
                      m_edit.error().cause);
        }
    }

private:
    graph::Wire wireTo(graph::Port other) const
    {
        return m_held.isInput ? graph::Wire{other, m_held.port}
                              : graph::Wire{m_held.port, other, m_route, m_lifted};
    }

    bool isOpen(graph::Port other) const
    {
        if (!m_open.contains({other.node, other.index}))
            m_open.insert({other.node, other.index},
                          graph::refusalOf(m_canvas, wireTo(other).from, wireTo(other).to).isEmpty());
        return m_open[{other.node, other.index}];
    }

    QPoint socketPoint(graph::Port port, bool isInput) const
    {
        return isInput ? graph::inputPoint(m_canvas.nodes[port.node], port.index)
                       : graph::outputPoint(m_canvas.nodes[port.node], port.index);
    }

    /// Anywhere on a node will do: its socket nearest to the pointer's height is meant.
    std::optional<graph::Port> targetAt(QPointF point) const
    {
        const CanvasHit hit = m_view.hitUnder(point);
        if (!hit.isOnNode()
            || (hit.port.node == m_held.port.node
                && hit.kind != (m_held.isInput ? CanvasHit::Kind::Output : CanvasHit::Kind::Input)))
            return std::nullopt;
        const graph::Node &node = m_canvas.nodes[hit.port.node];
        std::optional<graph::Port> nearest;
        const auto distance = [&](graph::Port port) {
            return std::abs(socketPoint(port, !m_held.isInput).y() - m_view.toCanvas(point).y());
        };
        for (graph::Port port{hit.port.node};
             port.index < (m_held.isInput ? node.outputs.size() : node.inputs.size()); ++port.index) {
            if ((m_held.isInput || !m_canvas.input(port).isOwnValue)
                && (!nearest || distance(port) < distance(*nearest)))
                nearest = port;
        }
        return nearest;
    }

    CanvasView &m_view;
    const graph::Canvas m_canvas;
    graph::LooseEnd m_held;
    QList<QPoint> m_route;
    std::optional<graph::Port> m_lifted;
    std::optional<QPointF> m_pointer;
    std::optional<graph::Port> m_target;
    Result<graph::Edit> m_edit;
    mutable QHash<std::pair<graph::NodeId, qsizetype>, bool> m_open;
};

} // namespace

std::unique_ptr<CanvasDrag> wireDragFrom(CanvasView &view, const CanvasHit &hit)
{
    return std::make_unique<WireDrag>(view, hit);
}

} // namespace glint
