#pragma once

#include "core/scene/placing.h"
#include "ui/viewport/projection.h"
#include "ui/viewport/tools/handle_tool.h"

namespace glint {

/// An icon for each shining light: a click selects it, a drag moves it. A light outside the picture waits at its
/// edge. A directional light has no place, so its icon sits on a ball around the camera's target, and turns it.
class LightIcons : public HandleTool
{
    Q_DECLARE_TR_FUNCTIONS(LightIcons)

public:
    using HandleTool::HandleTool;

    void paint(QPainter &painter) override;

    struct Icon
    {
        PlacedLight placed;
        Projection projection;
        glm::dvec3 anchor; ///< What the icon stands for, in the world.
        QPointF center;
        bool isAtEdge = false;
    };
    /// Later ones lie on top.
    static QList<Icon> iconsIn(const Viewport &viewport);

private:
    std::optional<int> handleAt(QPointF point) const override;
    std::optional<Drag> grab(const QMouseEvent &press) override;
};

} // namespace glint
