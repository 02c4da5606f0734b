#include "ui/compare/view/board.h"

#include "ui/document/document.h"

#include <algorithm>
#include <ranges>

namespace glint {
namespace {

constexpr int margin = 4;

/// The side of a lens in a picture of this size.
double lensSide(const QRectF &picture, bool isAlone)
{
    return std::round(std::min(picture.width(), picture.height()) * (isAlone ? 0.36 : 0.46));
}

} // namespace

QPointF Tile::fromPicture(QPointF point) const
{
    const QPointF inCrop = point - pane.crop.topLeft();
    return pane.rect.topLeft()
           + QPointF(inCrop.x() / pane.crop.width() * pane.rect.width(),
                     inCrop.y() / pane.crop.height() * pane.rect.height());
}

Board::Board(const Studio &studio, const QRect &area)
    : m_studio(studio), m_cells(studio.cells()), m_viewing(studio.viewing())
{
    m_style = {.unit = m_viewing.isPresenting ? 1.25 : 1,
               .chosen = studio.chosen(),
               .showsValues = m_viewing.showsValues(),
               .showsLetters = m_viewing.isPresenting,
               .marksPresent = !m_viewing.isPresenting};
    const Comparison &comparison = studio.comparison();
    if (comparison.mode == CompareMode::Snapshots && comparison.layout != SnapshotLayout::Row
        && m_cells.list.size() >= 2)
        m_pair = comparison.layout;

    if (m_pair)
        layOutPair(area);
    else if (!m_cells.isSingle())
        layOutGrid(area.adjusted(margin, margin, -margin, -margin));
    else
        m_tiles = {{0, paneOf(0, area)}};
    if (m_viewing.loupe)
        addLenses(*m_viewing.loupe);
}

void Board::layOutGrid(const QRect &area)
{
    const int count = int(m_cells.list.size());
    if (count > 30 && !m_viewing.isPresenting)
        m_style.unit = 0.8;
    const Spacing spacing = labelSpacing(m_cells, m_style);
    const double aspect = subjectAspect();
    const int columns =
        m_cells.isTable() ? int(m_cells.across.labels.size()) : bestColumns(area.size(), count, spacing, aspect);
    m_grid = fillGrid(area, count, columns, spacing);
    for (int cell = 0; cell < count; ++cell) {
        Pane pane = paneOf(cell, m_grid->cells[cell]);
        pane.crop = framingCrop(pane.rect.size(), aspect);
        m_tiles.append({cell, pane});
    }
}

void Board::layOutPair(const QRect &area)
{
    // A screenshot lines up with the scene only in a picture of its own proportions.
    const QImage picture = pictureOf(m_cells.list[1].picture.isEmpty() ? 0 : 1);
    const QRectF rect = picture.isNull() ? area : fittedRect(picture.size(), area);
    int first = m_viewing.isFlipped ? 1 : 0;
    if (m_pair == SnapshotLayout::Overlay && !m_cells.list[first].picture.isEmpty())
        first = 1 - first;
    m_tiles = {{first, paneOf(first, rect)}};
    if (m_pair == SnapshotLayout::Difference) {
        m_tiles[0].subtracted = 1 - first;
        m_tiles[0].pane.isLive = false;
    } else if (m_pair == SnapshotLayout::Wipe) {
        const double left = std::round(rect.width() * m_viewing.wipe);
        m_tiles.append({1 - first, paneOf(1 - first, rect)});
        m_tiles[0].pane.clip = rect.adjusted(0, 0, left - rect.width(), 0);
        m_tiles[1].pane.clip = rect.adjusted(left, 0, 0, 0);
    } else {
        m_tiles[0].overlaid = m_pair == SnapshotLayout::Overlay ? 1 - first : -1;
        m_tiles[0].pane.clip = rect; // or the live side would count as the main pane, and have gizmos
    }
}

void Board::addLenses(const Loupe &loupe)
{
    for (qsizetype i = 0, count = m_tiles.size(); i < count; ++i) {
        Tile lens = m_tiles[i];
        const Pane &whole = m_tiles[i].pane;
        const double side = std::max(lensSide(whole.rect, !m_grid), 1.0);
        const double inset = std::round(side / 24);
        // It keeps to the corner away from the spot; under a wipe each side has its own.
        const bool isLeft = m_pair == SnapshotLayout::Wipe ? i == 0 : loupe.spot.x() > 0.5 && loupe.spot.y() > 0.5;
        lens.isLens = true;
        lens.pane.isLive = false;
        lens.pane.clip.reset();
        lens.pane.rect = {isLeft ? whole.rect.left() + inset : whole.rect.right() - inset - side,
                          whole.rect.bottom() - inset - side, side, side};
        lens.pane.crop.setSize(
            QSizeF(whole.crop.width() / whole.rect.width(), whole.crop.height() / whole.rect.height()) * side
            / loupe.zoom);
        lens.pane.crop.moveCenter(loupe.spot);
        m_tiles.append(lens);
    }
}

Pane Board::paneOf(int cell, const QRectF &rect) const
{
    return {.scene = m_cells.list[cell].scene, .rect = rect, .isLive = m_cells.list[cell].isLive};
}

QImage Board::pictureOf(int cell) const
{
    const QString &file = m_cells.list[cell].picture;
    return file.isEmpty() ? QImage() : m_studio.document().assets().image({file}).value_or(QImage());
}

/// Width over height of what must stay in view. It does not depend on the camera, so orbiting rearranges nothing.
double Board::subjectAspect() const
{
    double aspect = 0;
    for (int cell = 0; cell < m_cells.list.size(); ++cell) {
        if (const QImage picture = pictureOf(cell); !picture.isNull())
            aspect = std::max(aspect, double(picture.width()) / picture.height());
    }
    const Box &bounds = m_studio.document().placedMeshes().bounds;
    if (aspect > 0 || bounds.radius() == 0)
        return aspect > 0 ? aspect : 1;
    const glm::dvec3 size = bounds.max - bounds.min;
    return std::clamp(std::max(size.x, size.z) / std::max(size.y, 1e-9 * bounds.radius()), 0.7, 1.6);
}

QList<Pane> Board::panes() const
{
    QList<Pane> panes;
    for (const Tile &tile : m_tiles) {
        if (!tile.visibleRect().isEmpty())
            panes.append(tile.pane);
    }
    return panes;
}

const Tile *Board::tileAt(QPointF point) const
{
    for (const Tile &tile : m_tiles | std::views::reverse) {
        const bool isOnCaption = m_grid && !tile.isLens && m_grid->captionOf(tile.cell).contains(point.toPoint());
        if (isOnCaption || tile.visibleRect().contains(point))
            return &tile;
    }
    return nullptr;
}

QRectF Board::loupeMark(const Tile &tile) const
{
    if (!m_viewing.loupe || tile.isLens)
        return {};
    const QRectF crop = m_tiles.last().pane.crop;
    return {tile.fromPicture(crop.topLeft()), tile.fromPicture(crop.bottomRight())};
}

std::optional<QLineF> Board::wipeLine() const
{
    if (m_pair != SnapshotLayout::Wipe)
        return std::nullopt;
    const QRectF right = *m_tiles[1].pane.clip;
    return QLineF(right.topLeft(), right.bottomLeft());
}

} // namespace glint
