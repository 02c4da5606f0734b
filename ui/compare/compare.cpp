#include "ui/compare/compare.h"

#include "core/editing/map_names.h"
#include "ui/compare/bars/bar.h"
#include "ui/compare/match/keep_look.h"
#include "ui/compare/match/line_up_tool.h"
#include "ui/compare/match/match_panel.h"
#include "ui/compare/panels/exponent_panel.h"
#include "ui/compare/panels/plots_panel.h"
#include "ui/compare/panels/probe_panel.h"
#include "ui/compare/panels/snapshots_panel.h"
#include "ui/compare/studio/offers.h"
#include "ui/compare/view/loupe_tool.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/workbench/workbench.h"

#include <QMenu>

namespace glint {
namespace {

/// The parts of a value that are worth sweeping by themselves.
QStringList partsOf(const Property &property)
{
    if (property.type == PropertyType::Texture)
        return (property.has("NoScaleOffset") ? QStringList()
                                              : QStringList{"scale", "offset.x", "offset.y", "rotation"})
               + QStringList{"wrap", "filter"};
    if (property.type == PropertyType::Vector)
        return property.has("Uniform") ? QStringList{"x", "y"} : QStringList{"x", "y", "z", "w"};
    return property.type == PropertyType::Vector3 ? QStringList{"x", "y", "z"} : QStringList();
}

void addSweepEntries(Studio &studio, QMenu &menu, const Setting &setting)
{
    const std::optional<Property> property = describe(studio.scene(), setting);
    if (!property)
        return;
    const Comparison &comparison = studio.comparison();
    const bool canGoDown = comparison.mode == CompareMode::Sweep && !comparison.sweeps.isEmpty()
                           && comparison.sweeps.first().key != keyOf(studio.scene(), setting);
    menu.addSeparator();
    menu.addAction(icon("arrow-right"), Studio::tr("Sweep Across"), &studio,
                   [&studio, setting] { studio.sweep(0, setting); })
        ->setObjectName("sweepAcross");
    QAction *down = menu.addAction(icon("arrow-down"), Studio::tr("Sweep Down"), &studio,
                                   [&studio, setting] { studio.sweep(1, setting); });
    down->setObjectName("sweepDown");
    down->setEnabled(canGoDown);

    const QStringList parts = setting.part.isEmpty() ? partsOf(*property) : QStringList();
    QMenu *partMenu = parts.isEmpty() ? nullptr : menu.addMenu(Studio::tr("Sweep a Part"));
    for (int axis = 0; axis < (canGoDown ? 2 : 1); ++axis) {
        for (const QString &part : parts) {
            const Setting narrowed{setting.group, setting.owner, setting.name, part};
            partMenu->addAction(icon(axis == 0 ? "arrow-right" : "arrow-down"),
                                plainMenuText(describe(studio.scene(), narrowed)->label), &studio,
                                [&studio, axis, narrowed] { studio.sweep(axis, narrowed); });
        }
    }
}

} // namespace

PictureTaker installCompare(Workbench &workbench)
{
    Studio &studio = *new Studio(workbench);
    const CompareCommands commands = addCompareCommands(studio);
    const CellsTool &cells = *new CellsTool(studio);
    new LoupeTool(studio, cells);
    new LineUpTool(studio, cells);
    Matcher &matcher = *new Matcher(studio);

    for (const auto makeBar : {makeSweepBar, makeSnapshotBar, makePresentBar})
        workbench.addViewportBar(makeBar(studio, commands));
    workbench.addPanel("plots", Studio::tr("Plots"), new PlotsPanel(studio), {.isTucked = true});
    workbench.addPanel("probePanel", Studio::tr("Probe"), new ProbePanel(studio, cells, commands.probe),
                       {.isTucked = true});
    workbench.addPanel("exponent", Studio::tr("Exponent"), new ExponentPanel(studio), {.isTucked = true});
    workbench.addPanel("snapshots", Studio::tr("Snapshots"), new SnapshotsPanel(studio, commands),
                       {.isTucked = true});
    auto *match = new MatchPanel(studio, matcher, commands);
    workbench.addPanel("match", Studio::tr("Match"), match, {.share = 0.3, .isTucked = true});

    offerToKeepLooks(studio, matcher);
    followEditsWithOffers(studio);
    QObject::connect(&workbench, &Workbench::rowMenuOpening, &studio,
                     [&studio](QMenu *menu, const Setting &setting) { addSweepEntries(studio, *menu, setting); });
    QObject::connect(&workbench, &Workbench::sweepAsked, &studio,
                     [&studio](const Setting &setting) { studio.sweep(0, setting); });
    emit studio.changed();

    return [&studio, match](const QString &file, QPoint inWindow) {
        const auto isUnder = [&](const QWidget &widget) {
            return widget.isVisible() && widget.rect().contains(widget.mapFrom(widget.window(), inWindow));
        };
        // "brick_normal.png" is meant for the material, whatever the viewport shows.
        const bool isForAb = isUnder(studio.viewport()) && studio.comparison().mode == CompareMode::Snapshots
                             && !readMapName(file).purpose;
        if (!isUnder(*match) && !isForAb)
            return false;
        studio.pinPictureFile(file);
        studio.workbench().showPanel(match);
        return true;
    };
}

} // namespace glint
