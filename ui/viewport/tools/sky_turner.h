#pragma once

#include "ui/viewport/viewport_tool.h"

#include <optional>

class QMouseEvent;

namespace glint {

class Viewport;

/// Turns the sky's image while the right button is dragged with Shift.
class SkyTurner : public ViewportTool
{
public:
    explicit SkyTurner(Viewport &viewport) : m_viewport(viewport) {}

    bool handle(QEvent &event) override;

private:
    struct Start
    {
        double x = 0;
        double rotation = 0;
    };

    bool press(const QMouseEvent &event);
    void move(const QMouseEvent &event);
    void finish();

    Viewport &m_viewport;
    std::optional<Start> m_start;
};

} // namespace glint
