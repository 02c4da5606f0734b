#include "ui/graph/canvas/canvas_view.h"

#include "core/graph/edits/constants.h"
#include "core/graph/shapes.h"
#include "core/graph/tidying.h"
#include "ui/document/document.h"
#include "ui/graph/canvas/drags.h"
#include "ui/graph/state/graph_state.h"
#include "ui/graph/state/model_preview.h"
#include "ui/graph/state/picture_maker.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace glint {
namespace {

constexpr double leastZoom = 0.04;
constexpr double mostZoom = 2.5;
constexpr int viewMargin = 24;

} // namespace

CanvasView::CanvasView(GraphState &state, ModelPreview &preview, PictureMaker &pictures)
    : m_state(state), m_preview(preview), m_pictures(pictures)
{
    setObjectName("graphCanvas");
    setAccessibleName(tr("The effect's nodes"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent); // so that a pan moves what is drawn, and paints only the rest
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumHeight(60);
    connect(&state, &GraphState::canvasChanged, this, &CanvasView::follow);
    connect(&state, &GraphState::selectionChanged, this, qOverload<>(&QWidget::update));
    connect(&preview, &ModelPreview::wireChanged, this, qOverload<>(&QWidget::update));
    connect(&pictures, &PictureMaker::drawn, this, qOverload<>(&QWidget::update));
    m_lingering.setSingleShot(true);
    m_lingering.setInterval(std::chrono::milliseconds(80));
    m_lingering.callOnTimeout(this, [this] {
        if (m_hovered.kind != CanvasHit::Kind::Value || m_drag)
            return;
        if (const Result<graph::Edit> tunable = graph::makeTunable(*m_state.canvas(), m_hovered.port))
            m_preview.prepare(*tunable);
    });
}

CanvasView::~CanvasView() = default;

void CanvasView::follow(const graph::Canvas *earlier, bool isPreview)
{
    if (!isPreview) {
        m_drag.reset();
        m_hovered = {};
    }
    // Coming back from a mistake in the code, the view is as it was left.
    if (const graph::Canvas *canvas = m_state.canvas()) {
        const QString function = m_state.material()->look.effect.name + '/' + canvas->function.key;
        const bool isInSight =
            rect().intersects(toWidget(graph::boundsOf(canvas->nodes, graph::allOf(canvas->nodes))));
        if ((std::exchange(m_function, function) != function && !earlier) || !isInSight)
            frameAtFirst();
    }
    update();
}

CanvasHit CanvasView::hitUnder(QPointF point) const
{
    return m_state.canvas() ? hitAt(*m_state.canvas(), toCanvas(point), std::min(8 / std::min(m_zoom, 1.0), 14.0))
                            : CanvasHit();
}

QPoint CanvasView::dropPoint() const
{
    const QPoint pointer = mapFromGlobal(QCursor::pos());
    return toCanvas(rect().contains(pointer) ? pointer : rect().center()).toPoint();
}

void CanvasView::pan(QPoint by)
{
    m_origin += by;
    m_isFramed = false;
    scroll(by.x(), by.y());
}

void CanvasView::zoomAt(QPointF point, double factor)
{
    const QPointF held = toCanvas(point);
    m_zoom = std::clamp(m_zoom * factor, leastZoom, mostZoom);
    m_origin = (point - held * m_zoom).toPoint();
    m_isFramed = false;
    update();
}

void CanvasView::frameArea(const QRect &area)
{
    m_zoom = std::clamp(
        std::min(double(width() - 2 * viewMargin) / area.width(), double(height() - viewMargin) / area.height()),
        leastZoom, 1.0);
    m_origin = (QRectF(rect()).center() - QRectF(area).center() * m_zoom).toPoint();
    update();
}

void CanvasView::frame()
{
    if (m_state.selection().isEmpty()) {
        frameAll();
        return;
    }
    frameArea(graph::boundsOf(m_state.canvas()->nodes, m_state.selection()));
    m_isFramed = false;
}

void CanvasView::frameAll()
{
    const graph::Canvas *canvas = m_state.canvas();
    if (!canvas)
        return;
    QRect area = graph::boundsOf(canvas->nodes, graph::allOf(canvas->nodes));
    for (const graph::Frame &frame : canvas->frames)
        area |= frame.rect;
    if (canvas->nodes.size() == 1) // the room to build in is on the left
        area.setLeft(area.right() - std::max(width() - 4 * viewMargin, area.width()));
    frameArea(area);
    m_isFramed = false;
}

void CanvasView::frameAtFirst()
{
    constexpr double leastReadableZoom = 0.7;
    frameAll();
    m_isFramed = true;
    if (m_zoom >= 0.8 * leastReadableZoom || !m_state.canvas())
        return;
    const QRect output = graph::boxOf(m_state.canvas()->nodes.last());
    m_zoom = leastReadableZoom;
    m_origin =
        (QPointF(width() - viewMargin, height() * 0.4) - QPointF(output.right(), output.center().y()) * m_zoom)
            .toPoint();
}

void CanvasView::reveal(const QRect &area)
{
    const QRect seen = toWidget(area).adjusted(-viewMargin, -8, viewMargin, 8);
    const QPoint by(std::max(-seen.left(), std::min(0, width() - seen.right())),
                    std::max(-seen.top(), std::min(0, height() - seen.bottom())));
    if (!by.isNull())
        pan(by);
}

void CanvasView::revealSelection()
{
    if (!m_state.selection().isEmpty())
        reveal(graph::boundsOf(m_state.canvas()->nodes, m_state.selection()));
}

void CanvasView::showKeys()
{
    m_showsKeys = true;
    update();
}

bool CanvasView::event(QEvent *event)
{
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    if (m_drag
        && (event->type() == QEvent::Hide || event->type() == QEvent::FocusOut
            || (event->type() == QEvent::KeyPress && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape))) {
        cancelDrag();
    } else if (m_drag && isKey) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void CanvasView::cancelDrag()
{
    std::exchange(m_drag, nullptr)->cancel();
    update();
}

void CanvasView::paintGrid(QPainter &painter, const QRectF &visible) const
{
    const double step = m_zoom < 0.1 ? 1000 : m_zoom < 0.45 ? 200 : 40;
    const QColor color(0x26, 0x26, 0x26);
    for (auto line = qint64(std::floor(visible.left() / step)); double(line) * step <= visible.right(); ++line)
        painter.fillRect(qRound(double(line) * step * m_zoom + m_origin.x()), 0, 1, height(), color);
    for (auto line = qint64(std::floor(visible.top() / step)); double(line) * step <= visible.bottom(); ++line)
        painter.fillRect(0, qRound(double(line) * step * m_zoom + m_origin.y()), width(), 1, color);
}

void CanvasView::paintEvent(QPaintEvent *event)
{
    QPainter painter(this);
    const graph::Canvas *canvas = m_state.canvas();
    CanvasMarks marks{.selection = m_state.selection(),
                      .selectedFrame = m_state.selectedFrame(),
                      .numbered = m_showsKeys ? m_state.current() : graph::none,
                      .shownWire = m_preview.shownWire(),
                      .space = m_state.document().scene().colorSpace};
    if (m_drag)
        m_drag->mark(marks);
    // A pan leaves two thin strips, whose bounds would be the whole view.
    for (const QRect &part : event->region().rectCount() <= 3 ? event->region() : QRegion(event->rect())) {
        painter.save();
        painter.setClipRect(part);
        painter.fillRect(part, colors::well);
        const QRectF visible(toCanvas(part.topLeft()), toCanvas(part.bottomRight() + QPoint(1, 1)));
        if (canvas) {
            paintGrid(painter, visible);
            painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
            painter.setWorldTransform({m_zoom, 0, 0, m_zoom, m_origin.x(), m_origin.y()});
            paintCanvas(painter, *canvas, m_pictures.pictures(), marks, visible);
        }
        painter.restore();
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_drag)
        m_drag->paint(painter);
}

void CanvasView::resizeEvent(QResizeEvent *)
{
    if (m_isFramed)
        frameAtFirst();
}

void CanvasView::mousePressEvent(QMouseEvent *event)
{
    if (!m_state.canvas() || m_drag)
        return;
    m_button = event->button();
    m_pressed = event->position();
    m_hasMoved = m_showsKeys = false;
    m_drag = dragFor(*this, hitUnder(m_pressed), *event);
    update();
}

void CanvasView::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_drag) {
        hover(event->position());
        return;
    }
    m_hasMoved |= (event->position() - m_pressed).manhattanLength() > 3;
    if (m_hasMoved)
        m_drag->move(*event);
}

