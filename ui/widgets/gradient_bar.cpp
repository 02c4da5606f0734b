#include "ui/widgets/gradient_bar.h"

#include "core/base/text.h"
#include "core/images/ramp.h"
#include "core/scene/gradient.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/widgets/color_format.h"

#include <QKeyEvent>
#include <QPainter>

#include <algorithm>

namespace glint {
namespace {

constexpr int stopHandleRadius = 5;
constexpr int stopHandleHeight = 14;
/// How far above or below the bar a dragged stop comes off.
constexpr int stopTearDistance = 24;
/// The editor leaves a gradient this many stops, so that it stays one.
constexpr qsizetype fewestStops = 2;

double tidyPosition(double position)
{
    return std::round(std::clamp(position, 0.0, 1.0) * 1000) / 1000;
}

bool isGradientKey(const QKeyEvent &event)
{
    static const QList<int> keys{Qt::Key_Left,  Qt::Key_Right,  Qt::Key_Up,     Qt::Key_Down,
                                 Qt::Key_Plus,  Qt::Key_Insert, Qt::Key_Delete, Qt::Key_Backspace,
                                 Qt::Key_Space, Qt::Key_Return, Qt::Key_Enter};
    return keys.contains(event.key())
           && !(event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
}

/// Halfway to the next stop, or from the last stop halfway to the one before.
double positionBeside(const Gradient &gradient, qsizetype index)
{
    const GradientStop before =
        gradient.stops.value(index - 1, {gradient.stops[index].position < 0.5 ? 1.0 : 0.0});
    return (gradient.stops[index].position + gradient.stops.value(index + 1, before).position) / 2;
}

} // namespace

void paintGradient(QPainter &painter, const QRect &rect, const Gradient &gradient)
{
    painter.fillRect(rect, checkerboard());
    painter.drawImage(rect, rampImage(gradient));
}

GradientBar::GradientBar(QWidget *parent) : GestureField(parent)
{
    setCursor(Qt::PointingHandCursor);
    setToolTip(
        tr("Click to add a stop. Drag a stop to move it, or away to remove it. Double-click it for its colour.\n"
           "Keys: Up and Down choose a stop, Left and Right move it, Insert adds one and Delete removes it."));
}

void GradientBar::setGradient(const Gradient &gradient)
{
    m_gradient = gradient;
    select(m_current);
}

void GradientBar::changeCurrent(GradientStop stop)
{
    Gradient changed = m_gradient;
    qsizetype index = m_current;
    if (stop.position == current().position) {
        changed.stops[index] = stop;
    } else {
        changed.stops.remove(index);
        index = insertStop(changed, stop);
    }
    change(changed, index);
}

QPoint GradientBar::handleAt(double position) const
{
    const QRect ramp = rampRect();
    return {ramp.left() + qRound(position * (ramp.width() - 1)), height() - stopHandleRadius - 2};
}

QSize GradientBar::sizeHint() const
{
    return GestureField::sizeHint().grownBy({0, 0, 0, stopHandleHeight - 2});
}

QSize GradientBar::minimumSizeHint() const
{
    return sizeHint();
}

bool GradientBar::event(QEvent *event)
{
    if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide)
        finish();
    if (event->type() == QEvent::ShortcutOverride && (m_drag || isGradientKey(*static_cast<QKeyEvent *>(event)))) {
        event->accept();
        return true;
    }
    return GestureField::event(event);
}

void GradientBar::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintGradient(painter, rampRect(), m_gradient);
    painter.setPen(hasFocus() ? colors::accent : colors::line);
    painter.drawRect(rampRect().adjusted(-1, -1, 0, 0));
    painter.setRenderHint(QPainter::Antialiasing);
    for (qsizetype index = 0; index < m_gradient.stops.size(); ++index)
        paintHandle(painter, index);
    paintHandle(painter, m_current); // on top of its neighbours
}

void GradientBar::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton) {
        event->ignore();
        return;
    }
    const QPoint point = event->position().toPoint();
    const std::optional<qsizetype> grabbed = stopNear(point.x());
    if (!grabbed && m_gradient.stops.size() >= maxGradientStops)
        return;
    begin();
    if (grabbed)
        select(*grabbed);
    else
        addStop(double(point.x() - rampRect().left()) / (rampRect().width() - 1));
    m_drag = Drag{m_gradient, m_current, point};
}

