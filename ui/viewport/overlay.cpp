#include "ui/viewport/overlay.h"

#include "ui/viewport/viewport.h"

#include <QPainter>

namespace glint {
namespace {

class Overlay : public QWidget
{
public:
    Overlay(Viewport &viewport, const QList<ViewportTool *> &tools)
        : QWidget(&viewport), m_viewport(viewport), m_tools(tools)
    {
        setAttribute(Qt::WA_TransparentForMouseEvents);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QRegion firstPane(rect());
        if (m_viewport.mainPane()) {
            for (const Pane &inset : m_viewport.panes().sliced(1))
                firstPane -= inset.rect.toAlignedRect();
        }
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        for (ViewportTool *tool : m_tools) {
            painter.save();
            if (tool->marksScene())
                painter.setClipRegion(firstPane);
            tool->paint(painter);
            painter.restore();
        }
    }

private:
    const Viewport &m_viewport;
    const QList<ViewportTool *> &m_tools;
};

} // namespace

QWidget *makeOverlay(Viewport &viewport, const QList<ViewportTool *> &tools)
{
    return new Overlay(viewport, tools);
}

} // namespace glint
