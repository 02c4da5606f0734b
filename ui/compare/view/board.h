#pragma once

#include "render/sheet_labels.h"
#include "ui/compare/studio/studio.h"
#include "ui/compare/view/layers.h"
#include "ui/viewport/viewport_tool.h"

namespace glint {

/// Where a cell shows.
struct Tile
{
    int cell = 0;
    Pane pane;
    int subtracted = -1; ///< If it shows a difference: the other cell.
    int overlaid = -1;   ///< The cell that lies over it, half clear.
    bool isLens = false; ///< The loupe's magnified part of the cell.

    QRectF visibleRect() const { return pane.clip ? pane.rect & *pane.clip : pane.rect; }
    /// The inverse of Pane::toPicture().
    QPointF fromPicture(QPointF point) const;
};

/// The comparison as it stands, laid out in a rectangle: for the viewport, or for a picture of it at any size.
class Board
{
public:
    Board(const Studio &studio, const QRect &area);

    /// Cells first, then lenses.
    const QList<Tile> &tiles() const { return m_tiles; }
    QList<Pane> panes() const;
    /// The topmost tile at a point, its caption included; null if there is none.
    const Tile *tileAt(QPointF point) const;
    /// What a tile's lens magnifies, in the board's coordinates.
    QRectF loupeMark(const Tile &tile) const;
    /// The line between the two sides of a wipe.
    std::optional<QLineF> wipeLine() const;

    /// Null for a cell that is no picture file, or whose file cannot be read.
    QImage pictureOf(int cell) const;

    /// What paint() needs drawn, by tile.
    QMap<int, LayerOrder> layerOrders(double pixelsPerPoint) const;
    /// Paints all that the renderer does not: picture files, layers and lettering.
    void paint(QPainter &painter, double pixelsPerPoint, int hovered, const Layers &layers) const;

private:
    void layOutGrid(const QRect &area);
    void layOutPair(const QRect &area);
    void addLenses(const Loupe &loupe);
    Pane paneOf(int cell, const QRectF &rect) const;
    double subjectAspect() const;

    void paintPicture(QPainter &painter, const Tile &tile, int cell, double pixelsPerPoint) const;
    LayerOrder::Source sourceOf(const Tile &tile, int cell, double pixelsPerPoint) const;
    void paintContent(QPainter &painter, int index, double pixelsPerPoint, const QImage &layer) const;
    void paintPairLabels(QPainter &painter, const Layers &layers) const;
    void paintLoupe(QPainter &painter) const;

    const Studio &m_studio;
    Cells m_cells;
    Viewing m_viewing;
    LabelStyle m_style;
    std::optional<SnapshotLayout> m_pair; ///< Set where A and B share one place.
    std::optional<Grid> m_grid;
    QList<Tile> m_tiles;
};

} // namespace glint
