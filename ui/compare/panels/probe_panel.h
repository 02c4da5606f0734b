#pragma once

#include "ui/compare/panels/lazy_panel.h"
#include "ui/compare/panels/probe.h"
#include "ui/compare/view/cells_tool.h"

class QFormLayout;

namespace glint {

struct Probe;

/// Takes a click in the viewport while probing is on, marks the point, and lists what lights it.
class ProbePanel : public LazyPanel, public ViewportTool
{
    Q_OBJECT

public:
    ProbePanel(Studio &studio, const CellsTool &cells, QAction *probing);

    void paint(QPainter &painter) override;
    bool handle(QEvent &event) override;

private:
    void display() override;
    bool showsFile(const Tile *tile) const;
    void displayOutcome(const Result<Probe> &probe);
    Result<Probe> probePicture(const Tile &tile, int cell) const;
    /// What the comparison's picture files show at the same point.
    void listPictures(const Tile &tile);
    void displayProbe(const Probe &probe, const Tile &tile);
    void followProbing();
    const Tile *probedTile() const;

    const CellsTool &m_cells;
    ClickWatcher m_clicks;
    bool m_wasProbing = false;
    int m_cell = 0;
    std::optional<QPointF> m_point; ///< In the cell's picture.

    QLabel *m_hint;
    QWidget *m_summary;
    QLabel *m_swatch;
    QLabel *m_color;
    QLabel *m_total;
    QLabel *m_fog;
    QTreeWidget *m_table;
};

} // namespace glint
