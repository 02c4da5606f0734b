#include "render/sheet_labels.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace glint {
namespace {

constexpr QColor brightInk(0xee, 0xee, 0xee);
constexpr QColor dimInk(0x9a, 0x9a, 0x9a);
constexpr QColor accentInk(0xf0, 0xa8, 0x3c);

// In units.
constexpr double valueSize = 14;
constexpr double smallestSize = 9;
constexpr double lineHeight = 24;
constexpr double swatchRoom = 18;

double widthOf(const QString &text, const QFont &font)
{
    return std::ceil(QFontMetricsF(font).horizontalAdvance(text));
}

double widthOf(const Label &label, const QFont &font, double unit)
{
    return widthOf(label.text, font) + (label.swatch ? swatchRoom * unit : 0);
}

/// The largest font, down to a limit, in which all of an axis's values fit a width.
QFont valueFont(const Axis &axis, double width, double unit)
{
    const QFont largest = labelFont(valueSize * unit, QFont::DemiBold);
    double widest = 1;
    for (const Label &label : axis.labels)
        widest = std::max(widest, widthOf(label, largest, unit));
    return labelFont(std::floor(std::clamp(valueSize * width / widest, smallestSize, valueSize) * unit),
                     QFont::DemiBold);
}

/// Draws at the left of `rest`, and takes what it used from it.
void paintRun(QPainter &painter, QRectF &rest, const QString &text, const QFont &font, const QColor &ink)
{
    painter.setFont(font);
    painter.setPen(ink);
    const QString shown = QFontMetricsF(font).elidedText(text, Qt::ElideRight, rest.width() + 1);
    painter.drawText(rest, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, shown);
    rest.setLeft(rest.left() + widthOf(shown, font));
}

struct Lettering
{
    QString name; ///< Goes before the value, dimly.
    QFont font;
    double unit = 1;
    double anchor = 0.5; ///< 0.5 centres it, 1 puts it at the right.
};

void paintValue(QPainter &painter, QRectF rect, const Label &label, const Lettering &lettering, bool isChosen)
{
    const double unit = lettering.unit;
    const QFont nameFont = labelFont(12 * unit);
    const double width = widthOf(lettering.name, nameFont) + widthOf(label, lettering.font, unit);
    rect.setLeft(rect.left() + std::max(0.0, rect.width() - width) * lettering.anchor);
    paintRun(painter, rect, lettering.name, nameFont, dimInk);
    if (label.swatch) {
        painter.setPen(QPen(dimInk, unit));
        painter.setBrush(QColor(hexText(*label.swatch)));
        painter.drawRoundedRect(QRectF(rect.left(), rect.center().y() - 6 * unit, 12 * unit, 12 * unit), 3 * unit,
                                3 * unit);
        rect.setLeft(rect.left() + swatchRoom * unit);
    }
    paintRun(painter, rect, label.text, lettering.font, isChosen ? accentInk : brightInk);
}

void paintCaptions(QPainter &painter, const Axis &axis, const Grid &grid, const LabelStyle &style)
{
    const double room = grid.cells.first().width() - 4 * style.unit;
    Lettering lettering{.font = valueFont(axis, room, style.unit), .unit = style.unit};
    const QString name = axis.name.label.isEmpty() ? QString() : axis.name.label + "  ";
    const double nameWidth = widthOf(name, labelFont(12 * style.unit));
    if (std::ranges::all_of(axis.labels, [&](const Label &label) {
            return nameWidth + widthOf(label, lettering.font, style.unit) <= room;
        }))
        lettering.name = name;
    for (int cell = 0; cell < axis.labels.size(); ++cell)
        paintValue(painter, grid.captionOf(cell), axis.labels[cell], lettering, cell == style.chosen);
}

void paintHeaders(QPainter &painter, const Cells &cells, const Grid &grid, const LabelStyle &style)
{
    const double unit = style.unit;
    const QSize room = grid.spacing.headers;
    const bool hasChoice = style.chosen >= 0 && style.chosen < grid.cells.size();
    const Lettering above{.font = valueFont(cells.across, grid.cells.first().width() - 4 * unit, unit),
                          .unit = unit};
    for (int column = 0; column < grid.columns; ++column) {
        const QRect &cell = grid.cells[column];
        paintValue(painter, QRectF(cell.left(), cell.top() - room.height(), cell.width(), room.height()),
                   cells.across.labels[column], above, hasChoice && style.chosen % grid.columns == column);
    }
    const double width = room.width() - 14 * unit;
    const Lettering beside{.font = valueFont(cells.down, width, unit), .unit = unit, .anchor = 1};
    for (int row = 0; row < cells.down.labels.size(); ++row) {
        const QRect &cell = grid.cells[qsizetype(row) * grid.columns];
        paintValue(painter, QRectF(cell.left() - 8 * unit - width, cell.top(), width, cell.height()),
                   cells.down.labels[row], beside, hasChoice && style.chosen / grid.columns == row);
    }
}

void paintOutline(QPainter &painter, const QRectF &rect, const QColor &color, double width)
{
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect.adjusted(-width / 2, -width / 2, width / 2, width / 2));
}

