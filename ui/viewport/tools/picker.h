#pragma once

#include "ui/viewport/viewport_tool.h"

namespace glint {

class Viewport;

/// A click selects the node and the material under the pointer. Marks the selection with the corners of its box.
class Picker : public ViewportTool
{
public:
    explicit Picker(Viewport &viewport) : m_viewport(viewport) {}

    void paint(QPainter &painter) override;
    bool marksScene() const override { return true; }
    bool handle(QEvent &event) override;

private:
    /// Adding puts the material among those that are edited together, or takes it out.
    void pick(QPointF point, bool adds);

    Viewport &m_viewport;
    std::optional<QPointF> m_pressed;
    bool m_hasJustPicked = false;
};

} // namespace glint
