#include "ui/compare/match/line_up_tool.h"

#include "core/base/text.h"
#include "core/compare/line_up.h"
#include "ui/document/document.h"
#include "ui/viewport/tools/strokes.h"
#include "ui/viewport/viewport.h"

#include <QPainter>
#include <QWheelEvent>

namespace glint {
namespace {

glm::dvec2 tidyPlace(glm::dvec2 place)
{
    return glm::round(place * 1e4) / 1e4;
}

} // namespace

LineUpTool::LineUpTool(Studio &studio, const CellsTool &cells) : QObject(&studio), m_studio(studio), m_cells(cells)
{
    m_wheelRest.setSingleShot(true);
    m_wheelRest.setInterval(std::chrono::milliseconds(400));
    m_wheelRest.callOnTimeout(this, &LineUpTool::endGesture);
    // Queued, since a match or a new scene changes the comparison in several steps.
    connect(
        &studio, &Studio::changed, this,
        [this] {
            if (m_studio.viewing().lineUp != LineUpMode::Off && !pictureCell())
                m_studio.view([](Viewing &viewing) { viewing.lineUp = LineUpMode::Off; });
        },
        Qt::QueuedConnection);
    studio.viewport().addTool(*this);
}

std::optional<int> LineUpTool::pictureCell() const
{
    const Comparison &comparison = m_studio.comparison();
    if (m_studio.viewing().lineUp == LineUpMode::Off || comparison.mode != CompareMode::Snapshots
        || comparison.layout == SnapshotLayout::Row || m_studio.cells().list.size() < 2)
        return std::nullopt;
    for (const int cell : {1, 0}) {
        if (!m_cells.board().pictureOf(cell).isNull())
            return cell;
    }
    return std::nullopt;
}

void LineUpTool::paint(QPainter &painter)
{
    const std::optional<int> cell = pictureCell();
    if (!cell)
        return;
    const QRectF frame = m_cells.board().tiles().first().pane.rect;
    const LineUp &lineUp = m_studio.cells().list[*cell].lineUp;
    if (!lineUp.mask.isEmpty()) {
        QImage veil = placedMask(m_cells.board().pictureOf(*cell).size(), lineUp, frame.size().toSize());
        veil.reinterpretAsFormat(QImage::Format_Indexed8);
        QList<QRgb> shades;
        for (int counts = 0; counts < 256; ++counts)
            shades.append(qRgba(20, 40, 90, (255 - counts) * 2 / 3));
        veil.setColorTable(shades);
        painter.drawImage(frame, veil);
    }
    const Viewing &viewing = m_studio.viewing();
    const bool isMoving = viewing.lineUp == LineUpMode::Move;
    paintBadge(painter, frame, Qt::AlignHCenter | Qt::AlignBottom,
               isMoving ? tr("Drag the picture, and zoom it with the wheel. Alt moves the camera.")
                        : tr("What is veiled does not count. The wheel sizes the brush."),
               0.9);
    if (m_pointer && !isMoving) {
        QPainterPath brush;
        brush.addEllipse(*m_pointer, viewing.brushSize / 2, viewing.brushSize / 2);
        drawStroke(painter, brush, Qt::white);
    }
}

bool LineUpTool::handle(QEvent &event)
{
    const std::optional<int> cell = pictureCell();
    if (!cell) {
        endGesture();
        return false;
    }
    if (event.type() == QEvent::Leave) {
        m_pointer.reset();
        m_studio.viewport().refreshOverlay();
    }
    if (event.type() == QEvent::KeyPress && static_cast<QKeyEvent &>(event).key() == Qt::Key_Escape) {
        m_isInGesture = false;
        if (std::exchange(m_isDragging, false))
            m_studio.document().cancelGesture();
        else
            m_studio.view([](Viewing &viewing) { viewing.lineUp = LineUpMode::Off; });
        return true;
    }
    if (const auto *wheel = dynamic_cast<QWheelEvent *>(&event); wheel && wheel->modifiers() != Qt::AltModifier) {
        turnWheel(*wheel, *cell);
        return true;
    }
    const auto *mouse = dynamic_cast<QMouseEvent *>(&event);
    return mouse && !m_studio.viewing().isProbing && handleMouse(*mouse, *cell);
}

bool LineUpTool::handleMouse(const QMouseEvent &mouse, int cell)
{
    const QPointF last = std::exchange(m_pointer, mouse.position()).value_or(mouse.position());
    m_studio.viewport().refreshOverlay();
    if (mouse.isBeginEvent() && mouse.buttons() == Qt::LeftButton && mouse.modifiers() == Qt::NoModifier) {
        endGesture();
        m_isDragging = true;
        drag(mouse.position(), mouse.position(), cell, true);
        return true;
    }
    if (!m_isDragging)
        return mouse.type() == QEvent::MouseMove && mouse.buttons() == Qt::NoButton;
    if (mouse.buttons().testFlag(Qt::LeftButton))
        drag(last, mouse.position(), cell, false);
    else
        endGesture();
    return true;
}

void LineUpTool::drag(QPointF from, QPointF to, int cell, bool isFirst)
{
    const Pane pane = m_cells.board().tiles().first().pane;
    const Viewing viewing = m_studio.viewing();
    if (viewing.lineUp == LineUpMode::Move) {
        const QPointF step = (to - from) / pane.rect.height();
        edit(cell, tr("Move Picture"),
             [&](LineUp &lineUp) { lineUp.offset = tidyPlace(lineUp.offset + glm::dvec2(step.x(), step.y())); });
        return;
    }
    const QSize picture = m_cells.board().pictureOf(cell).size();
    edit(cell, tr("Paint Mask"), [&](LineUp &lineUp) {
        const QPointF inPlace = pane.toPicture(to) - placeOf(picture, lineUp, pane.aspect()).topLeft();
        const glm::dvec2 point = tidyPlace(glm::dvec2(inPlace.x() * pane.aspect(), inPlace.y()) / lineUp.zoom);
        const double radius = viewing.brushSize / 2 / pane.rect.height() / lineUp.zoom;
        if (isFirst || lineUp.mask.isEmpty())
            lineUp.mask.append({roundToDigits(radius, 3), viewing.lineUp == LineUpMode::Erase, {point}});
        else if (glm::distance(lineUp.mask.last().points.last(), point) > radius / 8)
            lineUp.mask.last().points.append(point);
    });
}

void LineUpTool::turnWheel(const QWheelEvent &wheel, int cell)
{
    const double notches = (wheel.angleDelta().y() + wheel.angleDelta().x()) / 120.0;
    if (m_studio.viewing().lineUp != LineUpMode::Move) {
        m_studio.view([&](Viewing &viewing) {
            viewing.brushSize = std::clamp(viewing.brushSize * std::pow(1.2, notches), 4.0, 600.0);
        });
        return;
    }
    const Pane pane = m_cells.board().tiles().first().pane;
    const double step = wheel.modifiers() == Qt::ShiftModifier ? 1.003 : 1.03;
    edit(cell, tr("Zoom Picture"), [&](LineUp &lineUp) {
        zoomAround(lineUp, std::pow(step, notches), pane.toPicture(wheel.position()), pane.aspect());
        lineUp.zoom = roundToDigits(lineUp.zoom, 5);
        lineUp.offset = tidyPlace(lineUp.offset);
    });
    if (!m_isDragging)
        m_wheelRest.start();
}

void LineUpTool::edit(int cell, const QString &stepName, const std::function<void(LineUp &)> &change)
{
    if (!std::exchange(m_isInGesture, true))
        m_studio.document().beginGesture();
    m_studio.document().edit(stepName, [&](Scene &scene) {
        change(std::ranges::find(scene.snapshots, scene.comparison.shown[cell], &Snapshot::name)->lineUp);
    });
}

void LineUpTool::endGesture()
{
    m_wheelRest.stop();
    m_isDragging = false;
    if (std::exchange(m_isInGesture, false))
        m_studio.document().endGesture();
}

} // namespace glint
