#pragma once

#include "ui/compare/view/board.h"
#include "ui/compare/view/click.h"

namespace glint {

/// Shows the comparison in the viewport. A click chooses a cell; a drag is left to the camera, but for the wipe's.
class CellsTool : public QObject, public ViewportTool
{
    Q_OBJECT

public:
    explicit CellsTool(Studio &studio);

    /// Valid until the studio next changes.
    const Board &board() const;
    /// As they were last drawn.
    const Layers &layers() const { return m_layers; }

    void arrange(QList<Pane> &panes) override;
    void paint(QPainter &painter) override;
    bool handle(QEvent &event) override;

private:
    void orderLayers();
    bool dragWipe(const QMouseEvent &mouse);
    /// The cell that a click at this point would choose, or -1.
    int cellAt(QPointF point) const;
    void openMenu(int cell, QPoint globalPosition);

    Studio &m_studio;
    std::optional<Board> m_board;
    Layers m_layers;
    std::optional<SnapshotLayout> m_layersLayout;
    bool m_areLayersOld = true;
    ClickWatcher m_clicks;
    ClickWatcher m_rightClicks{Qt::RightButton};
    bool m_isOverWipe = false;
    bool m_isWiping = false;
};

} // namespace glint
