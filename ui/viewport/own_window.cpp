#include "ui/viewport/own_window.h"

#include <QGuiApplication>
#include <QWidget>
#include <QWindow>

namespace glint {
namespace {

/// With such a child, Qt 6.11 leaves a part of the main window as it is when a menu or another window uncovers it.
class Repainter : public QObject
{
public:
    explicit Repainter(QWidget &viewport) : QObject(&viewport), m_viewport(viewport)
    {
        viewport.installEventFilter(this);
    }

    bool eventFilter(QObject *watched, QEvent *event) override
    {
        QWidget *top = m_viewport.window();
        if (watched == &m_viewport && event->type() == QEvent::Show && top != &m_viewport && top->windowHandle())
            top->windowHandle()->installEventFilter(this);
        else if (watched == top->windowHandle() && event->type() == QEvent::Expose)
            top->update(QRegion(top->rect()) - QRect(m_viewport.mapTo(top, QPoint()), m_viewport.size()));
        return false;
    }

private:
    QWidget &m_viewport;
};

} // namespace

void giveOwnWindow(QWidget &viewport)
{
    if (QGuiApplication::platformName() != "xcb")
        return;
    QCoreApplication::setAttribute(Qt::AA_DontCreateNativeWidgetSiblings);
    viewport.setAttribute(Qt::WA_DontCreateNativeAncestors);
    viewport.setAttribute(Qt::WA_NativeWindow);
    new Repainter(viewport);
}

} // namespace glint
