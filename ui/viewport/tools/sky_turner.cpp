#include "ui/viewport/tools/sky_turner.h"

#include "ui/document/document.h"
#include "ui/viewport/viewport.h"

#include <QKeyEvent>
#include <QMouseEvent>

namespace glint {

bool SkyTurner::handle(QEvent &event)
{
    if (!m_start)
        return event.type() == QEvent::MouseButtonPress && press(static_cast<QMouseEvent &>(event));
    switch (event.type()) {
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent &>(event));
        return true;
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
        if (static_cast<QKeyEvent &>(event).key() != Qt::Key_Escape)
            return false;
        if (event.type() == QEvent::KeyPress) {
            m_viewport.document().cancelGesture();
            finish();
        }
        return true;
    case QEvent::MouseButtonRelease:
    case QEvent::FocusOut:
        finish();
        return event.type() == QEvent::MouseButtonRelease;
    default:
        return false;
    }
}

bool SkyTurner::press(const QMouseEvent &event)
{
    const Sky &sky = m_viewport.document().scene().sky;
    if (event.buttons() != Qt::RightButton || event.modifiers() != Qt::ShiftModifier || !sky.showsImage())
        return false;
    m_start = Start{event.position().x(), sky.rotation};
    m_viewport.document().beginGesture();
    return true;
}

/// Highlights on the near side of a mesh follow the pointer.
void SkyTurner::move(const QMouseEvent &event)
{
    constexpr double degreesPerPoint = 0.5;
    if (!m_start || !event.buttons().testFlag(Qt::RightButton)) {
        finish();
        return;
    }
    const double rotation = m_start->rotation + std::round(event.position().x() - m_start->x) * degreesPerPoint;
    m_viewport.document().set({.name = "sky.rotation"}, glm::mod(rotation, 360.0));
}

void SkyTurner::finish()
{
    m_start.reset();
    m_viewport.document().endGesture();
}

} // namespace glint
