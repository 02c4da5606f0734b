#include "ui/compare/panels/probe_panel.h"

#include "core/compare/line_up.h"
#include "core/scene/unity_link.h"
#include "ui/compare/bars/buttons.h"
#include "ui/compare/panels/probe.h"
#include "ui/theme/theme.h"
#include "ui/viewport/tools/strokes.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/color_format.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QTreeWidget>

namespace glint {
namespace {

QString figure(double number)
{
    return QString::number(std::abs(number) < 5e-4 ? 0 : number, 'f', 3);
}

QString figures(const glm::dvec3 &light)
{
    return QString("%1  %2  %3").arg(figure(light.r), figure(light.g), figure(light.b));
}

QLabel *makeFigure(const QString &name)
{
    auto *label = new QLabel;
    label->setObjectName(name);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

} // namespace

ProbePanel::ProbePanel(Studio &studio, const CellsTool &cells, QAction *probing)
    : LazyPanel(studio), m_cells(cells), m_hint(makeHint()), m_summary(new QWidget), m_swatch(new QLabel),
      m_color(makeFigure("probeColor")), m_total(makeFigure("probeTotal")), m_fog(makeFigure("probeFog")),
      m_table(makeTable("probeLights", {tr("Light"), tr("Diffuse"), tr("Specular"), tr("Attenuation")}))
{
    m_hint->setObjectName("probeHint");
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->headerItem()->setToolTip(1,
                                      tr("Red, green and blue light, with the surface's colour and before fog"));
    m_table->headerItem()->setToolTip(3, tr("The share of the light that arrives: falloff times a spot's cone"));
    m_total->setToolTip(tr("The light that reaches the eye. Above 1, the picture clips it."));

    auto *color = new QHBoxLayout;
    color->addWidget(m_swatch);
    color->addWidget(m_color, 1);
    auto *form = new QFormLayout(m_summary);
    form->setContentsMargins(4, 0, 0, 0);
    form->addRow(makeHint(tr("Fog")), m_fog);
    form->addRow(makeHint(tr("Light")), m_total);
    form->addRow(makeHint(tr("Colour")), color);

    auto *side = new QWidget;
    side->setFixedWidth(260);
    auto *top = new QHBoxLayout;
    top->addWidget(buttonFor(probing, Qt::ToolButtonTextBesideIcon), 0, Qt::AlignTop);
    top->addWidget(m_hint, 1);
    auto *column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addWidget(m_summary);
    column->addStretch();
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(side);
    layout->addWidget(m_table, 1);

    connect(&studio, &Studio::changed, this, &ProbePanel::followProbing);
    studio.viewport().addTool(*this);
}

void ProbePanel::followProbing()
{
    const bool isProbing = studio().viewing().isProbing;
    if (std::exchange(m_wasProbing, isProbing) == isProbing)
        return;
    studio().viewport().setCursor(isProbing ? Qt::CrossCursor : Qt::ArrowCursor);
    if (isProbing)
        studio().workbench().showPanel(this);
}

const Tile *ProbePanel::probedTile() const
{
    const QList<Tile> &tiles = m_cells.board().tiles();
    const auto found = std::ranges::find(tiles, m_cell, &Tile::cell);
    return m_point ? (found == tiles.end() ? &tiles.first() : &*found) : nullptr;
}

void ProbePanel::paint(QPainter &painter)
{
    const Tile *probed = isVisible() ? probedTile() : nullptr;
    for (const Tile &tile : m_cells.board().tiles()) {
        const QPointF at = probed ? tile.fromPicture(*m_point) : QPointF();
        if (!probed || tile.cell != probed->cell || m_cells.board().tileAt(at) != &tile)
            continue;
        QPainterPath cross;
        for (const QPointF arm : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
            cross.moveTo(at + 4 * arm);
            cross.lineTo(at + 11 * arm);
        }
        drawStroke(painter, cross, colors::accent, 1.6);
    }
}

bool ProbePanel::handle(QEvent &event)
{
    const std::optional<QPointF> click = m_clicks.watch(event);
    const bool isProbing = studio().viewing().isProbing;
    if (const auto *key = dynamic_cast<QKeyEvent *>(&event);
        key && key->key() == Qt::Key_Escape && (isProbing || (m_point && isVisible()))) {
        m_point.reset();
        studio().view([](Viewing &viewing) { viewing.isProbing = false; });
        studio().viewport().refreshOverlay();
        invalidate();
        return true;
    }
    if (!isProbing)
        return false;
    if (const Tile *tile = click ? m_cells.board().tileAt(*click) : nullptr) {
        // The middle of a pixel, so that the colour is the one on the screen.
        const double scale = studio().viewport().devicePixelRatioF();
        const QPointF centre(std::floor(click->x() * scale) + 0.5, std::floor(click->y() * scale) + 0.5);
        m_cell = tile->cell;
        m_point = tile->pane.toPicture(centre / scale);
        studio().workbench().showPanel(this);
        studio().viewport().refreshOverlay();
        invalidate();
    }
    // Hovering is taken, so that no handle lights up or changes the cursor.
    const auto *mouse = dynamic_cast<QMouseEvent *>(&event);
    return mouse && event.type() == QEvent::MouseMove && mouse->buttons() == Qt::NoButton;
}

void ProbePanel::display()
{
    const Tile *tile = probedTile();
    if (!tile) {
        displayOutcome(failure({}, studio().viewing().isProbing ? tr("Click a point of the picture.")
                                                                : tr("Switch this on, then click the picture.")));
    } else if (showsFile(tile)) {
        displayOutcome(probePicture(*tile, tile->cell));
    } else {
        if (m_summary->isHidden())
            m_hint->setText(tr("Measuring…"));
        studio().workbench().drawings().replace(
            this,
            [view = studio().viewport().viewOf(tile->pane, 1), point = m_point.value()](Offscreen &offscreen) {
                return probePoint(offscreen, view, point);
            },
            [this](const Result<Probe> &probe) {
                if (probedTile() && !showsFile(probedTile()))
                    displayOutcome(probe);
            });
    }
}

bool ProbePanel::showsFile(const Tile *tile) const
{
    return tile && !studio().cells().list.value(tile->cell).picture.isEmpty();
}

void ProbePanel::displayOutcome(const Result<Probe> &probe)
{
    m_table->clear();
    const Tile *tile = probedTile();
    const bool isFile = showsFile(tile);
    m_summary->setVisible(probe.has_value());
    if (probe)
        displayProbe(*probe, *tile);
    else
        m_hint->setText(probe.error().text());
    if (probe && isFile)
        m_hint->setText(tr("The picture %1").arg(studio().cells().caption(tile->cell)));
    if (tile && !isFile)
        listPictures(*tile);
}

Result<Probe> ProbePanel::probePicture(const Tile &tile, int cell) const
{
    const QImage picture = m_cells.board().pictureOf(cell);
    const QRectF place = placeOf(picture.size(), studio().cells().list[cell].lineUp, tile.pane.aspect());
    const QPointF inPlace = m_point.value() - place.topLeft();
    if (picture.isNull() || !place.contains(*m_point))
        return failure({}, tr("The picture does not reach this point."));
    const QColor color =
        picture.pixelColor(std::min(int(inPlace.x() / place.width() * picture.width()), picture.width() - 1),
                           std::min(int(inPlace.y() / place.height() * picture.height()), picture.height() - 1));
    const Color shown(color.redF(), color.greenF(), color.blueF(), 1);
    return Probe{.total = workingColor(shown, tile.pane.scene.colorSpace), .color = shown};
}

void ProbePanel::listPictures(const Tile &tile)
{
    const Cells &cells = studio().cells();
    for (int cell = 0; cell < cells.list.size(); ++cell) {
        if (cells.list[cell].picture.isEmpty())
            continue;
        if (const Result<Probe> probe = probePicture(tile, cell)) {
            auto *row =
                new QTreeWidgetItem(m_table, {tr("In %1").arg(cells.caption(cell)), hexText(probe->color)});
            row->setIcon(1, swatchIcon(toQColor(probe->color)));
        }
    }
}

void ProbePanel::displayProbe(const Probe &probe, const Tile &tile)
{
    const Cells &cells = studio().cells();
    const QString what = probe.isOnSurface ? tr("A surface") : tr("The background");
    const bool hasCode =
        probe.isOnSurface && std::ranges::any_of(tile.pane.scene.materials, runsCode, &Material::look);
    m_hint->setText((cells.isSingle() ? what : tr("%1 in cell %2").arg(what, cells.caption(tile.cell)))
                    + (hasCode ? tr(". For a Unity shader, the lights' shares are its stand-in's.") : QString()));
    const QColor color(hexText(probe.color));
    m_swatch->setPixmap(swatchIcon(color).pixmap({16, 16}, devicePixelRatioF()));
    m_color->setText(
        QString("%1   %2 %3 %4").arg(color.name()).arg(color.red()).arg(color.green()).arg(color.blue()));
    m_total->setText(figures(probe.total));
    m_fog->setText(probe.visibility == 1 ? tr("None")
                                         : tr("%1% shows through").arg(probe.visibility * 100, 0, 'f', 1));

    const auto showLight = [&](QTreeWidgetItem *row, int column, const glm::dvec3 &light) {
        row->setIcon(column, swatchIcon(toQColor(displayedColor(light, tile.pane.scene.colorSpace))));
        row->setText(column, figures(light));
    };
    for (const Probe::Share &share : probe.shares) {
        auto *row = new QTreeWidgetItem(m_table, {share.light, {}, {}, figure(share.attenuation)});
        showLight(row, 1, share.diffuse);
        showLight(row, 2, share.specular);
    }
    if (probe.isOnSurface)
        showLight(new QTreeWidgetItem(m_table, {tr("Ambient, sky, emission")}), 1, probe.rest);
}

} // namespace glint
