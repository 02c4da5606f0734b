#include "render/sheet.h"

#include "core/assets/assets.h"
#include "core/compare/line_up.h"
#include "core/compare/picture_difference.h"
#include "core/compare/snapshots.h"
#include "render/sheet_labels.h"

#include <QPainter>

#include <algorithm>

namespace glint {
namespace {

struct Plan
{
    Cells cells;
    bool endsInDifference = false;
    LabelStyle style;
    QString title;
    QString note;
    QRect heading;
    Grid grid;
    QSize size;
};

void checkSize(QSize size)
{
    if (size.isEmpty())
        reject({}, "a cell must be at least one pixel wide and high");
    if (std::max(size.width(), size.height()) > maxPictureSide) {
        reject({}, QString("the sheet would be %1x%2 pixels, and no side may pass %3: use smaller cells, or fewer")
                       .arg(size.width())
                       .arg(size.height())
                       .arg(maxPictureSide));
    }
}

void addDifferenceCell(Plan &plan)
{
    plan.endsInDifference = true;
    plan.cells.list.resize(3);
    plan.cells.across.labels.resize(2);
    plan.cells.across.labels.append({QString("Difference ×%1").arg(defaultGain)});
}

void addHeading(Plan &plan, const Scene &scene)
{
    plan.title = plan.cells.title();
    if (const Decision *decision = shownDecision(scene))
        plan.note = decision->note.simplified();
}

Plan planSheet(const Scene &scene, Cells cells, const SheetOptions &options)
{
    checkSize(options.cell.size);
    Plan plan{.cells = std::move(cells)};
    const Comparison &comparison = scene.comparison;
    if (comparison.mode == CompareMode::Snapshots && comparison.layout == SnapshotLayout::Difference
        && plan.cells.list.size() >= 2)
        addDifferenceCell(plan);

    const int count = int(plan.cells.list.size());
    int columns = options.columns > 0 ? std::min(options.columns, count) : count;
    if (plan.cells.isTable())
        columns = int(plan.cells.across.labels.size());

    Spacing spacing;
    int margin = 0;
    int headingHeight = 0;
    if (!options.isBare) {
        const int side = std::min(options.cell.size.width(), options.cell.size.height());
        plan.style = {.unit = std::max(side / 240.0, 1.0), .chosen = comparison.chosen};
        addHeading(plan, scene);
        spacing = labelSpacing(plan.cells, plan.style);
        margin = qRound(12 * plan.style.unit);
        const bool hasHeading = !plan.title.isEmpty() || !plan.note.isEmpty() || plan.endsInDifference;
        headingHeight = hasHeading ? qRound(30 * plan.style.unit) : 0;
    }
    const QRect area(QPoint(margin, margin + headingHeight), gridSize(count, columns, options.cell.size, spacing));
    plan.heading = QRect(margin, margin / 2, area.width(), headingHeight);
    plan.grid = fillGrid(area, count, columns, spacing);
    plan.size = area.size() + QSize(2 * margin, 2 * margin + headingHeight);
    checkSize(plan.size);
    return plan;
}

/// QImage answers a failed allocation with a null image, which a painter passes over.
QImage allocated(QImage image)
{
    if (image.isNull())
        reject({}, "there is not enough memory for a sheet of this size");
    return image;
}

QImage cellPicture(Offscreen &offscreen, Assets &assets, const Cell &cell, const SheetOptions &options,
                   FrameStats *cost)
{
    if (!cell.picture.isEmpty())
        return allocated(placedPicture(require(assets.image({cell.picture})), cell.lineUp, options.cell.size));
    QImage picture = require(renderPicture(offscreen, cell.scene, options.cell));
    if (cost)
        addCost(*cost, offscreen.stats());
    return picture;
}

QImage drawSheet(Offscreen &offscreen, Assets &assets, const Scene &scene, const SheetOptions &options,
                 FrameStats *cost)
{
    Plan plan = planSheet(scene, require(makeCells(scene, assets)), options);
    const bool isClear = options.cell.isTransparent;
    QImage sheet = allocated(QImage(plan.size, isClear ? QImage::Format_RGBA8888 : QImage::Format_RGBX8888));
    sheet.fill(sheetColor);
    QPainter painter(&sheet);
    const QList<QRect> &places = plan.grid.cells;
    // The labels keep their ground in a transparent sheet, so that they can be read on any page.
    painter.setCompositionMode(isClear ? QPainter::CompositionMode_Source : QPainter::CompositionMode_SourceOver);
    if (isClear && options.isBare)
        painter.fillRect(sheet.rect(), Qt::transparent);
    for (qsizetype i = 0; i < places.size() - plan.endsInDifference; ++i) {
        painter.fillRect(places[i], Qt::black);
        painter.drawImage(places[i].topLeft(), cellPicture(offscreen, assets, plan.cells.list[i], options, cost));
    }
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
    if (plan.endsInDifference) {
        const PictureDifference difference =
            differenceOf(allocated(sheet.copy(places[0])), allocated(sheet.copy(places[1])), defaultGain);
        painter.drawImage(places[2].topLeft(), difference.picture);
        plan.title = difference.text();
    }
    if (!options.isBare) {
        paintHeading(painter, plan.heading, plan.title, plan.note, plan.style);
        paintLabels(painter, plan.cells, plan.grid, plan.style);
    }
    painter.end();
    return sheet;
}

} // namespace

Result<QSize> sheetSize(const Scene &scene, const SheetOptions &options)
{
    return attempt([&] { return planSheet(scene, require(makeCells(scene)), options).size; });
}

Result<QImage> renderSheet(Offscreen &offscreen, Assets &assets, const Scene &scene, const SheetOptions &options,
                           FrameStats *cost)
{
    return attempt([&] { return drawSheet(offscreen, assets, scene, options, cost); });
}

} // namespace glint