/// The outline lies in the gap, so that it covers none of the picture.
void paintChoice(QPainter &painter, const QRectF &cell, double unit)
{
    paintOutline(painter, cell, accentInk, std::round(2 * unit));
    const double radius = std::min(9 * unit, std::min(cell.width(), cell.height()) / 7);
    const QPointF centre = cell.topRight() + QPointF(-1.6, 1.6) * radius;
    painter.setPen(Qt::NoPen);
    painter.setBrush(accentInk);
    painter.drawEllipse(centre, radius, radius);
    painter.setPen(QPen(sheetColor, radius / 4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF{centre + QPointF(-0.45, 0.02) * radius, centre + QPointF(-0.12, 0.36) * radius,
                                   centre + QPointF(0.46, -0.32) * radius});
}

/// A pointer on the cells' lower edge, which reads as a scale with each cell's value in its middle.
void paintPresent(QPainter &painter, const Cells &cells, const Grid &grid, const LabelStyle &style)
{
    const auto &[place, text] = cells.across.present.value();
    const int column = qRound(place);
    const qsizetype count = cells.across.labels.size();
    if (place == column && style.chosen >= 0 && style.chosen % count == column)
        return;
    const QRectF cell = grid.cells[grid.cells.size() - count + column];
    const double unit = 0.8 * style.unit;
    const QPointF tip(cell.center().x() + ((place - column) * cell.width()), cell.bottom());
    painter.setPen(QPen(sheetColor, unit));
    painter.setBrush(brightInk);
    painter.drawPolygon(QPolygonF{tip, tip + (QPointF(-6, -9) * unit), tip + (QPointF(6, -9) * unit)});
    const QString caption = QObject::tr("Now %1").arg(text);
    QRectF room(0, 0, widthOf(caption, labelFont(13 * unit, QFont::DemiBold)) + (32 * unit), 40 * unit);
    room.moveCenter({tip.x(), tip.y() - (23 * unit)});
    room.moveLeft(
        std::max(std::min(room.left(), cell.right() - room.width() + (8 * unit)), cell.left() - (8 * unit)));
    paintBadge(painter, room, Qt::AlignCenter, caption, unit);
}

} // namespace

QFont labelFont(double pixels, QFont::Weight weight)
{
    QFont font;
    font.setPixelSize(std::max(1, qRound(pixels)));
    font.setWeight(weight);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

Spacing labelSpacing(const Cells &cells, const LabelStyle &style)
{
    Spacing spacing{.gap = qRound(4 * style.unit)};
    if (!style.showsValues || cells.isSingle())
        return spacing;
    const int line = qRound(lineHeight * style.unit);
    if (!cells.isTable()) {
        spacing.caption = line;
        return spacing;
    }
    const QFont font = labelFont(valueSize * style.unit, QFont::DemiBold);
    double widest = 0;
    for (const Label &label : cells.down.labels)
        widest = std::max(widest, widthOf(label, font, style.unit));
    spacing.headers = {qCeil(std::min(widest, 120 * style.unit) + 16 * style.unit), line};
    return spacing;
}

void paintLabels(QPainter &painter, const Cells &cells, const Grid &grid, const LabelStyle &style)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (style.showsValues && cells.isTable())
        paintHeaders(painter, cells, grid, style);
    else if (style.showsValues)
        paintCaptions(painter, cells.across, grid, style);
    for (int cell = 0; cell < grid.cells.size(); ++cell) {
        const QRect &rect = grid.cells[cell];
        if (cell == style.chosen)
            paintChoice(painter, rect, style.unit);
        else if (cell == style.hovered)
            paintOutline(painter, rect, dimInk, std::round(style.unit));
        if (style.showsLetters) {
            const double unit = std::clamp(rect.height() / 160.0, 0.8, 1.3 * style.unit);
            paintBadge(painter, rect, Qt::AlignLeft | Qt::AlignTop, cellLetter(cell), unit, cell == style.chosen);
        }
    }
    if (style.marksPresent && style.showsValues && cells.across.present)
        paintPresent(painter, cells, grid, style);
    painter.restore();
}

void paintHeading(QPainter &painter, const QRect &rect, const QString &title, const QString &note,
                  const LabelStyle &style)
{
    QRectF rest = rect;
    paintRun(painter, rest, title, labelFont(15 * style.unit, QFont::DemiBold), brightInk);
    paintRun(painter, rest, title.isEmpty() ? note : "    " + note, labelFont(13 * style.unit), dimInk);
}

void paintBadge(QPainter &painter, const QRectF &area, Qt::Alignment alignment, const QString &text, double unit,
                bool isAccented)
{
    const QFont font = labelFont(13 * unit, QFont::DemiBold);
    const QRectF room = area.adjusted(8 * unit, 8 * unit, -8 * unit, -8 * unit);
    const QString shown = QFontMetricsF(font).elidedText(text, Qt::ElideRight, room.width() - 14 * unit);
    QRectF plate(0, 0, std::max(widthOf(shown, font) + 14 * unit, lineHeight * unit), lineHeight * unit);
    plate.moveCenter(room.center());
    if (alignment.testFlag(Qt::AlignLeft))
        plate.moveLeft(room.left());
    if (alignment.testFlag(Qt::AlignRight))
        plate.moveRight(room.right());
    if (alignment.testFlag(Qt::AlignTop))
        plate.moveTop(room.top());
    if (alignment.testFlag(Qt::AlignBottom))
        plate.moveBottom(room.bottom());

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(isAccented ? accentInk : QColor(0, 0, 0, 170));
    painter.drawRoundedRect(plate, 5 * unit, 5 * unit);
    painter.setFont(font);
    painter.setPen(isAccented ? sheetColor : brightInk);
    painter.drawText(plate, Qt::AlignCenter | Qt::TextSingleLine, shown);
    painter.restore();
}

} // namespace glint
