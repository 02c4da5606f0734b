#include "ui/graph/canvas/drags.h"

#include "core/graph/edits/wiring.h"
#include "core/graph/shapes.h"
#include "ui/graph/canvas/canvas_view.h"
#include "ui/graph/state/graph_state.h"
#include "ui/graph/state/model_preview.h"
#include "ui/theme/theme.h"
#include "ui/viewport/tools/strokes.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace glint {
namespace {

class PanDrag : public CanvasDrag
{
public:
    PanDrag(CanvasView &view, const CanvasHit &hit, const QMouseEvent &press)
        : m_view(view), m_hit(hit), m_last(press.position().toPoint()),
          m_opensMenu(press.button() == Qt::RightButton)
    {
    }

    void move(const QMouseEvent &event) override
    {
        m_view.pan(event.position().toPoint() - std::exchange(m_last, event.position().toPoint()));
    }

    void click() override
    {
        if (m_opensMenu)
            emit m_view.menuAsked(m_hit, m_last);
    }

private:
    CanvasView &m_view;
    CanvasHit m_hit;
    QPoint m_last;
    bool m_opensMenu;
};

class BoxDrag : public CanvasDrag
{
public:
    BoxDrag(CanvasView &view, const QMouseEvent &press, bool adds)
        : m_view(view), m_kept(adds ? view.state().selection() : graph::Nodes()),
          m_box(press.position(), press.position())
    {
        view.state().select(m_kept);
    }

    void move(const QMouseEvent &event) override
    {
        m_box.setBottomRight(event.position());
        const graph::Canvas &canvas = *m_view.state().canvas();
        graph::Nodes nodes = m_kept;
        for (graph::NodeId id = 0; id < canvas.nodes.size(); ++id) {
            if (m_box.normalized().intersects(m_view.toWidget(graph::boxOf(canvas.nodes[id]))))
                nodes.insert(id);
        }
        m_view.state().select(nodes);
    }

    void paint(QPainter &painter) const override
    {
        painter.setPen(colors::accent);
        painter.setBrush(faded(colors::accent, 0.08));
        painter.drawRect(m_box.normalized());
    }

private:
    CanvasView &m_view;
    graph::Nodes m_kept;
    QRectF m_box;
};

/// Moves nodes, a frame, its corner or a dot.
class LayoutDrag : public CanvasDrag
{
public:
    using Shift = std::function<void(graph::Canvas &, QPoint by)>;

    LayoutDrag(CanvasView &view, const QMouseEvent &press, QString stepName, Shift shift,
               std::function<void()> clicked = {})
        : m_view(view), m_start(*view.state().canvas()), m_pressed(view.toCanvas(press.position())),
          m_stepName(std::move(stepName)), m_shift(std::move(shift)), m_clicked(std::move(clicked))
    {
    }

    void move(const QMouseEvent &event) override
    {
        m_shift(m_view.state().movedCanvas() = m_start, (m_view.toCanvas(event.position()) - m_pressed).toPoint());
        m_view.update();
    }

    void finish(const QMouseEvent &) override { m_view.state().keepLayout(m_stepName); }
    void cancel() override { m_view.state().movedCanvas() = m_start; }

    void click() override
    {
        if (m_clicked)
            m_clicked();
    }

private:
    CanvasView &m_view;
    graph::Canvas m_start;
    QPointF m_pressed;
    QString m_stepName;
    Shift m_shift;
    std::function<void()> m_clicked;
};

class ValueDrag : public CanvasDrag
{
public:
    ValueDrag(CanvasView &view, const CanvasHit &hit, const QMouseEvent &press)
        : m_view(view), m_hit(hit), m_input(view.state().canvas()->input(hit.port)), m_value(m_input.constant[0]),
          m_lastX(press.position().x()), m_isWhole(graph::takesWholeNumbers(*view.state().canvas(), hit.port))
    {
    }

    void move(const QMouseEvent &event) override
    {
        if (m_input.constant.size() > 1 || m_input.isColor || m_input.type.base == graph::Base::Bool)
            return;
        if (!m_view.preview().isTuning())
            m_view.preview().beginTuning(m_hit.port);
        // A hundred pixels change it by about its own size.
        const double size = m_input.constant[0] == 0 ? 1 : std::abs(m_input.constant[0]);
        const double step = m_isWhole ? 0.08 : size / (event.modifiers() & Qt::ShiftModifier ? 1000 : 100);
        m_value += step * (event.position().x() - std::exchange(m_lastX, event.position().x()));
        const double perUnit = m_isWhole ? 1 : std::pow(10, -std::floor(std::log10(step)));
        m_view.preview().tune({std::round(m_value * perUnit) / perUnit + 0.0});
    }