void CanvasView::mouseReleaseEvent(QMouseEvent *event)
{
    if (!m_drag || event->button() != m_button)
        return;
    const std::unique_ptr<CanvasDrag> drag = std::move(m_drag);
    update();
    if (m_hasMoved)
        drag->finish(*event);
    else
        drag->click();
}

void CanvasView::mouseDoubleClickEvent(QMouseEvent *event)
{
    using enum CanvasHit::Kind;
    const CanvasHit hit = hitUnder(event->position());
    if (event->button() != Qt::LeftButton || !m_state.canvas() || (hit.isOnNode() && hit.kind != Node))
        mousePressEvent(event);
    else if (hit.kind == Nothing)
        emit searchAsked(toCanvas(event->position()).toPoint(), std::nullopt);
    else
        emit opened(hit);
}

void CanvasView::wheelEvent(QWheelEvent *event)
{
    if (m_drag)
        return;
    if (event->deviceType() == QInputDevice::DeviceType::TouchPad && !event->pixelDelta().isNull()
        && !(event->modifiers() & Qt::ControlModifier))
        pan(event->pixelDelta());
    else
        zoomAt(event->position(), std::pow(1.15, event->angleDelta().y() / 120.0));
}

void CanvasView::hover(QPointF point)
{
    using enum CanvasHit::Kind;
    const CanvasHit hit = hitUnder(point);
    if (std::exchange(m_hovered, hit) == hit)
        return;
    const bool isNumber = hit.kind == Value && m_state.canvas()->input(hit.port).constant.size() == 1
                          && !m_state.canvas()->input(hit.port).isColor;
    setCursor(isNumber                                      ? Qt::SizeHorCursor
              : hit.kind == Input || hit.kind == Output     ? Qt::CrossCursor
              : hit.kind == FrameCorner                     ? Qt::SizeFDiagCursor
              : hit.kind == Value || hit.kind == FoldButton ? Qt::PointingHandCursor
                                                            : Qt::ArrowCursor);
    m_lingering.start();
    emit hovered(hit);
}

} // namespace glint
