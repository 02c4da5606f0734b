#include "ui/widgets/number_field.h"

#include "core/base/text.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"

#include <QAccessible>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QToolTip>

namespace glint {
namespace {

constexpr double fineness = 0.1;
constexpr double keyStep = 0.01; // of the slider
constexpr double dragThreshold = 3;

double stepsOf(int key)
{
    switch (key) {
    case Qt::Key_Up:
    case Qt::Key_Right:
        return 1;
    case Qt::Key_Down:
    case Qt::Key_Left:
        return -1;
    case Qt::Key_PageUp:
        return 10;
    case Qt::Key_PageDown:
        return -10;
    default:
        return 0;
    }
}

bool startsNumber(const QString &text)
{
    return text.size() == 1 && (text[0].isDigit() || QString("-+.,").contains(text));
}

bool isEnter(int key)
{
    return key == Qt::Key_Return || key == Qt::Key_Enter;
}

} // namespace

NumberField::NumberField(const NumberScale &scale, QWidget *parent) : GestureField(parent), m_scale(scale)
{
    setCursor(Qt::SizeHorCursor);
}

void NumberField::setValue(double value)
{
    if (std::exchange(m_value, value) != value && QAccessible::isActive()) {
        QAccessibleValueChangeEvent event(this, value);
        QAccessible::updateAccessibility(&event);
    }
    update();
}

void NumberField::setScale(const NumberScale &scale)
{
    if (m_state != State::Idle) // a drag may well change the size of the scene
        return;
    m_scale = scale;
    update();
}

void NumberField::setCaption(const QString &caption)
{
    m_caption = caption;
    update();
}

void NumberField::setMark(const QColor &color)
{
    m_mark = color;
    update();
}

bool NumberField::event(QEvent *event)
{
    if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide)
        finish();
    if (event->type() == QEvent::ShortcutOverride) {
        const auto *key = static_cast<QKeyEvent *>(event);
        const bool isPlain = !(key->modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
        const bool isOurs = startsNumber(key->text()) || stepsOf(key->key()) != 0 || isEnter(key->key());
        if (m_state == State::Dragging || (isPlain && isOurs)) {
            event->accept();
            return true;
        }
    }
    return GestureField::event(event);
}

bool NumberField::eventFilter(QObject *watched, QEvent *event)
{
    if (watched != m_editor)
        return false;
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent *>(event)->reason() != Qt::PopupFocusReason)
        stopTyping(true);
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;

    const int key = static_cast<QKeyEvent *>(event)->key();
    const bool isTab = key == Qt::Key_Tab || key == Qt::Key_Backtab;
    if (!isEnter(key) && !isTab && key != Qt::Key_Escape)
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        stopTyping(key != Qt::Key_Escape);
        if (isTab)
            focusNextPrevChild(key == Qt::Key_Tab);
    }
    return true;
}

void NumberField::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const bool isActive = isEnabled() && (underMouse() || m_state == State::Dragging);
    paintBox(painter, rect(), isActive ? colors::well.lighter(120) : colors::well);

    const auto fill = [&](double from, double to, const QColor &color) {
        painter.setClipRect(QRectF(from, 0, to - from, height()).normalized());
        paintBox(painter, rect(), color);
        painter.setClipping(false);
    };
    if (m_scale.hasBar) {
        const QColor bar =
            m_state == State::Dragging ? colors::selection : colors::control.lighter(isActive ? 150 : 130);
        const double start = m_scale.span.min == -m_scale.span.max ? width() / 2.0 : 0;
        fill(start, width() * std::clamp(m_scale.positionOf(m_value), 0.0, 1.0), bar);
        if (start > 0)
            fill(start - 1, start + 1, bar);
    }
    if (m_mark.isValid())
        fill(0, 2, m_mark);
    if (hasFocus())
        paintBox(painter, rect(), Qt::NoBrush, colors::accent.darker(140));

    const QRect inside = rect().adjusted(5, 0, -5, 0);
    painter.setPen(m_scale.hasBar ? colors::dimText.lighter(122) : colors::dimText);
    painter.drawText(inside, Qt::AlignVCenter, m_caption);
    painter.setPen(isEnabled() ? colors::text : colors::faintText);
    painter.drawText(inside, Qt::AlignVCenter | Qt::AlignRight,
                     shownText(inside.width() - fontMetrics().horizontalAdvance(m_caption)));
}