void GradientBar::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_drag)
        return;
    const QPoint point = event->position().toPoint();
    m_drag->hasMoved |= (point - m_drag->from).manhattanLength() > 2;
    if (!m_drag->hasMoved)
        return;
    Gradient changed = m_drag->gradient;
    qsizetype index = m_drag->stop;
    GradientStop stop = changed.stops.takeAt(index);
    const bool isAway = point.y() < -stopTearDistance || point.y() > height() + stopTearDistance;
    if (!isAway || changed.stops.size() < fewestStops) {
        stop.position =
            tidyPosition(stop.position + double(point.x() - m_drag->from.x()) / (rampRect().width() - 1));
        index = insertStop(changed, stop);
    }
    change(changed, index);
}

void GradientBar::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton)
        finish();
}

void GradientBar::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton)
        emit colorWanted();
}

void GradientBar::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (m_drag) {
        if (key == Qt::Key_Escape)
            cancel();
    } else if (!isGradientKey(*event)) {
        event->ignore();
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        const double step = event->modifiers() & Qt::ShiftModifier ? 0.001 : 0.01;
        begin();
        changeCurrent({tidyPosition(current().position + (key == Qt::Key_Left ? -step : step)), current().color});
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        select(m_current + (key == Qt::Key_Up ? -1 : 1));
    } else if (key == Qt::Key_Insert || key == Qt::Key_Plus) {
        addStop(positionBeside(m_gradient, m_current));
    } else if (key == Qt::Key_Delete || key == Qt::Key_Backspace) {
        removeCurrent();
    } else {
        emit colorWanted();
    }
}

void GradientBar::keyReleaseEvent(QKeyEvent *event)
{
    if (!m_drag && !event->isAutoRepeat())
        finish();
    event->ignore();
}

QRect GradientBar::rampRect() const
{
    return rect().adjusted(stopHandleRadius + 1, 1, -stopHandleRadius - 1, 1 - stopHandleHeight);
}

/// Of stops that lie on each other, the current one wins.
std::optional<qsizetype> GradientBar::stopNear(int x) const
{
    const auto distanceTo = [&](qsizetype index) {
        return std::abs(handleAt(m_gradient.stops[index].position).x() - x);
    };
    qsizetype nearest = m_current;
    for (qsizetype index = 0; index < m_gradient.stops.size(); ++index) {
        if (distanceTo(index) < distanceTo(nearest))
            nearest = index;
    }
    return distanceTo(nearest) <= stopHandleRadius + 1 ? std::optional(nearest) : std::nullopt;
}

void GradientBar::paintHandle(QPainter &painter, qsizetype index) const
{
    const GradientStop &stop = m_gradient.stops[index];
    const double x = handleAt(stop.position).x() + 0.5;
    const double left = x - stopHandleRadius;
    const double right = x + stopHandleRadius;
    const double tip = height() - stopHandleHeight - 1.5;
    const double shoulder = tip + stopHandleRadius;
    const double foot = height() - 1.5;
    painter.setPen(index == m_current ? QPen(colors::accent, 1.6) : QPen(colors::dimText, 1));
    painter.setBrush(toQColor({glm::dvec3(stop.color), 1}));
    painter.drawPolygon(QPolygonF({{x, tip}, {right, shoulder}, {right, foot}, {left, foot}, {left, shoulder}}));
}

void GradientBar::addStop(double position)
{
    if (m_gradient.stops.size() >= maxGradientStops)
        return;
    Gradient changed = m_gradient;
    const double at = tidyPosition(position);
    const qsizetype index = insertStop(changed, {at, glm::round(colorAt(m_gradient, at) * 255.0) / 255.0});
    change(changed, index);
}

void GradientBar::removeCurrent()
{
    if (m_gradient.stops.size() <= fewestStops)
        return;
    Gradient changed = m_gradient;
    changed.stops.remove(m_current);
    change(changed, m_current);
}

void GradientBar::select(qsizetype index)
{
    m_current = std::clamp<qsizetype>(index, 0, m_gradient.stops.size() - 1);
    setAccessibleDescription(tr("Stop %1 of %2: %3 at %4")
                                 .arg(m_current + 1)
                                 .arg(m_gradient.stops.size())
                                 .arg(hexText(current().color), numberText(current().position)));
    update();
    emit currentChanged();
}

void GradientBar::change(const Gradient &gradient, qsizetype current)
{
    const bool isNew = std::exchange(m_gradient, gradient) != gradient;
    select(current);
    if (isNew)
        emit edited(gradient);
}

void GradientBar::begin()
{
    if (m_beforeGesture)
        return;
    m_beforeGesture = m_gradient;
    emit gestureBegan();
}

void GradientBar::finish()
{
    m_drag.reset();
    if (std::exchange(m_beforeGesture, {}))
        emit gestureEnded();
}

void GradientBar::cancel()
{
    m_drag.reset();
    if (const std::optional<Gradient> before = std::exchange(m_beforeGesture, {})) {
        change(*before, m_current);
        emit gestureCancelled();
    }
}

} // namespace glint
