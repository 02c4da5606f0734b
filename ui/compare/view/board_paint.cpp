#include "core/compare/line_up.h"
#include "ui/compare/view/board.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"

#include <QPainter>
#include <QPixmapCache>

namespace glint {
namespace {

/// Light on dark, so that it shows over any picture.
template<class Draw>
void strokeTwice(QPainter &painter, const Draw &draw)
{
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(QColor(0, 0, 0, 130), 3));
    draw();
    painter.setPen(QPen(QColor(255, 255, 255, 230), 1));
    draw();
}

void paintWipeHandle(QPainter &painter, const QLineF &line)
{
    strokeTwice(painter, [&] { painter.drawLine(line.translated(0.5, 0)); });
    const QPointF centre = line.center() + QPointF(0.5, 0);
    painter.setBrush(colors::well);
    painter.drawEllipse(centre, 13, 13);
    painter.setPen(QPen(colors::text, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const double side : {-1, 1}) {
        painter.drawPolyline(QPolygonF{centre + QPointF(3 * side, -4), centre + QPointF(7 * side, 0),
                                       centre + QPointF(3 * side, 4)});
    }
}

/// QPainter's own filter skips pixels when it shrinks by more than half.
QPixmap shrunk(const QImage &picture, QSize size)
{
    const QString key = QString("shrunk/%1/%2").arg(picture.cacheKey()).arg(size.height());
    QPixmap pixmap;
    if (!QPixmapCache::find(key, &pixmap)) {
        pixmap = QPixmap::fromImage(picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        QPixmapCache::insert(key, pixmap);
    }
    return pixmap;
}

} // namespace

void Board::paint(QPainter &painter, double pixelsPerPoint, int hovered, const Layers &layers) const
{
    for (int index = 0; index < m_tiles.size(); ++index)
        paintContent(painter, index, pixelsPerPoint, layers.value(index).picture);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_grid) {
        LabelStyle style = m_style;
        style.hovered = hovered;
        paintLabels(painter, m_cells, *m_grid, style);
    }
    if (m_pair)
        paintPairLabels(painter, layers);
    if (m_viewing.loupe)
        paintLoupe(painter);
    painter.restore();
}

QMap<int, LayerOrder> Board::layerOrders(double pixelsPerPoint) const
{
    QMap<int, LayerOrder> orders;
    for (int index = 0; index < m_tiles.size(); ++index) {
        const Tile &tile = m_tiles[index];
        const auto source = [&](int cell) { return sourceOf(tile, cell, pixelsPerPoint); };
        if (tile.overlaid >= 0 && m_cells.list[tile.overlaid].picture.isEmpty())
            orders[index] = {source(tile.overlaid)};
        else if (tile.subtracted >= 0)
            orders[index] = {source(tile.cell), source(tile.subtracted), m_viewing.gain};
    }
    return orders;
}

void Board::paintContent(QPainter &painter, int index, double pixelsPerPoint, const QImage &layer) const
{
    const Tile &tile = m_tiles[index];
    const bool isFile = !m_cells.list[tile.cell].picture.isEmpty();
    if (tile.subtracted < 0 && tile.overlaid < 0 && !isFile)
        return;
    QRegion uncovered(tile.visibleRect().toRect());
    for (const Tile &above : m_tiles.sliced(index + 1))
        uncovered -= above.visibleRect().toRect();
    painter.save();
    painter.setClipRegion(uncovered);
    if (tile.subtracted < 0 && isFile) {
        painter.fillRect(tile.pane.rect, Qt::black);
        paintPicture(painter, tile, tile.cell, pixelsPerPoint);
    }
    if (tile.overlaid >= 0) {
        painter.setOpacity(m_viewing.opacity);
        if (m_cells.list[tile.overlaid].picture.isEmpty())
            painter.drawImage(tile.pane.rect, layer);
        else
            paintPicture(painter, tile, tile.overlaid, pixelsPerPoint);
    } else if (tile.subtracted >= 0) {
        painter.fillRect(tile.pane.rect, Qt::black);
        painter.drawImage(tile.pane.rect, layer);
    }
    painter.restore();
}

void Board::paintPicture(QPainter &painter, const Tile &tile, int cell, double pixelsPerPoint) const
{
    const Result<QImage> picture = m_studio.document().assets().image({m_cells.list[cell].picture});
    if (!picture) {
        painter.setPen(colors::error);
        painter.drawText(tile.visibleRect().adjusted(12, 12, -12, -12), Qt::AlignCenter | Qt::TextWordWrap,
                         picture.error().text());
        return;
    }
    const QRectF inPicture = placeOf(picture->size(), m_cells.list[cell].lineUp, tile.pane.aspect());
    const QRectF place(tile.fromPicture(inPicture.topLeft()), tile.fromPicture(inPicture.bottomRight()));
    const QSize pixels = (place.size() * pixelsPerPoint).toSize();
    // A lens shows the file's own pixels.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, !tile.isLens);
    if (pixels.height() < picture->height() && !tile.isLens) {
        const QPixmap pixmap = shrunk(*picture, pixels);
        painter.drawPixmap(place, pixmap, pixmap.rect());
    } else {
        painter.drawImage(place, *picture);
    }
}

LayerOrder::Source Board::sourceOf(const Tile &tile, int cell, double pixelsPerPoint) const
{
    Pane pane = tile.pane;
    pane.scene = m_cells.list[cell].scene;
    View view = m_studio.viewport().viewOf(pane, pixelsPerPoint);
    view.rect = {{0, 0}, view.rect.size().expandedTo({1, 1})};
    if (m_cells.list[cell].picture.isEmpty())
        return view;
    QImage image(view.rect.size(), QImage::Format_RGBX8888);
    image.fill(Qt::black);
    QPainter painter(&image);
    painter.scale(image.width() / pane.rect.width(), image.height() / pane.rect.height());
    painter.translate(-pane.rect.topLeft());
    paintPicture(painter, tile, cell, pixelsPerPoint);
    painter.end();
    return image;
}

void Board::paintPairLabels(QPainter &painter, const Layers &layers) const
{
    const auto nameOf = [&](int cell) {
        return m_style.showsValues ? cellLetter(cell) + "   " + m_cells.caption(cell) : cellLetter(cell);
    };
    const Tile &first = m_tiles.first();
    const auto badge = [&](Qt::Alignment alignment, const QString &text, bool isChosen) {
        paintBadge(painter, first.pane.rect, alignment, text, m_style.unit, isChosen);
    };
    if (first.subtracted >= 0) {
        badge(Qt::AlignLeft | Qt::AlignTop, Studio::tr("Difference ×%1").arg(m_viewing.gain), false);
        if (!layers.isEmpty())
            badge(Qt::AlignHCenter | Qt::AlignBottom, layers.first().text(), false);
        return;
    }
    badge(Qt::AlignLeft | Qt::AlignTop, nameOf(first.cell), first.cell == m_style.chosen);
    if (first.overlaid >= 0)
        badge(Qt::AlignRight | Qt::AlignTop, nameOf(first.overlaid), first.overlaid == m_style.chosen);
    if (const std::optional<QLineF> line = wipeLine()) {
        badge(Qt::AlignRight | Qt::AlignTop, nameOf(m_tiles[1].cell), m_tiles[1].cell == m_style.chosen);
        paintWipeHandle(painter, *line);
    }
}

void Board::paintLoupe(QPainter &painter) const
{
    for (const Tile &tile : m_tiles) {
        const QRectF rect = tile.isLens ? tile.pane.rect : loupeMark(tile).adjusted(-2, -2, 2, 2);
        const Tile *top = tileAt(rect.center());
        if (top == &tile)
            strokeTwice(painter,
                        [&] { painter.drawRect(rect.toRect().toRectF().adjusted(-0.5, -0.5, 0.5, 0.5)); });
    }
    const QRectF last = m_tiles.last().pane.rect;
    if (last.width() > 60) {
        paintBadge(painter, last.adjusted(-3, -3, 3, 3), Qt::AlignRight | Qt::AlignBottom,
                   QString("×%1").arg(qRound(m_viewing.loupe->zoom)), 0.8);
    }
}

} // namespace glint
