#include "ui/compare/bars/commands.h"

#include "core/compare/exponent.h"
#include "ui/compare/share/render_dialog.h"
#include "ui/compare/share/view_picture.h"
#include "ui/document/document.h"
#include "ui/document/gloss_word.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/workbench/workbench.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace glint {
namespace {

struct Command
{
    QString name;
    QString text;
    QString buttonText; ///< If it is shorter.
    QString shortcut;
    QString iconName;
    QString toolTip;
    std::function<void()> run;
    std::function<bool()> isChecked;
    std::function<bool()> isEnabled;
};

QAction *add(Studio &studio, const Command &command)
{
    const QKeySequence shortcut(command.shortcut);
    QAction *action =
        studio.workbench().addCommand(Workbench::Menu::Compare, command.name, command.text, shortcut, command.run);
    action->setIconText(command.buttonText);
    if (!command.iconName.isEmpty())
        action->setIcon(icon(command.iconName));
    const QString keys = shortcut.toString(QKeySequence::NativeText);
    if (!command.toolTip.isEmpty())
        action->setToolTip(keys.isEmpty() ? command.toolTip : QString("%1 (%2)").arg(command.toolTip, keys));
    action->setCheckable(bool(command.isChecked));
    const auto display = [=] {
        action->setChecked(command.isChecked && command.isChecked());
        action->setEnabled(!command.isEnabled || command.isEnabled());
    };
    QObject::connect(&studio, &Studio::changed, action, display);
    QObject::connect(action, &QAction::triggered, action, display);
    display();
    return action;
}

QString tr(const char *text)
{
    return Studio::tr(text);
}

void separate(Studio &studio)
{
    studio.workbench().menu(Workbench::Menu::Compare).addSeparator();
}

std::function<void()> toggling(Studio &studio, bool Viewing::*flag)
{
    return [&studio, flag] { studio.view([&](Viewing &viewing) { viewing.*flag = !(viewing.*flag); }); };
}

void addToToolBar(Studio &studio, QAction *action)
{
    QToolBar &bar = studio.workbench().toolBar();
    bar.addAction(action);
    qobject_cast<QToolButton *>(bar.widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

/// The command is named after what the material has.
void addLadder(Studio &studio)
{
    QAction *ladder =
        add(studio, {.name = "exponentLadder",
                     .text = tr("Exponent &Ladder"),
                     .shortcut = "Ctrl+L",
                     .iconName = "chart-no-axes-column-increasing",
                     .toolTip = tr("The material with five sizes of highlight. Click one to adopt it"),
                     .run = [&studio] { studio.showLadder(); }});
    QObject::connect(&studio, &Studio::changed, ladder, [&studio, ladder] {
        const Material *material = studio.scene().material(studio.document().selection().material);
        const std::optional word = material ? ladderWord(material->look, preferredGlossWord()) : std::nullopt;
        ladder->setText(!word                          ? tr("Exponent &Ladder")
                        : word == GlossWord::Roughness ? tr("Roughness &Ladder")
                                                       : tr("Smoothness &Ladder"));
    });
    addToToolBar(studio, ladder);
}

void addModes(Studio &studio)
{
    const auto addMode = [&](CompareMode mode, Command command) {
        command.run = [&studio, mode] { studio.setMode(mode); };
        command.isChecked = [&studio, mode] { return studio.comparison().mode == mode; };
        addToToolBar(studio, add(studio, command));
    };
    studio.workbench().toolBar().addSeparator();
    addMode(CompareMode::Single, {.name = "compareSingle",
                                  .text = tr("&Single"),
                                  .shortcut = "Ctrl+1",
                                  .iconName = "square",
                                  .toolTip = tr("One picture")});
    addMode(CompareMode::Sweep,
            {.name = "compareSweep",
             .text = tr("S&weep"),
             .shortcut = "Ctrl+2",
             .iconName = "layout-grid",
             .toolTip = tr("One value after another, side by side. Right-click any row to sweep it")});
    addMode(CompareMode::Snapshots, {.name = "compareSnapshots",
                                     .text = tr("&A/B"),
                                     .shortcut = "Ctrl+3",
                                     .iconName = "columns-2",
                                     .toolTip = tr("The live look against pinned ones, or a picture")});
    separate(studio);
    addLadder(studio);
}

void addChoosing(Studio &studio, CompareCommands &commands)
{
    const auto addStep = [&](int step, Command command) {
        command.run = [&studio, step] {
            const int count = int(studio.cells().list.size());
            studio.choose((std::max(studio.chosen(), step < 0 ? 0 : -1) + step + count) % count);
        };
        command.isEnabled = [&studio] { return !studio.cells().isSingle(); };
        add(studio, command);
    };
    addStep(1, {.name = "chooseNext", .text = tr("Choose &Next Cell"), .shortcut = "]"});
    addStep(-1, {.name = "choosePrevious", .text = tr("Choose Pre&vious Cell"), .shortcut = "["});
    const auto canRefine = [&studio] {
        return studio.comparison().mode == CompareMode::Sweep && studio.chosen() >= 0;
    };
    commands.refine = add(studio, {.name = "refineSweep",
                                   .text = tr("&Refine Around the Choice"),
                                   .buttonText = tr("Refine"),
                                   .shortcut = "Shift+R",
                                   .iconName = "fold-horizontal",
                                   .toolTip = tr("Sweep between the chosen cell's neighbours"),
                                   .run = [&studio] { studio.refineAround(studio.chosen()); },
                                   .isEnabled = canRefine});
}

void flip(Studio &studio)
{
    const SnapshotLayout layout = studio.comparison().layout;
    if (layout != SnapshotLayout::Wipe)
        studio.setLayout(SnapshotLayout::Flip);
    studio.view([](Viewing &viewing) { viewing.isFlipped = !viewing.isFlipped; });
}

void addSnapshots(Studio &studio, CompareCommands &commands)
{
    commands.pin = add(studio, {.name = "pinSnapshot",
                                .text = tr("P&in Snapshot"),
                                .buttonText = tr("Pin"),
                                .shortcut = "Ctrl+P",
                                .iconName = "pin",
                                .toolTip = tr("Keep the look as it is now, to compare with later"),
                                .run = [&studio] { studio.pin(); }});
    commands.picture =
        add(studio, {.name = "comparePicture",
                     .text = tr("Compare with a Pi&cture…"),
                     .iconName = "image",
                     .toolTip = tr("Compare with a picture file, such as a screenshot from the game"),
                     .run = [&studio] { studio.askForPicture(); }});
    commands.match =
        add(studio,
            {.name = "showMatch",
             .text = tr("&Match a Reference…"),
             .shortcut = "Ctrl+M",
             .iconName = "sparkles",
             .toolTip =
                 tr("Let Glint find the values that look most like a picture, a snapshot or another material")});
    commands.flip =
        add(studio, {.name = "flipSnapshots",
                     .text = tr("&Flip A and B"),
                     .shortcut = "X",
                     .iconName = "arrow-left-right",
                     .toolTip = tr("Flip between A and B"),
                     .run = [&studio] { flip(studio); },
                     .isEnabled = [&studio] { return studio.comparison().mode == CompareMode::Snapshots; }});
}

void addInspecting(Studio &studio, CompareCommands &commands)
{
    const auto toggleLoupe = [](Viewing &viewing) {
        viewing.loupe = viewing.loupe ? std::nullopt : std::optional(Loupe());
    };
    commands.loupe = add(studio, {.name = "loupe",
                                  .text = tr("Lo&upe"),
                                  .shortcut = "Z",
                                  .iconName = "zoom-in",
                                  .toolTip = tr("Magnify the same spot in every cell. Drag its mark to move it; "
                                                "turn the wheel over a lens to zoom"),
                                  .run = [&studio, toggleLoupe] { studio.view(toggleLoupe); },
                                  .isChecked = [&studio] { return studio.viewing().loupe.has_value(); }});
    commands.probe = add(studio, {.name = "probe",
                                  .text = tr("Pixel Pro&be"),
                                  .buttonText = tr("Probe"),
                                  .shortcut = "B",
                                  .iconName = "pipette",
                                  .toolTip = tr("Click the picture to see what each light adds there"),
                                  .run = toggling(studio, &Viewing::isProbing),
                                  .isChecked = [&studio] { return studio.viewing().isProbing; }});
}

void addPresenting(Studio &studio, CompareCommands &commands)
{
    const auto isPresenting = [&studio] { return studio.viewing().isPresenting; };
    const auto togglePresenting = [](Viewing &viewing) {
        viewing.isPresenting = !viewing.isPresenting;
        viewing.isProbing = false;
    };
    commands.present = add(studio, {.name = "present",
                                    .text = tr("&Present"),
                                    .shortcut = "F5",
                                    .iconName = "presentation",
                                    .toolTip = tr("Show the cells full screen, with letters"),
                                    .run = [&studio, togglePresenting] { studio.view(togglePresenting); },
                                    .isChecked = isPresenting});
    commands.hideValues = add(studio, {.name = "hideValues",
                                       .text = tr("&Hide Values"),
                                       .shortcut = "Shift+H",
                                       .iconName = "eye-off",
                                       .toolTip = tr("Show only letters, so that the eye decides"),
                                       .run = toggling(studio, &Viewing::hidesValues),
                                       .isChecked = [&studio] { return studio.viewing().hidesValues; },
                                       .isEnabled = isPresenting});
    // Whichever of the presenting bar and the Snapshots panel is in use answers this one, for each takes the note.
    commands.keep = add(studio, {.name = "keepDecision",
                                 .text = tr("&Keep Decision"),
                                 .buttonText = tr("Keep"),
                                 .shortcut = "Ctrl+K",
                                 .iconName = "bookmark-check",
                                 .toolTip = tr("Keep the chosen cell in the scene, with its rivals and a note"),
                                 .isEnabled = [&studio] { return studio.chosen() >= 0; }});
}

void addSharing(Studio &studio, CompareCommands &commands)
{
    add(studio, {.name = "copyView",
                 .text = tr("C&opy View"),
                 .shortcut = "Ctrl+Shift+C",
                 .iconName = "copy",
                 .run = [&studio] { copyView(studio); }});
    Workbench &workbench = studio.workbench();
    commands.share = workbench.addCommand(Workbench::Menu::File, "render", tr("Ren&der…"), Qt::Key_F12,
                                          [&studio] { (new RenderDialog(studio))->open(); });
    commands.share->setShortcuts({Qt::Key_F12, Qt::CTRL | Qt::SHIFT | Qt::Key_P});
    commands.share->setIcon(icon("share-2"));
    commands.share->setToolTip(tr("Render a picture, a contact sheet or an animation (F12)"));
    commands.share->setStatusTip(
        tr("Save a screenshot, a contact sheet, a turntable or another animation, at any size."));
}

} // namespace

CompareCommands addCompareCommands(Studio &studio)
{
    CompareCommands commands;
    addModes(studio);
    addChoosing(studio, commands);
    for (const auto addGroup : {addSnapshots, addInspecting, addPresenting, addSharing}) {
        separate(studio);
        addGroup(studio, commands);
    }
    return commands;
}

} // namespace glint