    void finish(const QMouseEvent &) override { m_view.preview().endTuning(true); }
    void cancel() override { m_view.preview().endTuning(false); }
    void click() override { emit m_view.opened(m_hit); }

private:
    CanvasView &m_view;
    CanvasHit m_hit;
    graph::Input m_input;
    double m_value;
    double m_lastX;
    bool m_isWhole;
};

std::unique_ptr<CanvasDrag> nodeDrag(CanvasView &view, const CanvasHit &hit, const QMouseEvent &press, bool adds)
{
    GraphState &state = view.state();
    const graph::NodeId node = hit.port.node;
    const bool wasSelected = state.selection().contains(node);
    state.select(adds || wasSelected ? state.selection() + graph::Nodes{node} : graph::Nodes{node}, node);
    const auto clicked = [&state, hit, node, adds, wasSelected] {
        if (hit.kind == CanvasHit::Kind::FoldButton) {
            state.movedCanvas().nodes[node].isFolded ^= true;
            state.keepLayout(CanvasView::tr("Fold a Picture"));
        } else if (!adds || wasSelected) {
            state.select(adds ? state.selection() - graph::Nodes{node} : graph::Nodes{node});
        }
    };
    return std::make_unique<LayoutDrag>(
        view, press, CanvasView::tr("Move Nodes"),
        [nodes = state.selection()](graph::Canvas &canvas, QPoint by) { moveNodes(canvas, nodes, by); }, clicked);
}

void moveFrame(graph::Canvas &canvas, qsizetype index, QPoint by)
{
    const QRect area = canvas.frames[index].rect;
    graph::Nodes inside;
    for (graph::NodeId id = 0; id < canvas.nodes.size(); ++id) {
        if (area.contains(graph::boxOf(canvas.nodes[id]).center()))
            inside.insert(id);
    }
    moveNodes(canvas, inside, by);
    for (graph::Frame &frame : canvas.frames) {
        if (area.contains(frame.rect))
            frame.rect.translate(by);
    }
}

} // namespace

std::unique_ptr<CanvasDrag> dragFor(CanvasView &view, const CanvasHit &hit, const QMouseEvent &press)
{
    using enum CanvasHit::Kind;
    const bool adds = press.modifiers() & (Qt::ShiftModifier | Qt::ControlModifier);
    if (press.button() != Qt::LeftButton)
        return std::make_unique<PanDrag>(view, hit, press);
    switch (hit.kind) {
    case Node:
    case FoldButton:
        return nodeDrag(view, hit, press, adds);
    case Input:
    case Output:
        return wireDragFrom(view, hit);
    case Value:
        return std::make_unique<ValueDrag>(view, hit, press);
    case Dot:
        if (adds)
            return wireDragFrom(view, hit);
        return std::make_unique<LayoutDrag>(
            view, press, CanvasView::tr("Reroute a Wire"), [hit](graph::Canvas &canvas, QPoint by) {
                forEachWireThrough(canvas, hit,
                                   [by](QList<QPoint> &route, qsizetype index) { route[index] += by; });
            });
    case FrameTitle:
        view.state().selectFrame(hit.index);
        return std::make_unique<LayoutDrag>(
            view, press, CanvasView::tr("Move a Frame"),
            [hit](graph::Canvas &canvas, QPoint by) { moveFrame(canvas, hit.index, by); });
    case FrameCorner:
        return std::make_unique<LayoutDrag>(
            view, press, CanvasView::tr("Resize a Frame"), [hit](graph::Canvas &canvas, QPoint by) {
                QRect &rect = canvas.frames[hit.index].rect;
                rect.setSize((rect.size() + QSize(by.x(), by.y())).expandedTo({80, 50}));
            });
    default:
        return std::make_unique<BoxDrag>(view, press, adds);
    }
}

void moveNodes(graph::Canvas &canvas, const graph::Nodes &nodes, QPoint by)
{
    for (const graph::NodeId id : nodes) {
        canvas.nodes[id].position += by;
        for (graph::Input &input : canvas.nodes[id].inputs) {
            if (input.source && nodes.contains(input.source->node))
                input.route = QPolygon(input.route).translated(by);
        }
    }
}

} // namespace glint
