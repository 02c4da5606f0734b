#pragma once

#include "core/scene/placing.h"
#include "ui/viewport/viewport_tool.h"

#include <QObject>

class QMouseEvent;

namespace glint {

class Viewport;

/// Further than this from where it was pressed, in points, a click is a drag.
constexpr double clickSlack = 3;

/// Orbits, pans, zooms and frames the one camera that all panes share.
class Navigation : public QObject, public ViewportTool
{
public:
    explicit Navigation(Viewport &viewport);

    /// The selected node, or with none, everything.
    void frameSelection();
    void frameAll();

    bool handle(QEvent &event) override;

private:
    struct Drag
    {
        QPointF last;
        double pictureHeight = 1;
        bool hasMoved = false;
    };

    /// A model is framed before anyone knows the viewport's shape. Until the camera is touched, this backs
    /// it away where the model's sides would be cut off. A scene file's camera is its author's choice, and stays.
    void keepNewSceneInView();
    bool press(const QMouseEvent &event);
    bool move(const QMouseEvent &event);
    void zoom(double distanceFactor, QPointF pointer);
    Box shownBounds(const QList<Instance> &instances) const;
    void frame(const Box &box);
    double aspect() const;

    Viewport &m_viewport;
    std::optional<Drag> m_drag;
    std::optional<Scene> m_untouched;
};

} // namespace glint
