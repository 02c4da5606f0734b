#pragma once

#include "ui/viewport/viewport_tool.h"

#include <QCoreApplication>

class QMouseEvent;

namespace glint {

class Viewport;

/// A tool whose handles change a node when they are dragged. A drag is one undo step, and Escape takes it back.
class HandleTool : public ViewportTool
{
public:
    explicit HandleTool(Viewport &viewport) : m_viewport(viewport) {}

    bool marksScene() const final { return true; }
    bool handle(QEvent &event) final;

protected:
    struct Drag
    {
        QString name; ///< Of the undo step.
        Id node = Id::None;
        /// Sets the node from the pointer's place alone, so that no error adds up over a drag.
        std::function<void(Node &, const QMouseEvent &)> apply;
        bool actsOnPress = false; ///< Otherwise a click changes nothing.
    };

    /// Numbers the handle under the pointer, in any way that suits the tool.
    virtual std::optional<int> handleAt(QPointF /*point*/) const { return std::nullopt; }
    /// What a press of the left button takes hold of, if anything.
    virtual std::optional<Drag> grab(const QMouseEvent &press) = 0;

    Viewport &viewport() const { return m_viewport; }
    /// The handle under the pointer, or the one that is being dragged.
    std::optional<int> hotHandle() const { return m_hot; }
    bool isDragging() const { return m_drag.has_value(); }
    /// Nothing while the pointer is outside the viewport.
    std::optional<QPointF> pointer() const { return m_pointer; }

private:
    bool press(const QMouseEvent &event);
    bool move(const QMouseEvent &event);
    void hover(std::optional<QPointF> point);
    void apply(const QMouseEvent &event);
    enum class Outcome { Keep, TakeBack };
    bool finish(Outcome outcome);

    Viewport &m_viewport;
    std::optional<Drag> m_drag;
    QPointF m_pressed;
    bool m_isInGesture = false;
    std::optional<int> m_hot;
    std::optional<QPointF> m_pointer;
};

} // namespace glint