void NumberField::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton) {
        event->ignore();
        return;
    }
    finish();
    m_state = State::Pressed;
    m_lastX = event->position().x();
}

void NumberField::mouseMoveEvent(QMouseEvent *event)
{
    const double x = event->position().x();
    if (m_state == State::Pressed && std::abs(x - m_lastX) >= dragThreshold)
        begin(State::Dragging);
    if (m_state != State::Dragging)
        return;
    const double perPixel = (event->modifiers() & Qt::ShiftModifier ? fineness : 1) / width();
    slide((x - std::exchange(m_lastX, x)) * perPixel, 2 * perPixel);
}

void NumberField::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    const bool isClick = m_state == State::Pressed;
    finish();
    if (isClick)
        startTyping({});
}

void NumberField::keyPressEvent(QKeyEvent *event)
{
    const double steps = stepsOf(event->key());
    if (m_state == State::Dragging) {
        if (event->key() == Qt::Key_Escape)
            cancel();
    } else if (steps != 0) {
        if (m_state != State::Stepping)
            begin(State::Stepping);
        step(event->modifiers() & Qt::ShiftModifier ? steps * fineness : steps);
    } else if (isEnter(event->key())) {
        startTyping({});
    } else if (startsNumber(event->text())) {
        startTyping(event->text());
    } else {
        event->ignore();
    }
}

void NumberField::keyReleaseEvent(QKeyEvent *event)
{
    if (m_state == State::Stepping && !event->isAutoRepeat())
        finish();
}

void NumberField::begin(State state)
{
    m_state = state;
    m_startValue = m_value;
    m_position = m_scale.positionOf(m_value);
    if (m_scale.isLogarithmic && m_value <= 0)
        m_position = 0;
    emit gestureBegan();
}

void NumberField::finish()
{
    const State state = std::exchange(m_state, State::Idle);
    update();
    if (state == State::Dragging || state == State::Stepping)
        emit gestureEnded();
}

void NumberField::cancel()
{
    m_state = State::Idle;
    change(m_startValue);
    update();
    emit gestureCancelled();
}

void NumberField::slide(double distance, double tolerance)
{
    if (distance == 0)
        return;
    // A value that was typed beyond the slider comes back gradually, and can go no further out.
    const double low = std::min(0.0, m_position);
    const double high = std::max(1.0, m_position);
    m_position = m_scale.hasBar ? std::clamp(m_position + distance, low, high) : m_position + distance;
    change(m_scale.roundValueAt(m_position, tolerance));
}

void NumberField::step(double steps)
{
    if (m_scale.isWhole)
        change(m_scale.allowed(m_value + std::copysign(std::max(1.0, std::abs(steps)), steps)));
    else
        slide(steps * keyStep, std::min(1.0, std::abs(steps)) * keyStep * 0.99);
}

void NumberField::change(double value)
{
    if (value == m_value)
        return;
    setValue(value);
    emit edited(value);
}

void NumberField::startTyping(const QString &text)
{
    finish();
    m_editor = new QLineEdit(numberText(roundToDigits(m_value, 9)), this);
    m_editor->setAccessibleName(accessibleName());
    m_editor->setAlignment(Qt::AlignRight);
    m_editor->setGeometry(rect());
    m_editor->selectAll();
    if (!text.isEmpty())
        m_editor->insert(text);
    m_editor->installEventFilter(this);
    m_editor->show();
    m_editor->setFocus();
}

void NumberField::stopTyping(bool isAccepted)
{
    QLineEdit *editor = std::exchange(m_editor, nullptr);
    if (window()->focusWidget() == editor)
        setFocus();
    editor->hide();
    editor->setParent(nullptr);
    editor->deleteLater();
    if (!isAccepted || !editor->isModified())
        return;
    if (const std::optional<double> number = parseTypedNumber(editor->text()))
        enter(*number);
    else
        QToolTip::showText(mapToGlobal(rect().bottomLeft()),
                           plainToolTip(tr("\"%1\" is not a number.").arg(editor->text())), this);
}

QString NumberField::shownText(int width) const
{
    QString text;
    for (int digits = 6; digits > 0; --digits) {
        text = numberText(roundToDigits(std::abs(m_value) < 1e-12 ? 0 : m_value, digits));
        if (fontMetrics().horizontalAdvance(text) <= width)
            return text;
    }
    return QString::number(m_value, 'g', 1);
}

} // namespace glint
