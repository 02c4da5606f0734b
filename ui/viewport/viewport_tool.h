#pragma once

#include "render/scene/view.h"

class QEvent;
class QPainter;

namespace glint {

/// A picture in the viewport. Its rectangles are in the widget's own coordinates, whatever the screen's scale.
struct Pane
{
    Scene scene;
    QRectF rect;
    QRectF crop{0, 0, 1, 1};    ///< As in View.
    std::optional<QRectF> clip; ///< As in View.
    bool isLive = true;         ///< It shows the document's own nodes, so they can be picked and moved in it.

    double aspect() const { return rect.width() / crop.width() / (rect.height() / crop.height()); }
    /// A point of the widget as a point of the whole picture, 0 to 1 from its top left.
    QPointF toPicture(QPointF point) const
    {
        const QPointF inRect = point - rect.topLeft();
        return crop.topLeft()
               + QPointF(inRect.x() / rect.width() * crop.width(), inRect.y() / rect.height() * crop.height());
    }
};

/// Adds something to the viewport: gizmos, a comparison's cells and labels, the loupe.
class ViewportTool
{
public:
    ViewportTool() = default;
    virtual ~ViewportTool() = default;
    Q_DISABLE_COPY_MOVE(ViewportTool)

    /// May replace or add to the panes, which start as one: the document's scene, filling the widget.
    virtual void arrange(QList<Pane> & /*panes*/) {}
    /// Draws over the finished picture.
    virtual void paint(QPainter & /*painter*/) {}
    /// Whether paint() marks things in the first pane. Such marks are kept out of the panes that lie over it.
    virtual bool marksScene() const { return false; }
    /// Gets mouse, wheel, key, context menu and leave events, the last tool first. True if it took the event.
    virtual bool handle(QEvent & /*event*/) { return false; }
};

} // namespace glint
