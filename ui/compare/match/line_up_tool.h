#pragma once

#include "ui/compare/view/cells_tool.h"

#include <QTimer>

namespace glint {

/// Moves, zooms and masks the picture of an A/B, while the studio's view says so. With Alt, or with any button but
/// the left, the mouse goes on moving the camera.
class LineUpTool : public QObject, public ViewportTool
{
    Q_OBJECT

public:
    LineUpTool(Studio &studio, const CellsTool &cells);

    void paint(QPainter &painter) override;
    bool handle(QEvent &event) override;

private:
    /// The cell of the picture that is being lined up, if there is one.
    std::optional<int> pictureCell() const;
    void edit(int cell, const QString &stepName, const std::function<void(LineUp &)> &change);
    bool handleMouse(const QMouseEvent &mouse, int cell);
    void drag(QPointF from, QPointF to, int cell, bool isFirst);
    void turnWheel(const QWheelEvent &wheel, int cell);
    void endGesture();

    Studio &m_studio;
    const CellsTool &m_cells;
    std::optional<QPointF> m_pointer;
    bool m_isDragging = false;
    bool m_isInGesture = false;
    QTimer m_wheelRest; ///< Turns of the wheel in quick succession are one undo step.
};

} // namespace glint
