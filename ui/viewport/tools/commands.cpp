#include "ui/viewport/tools/commands.h"

#include "ui/theme/theme.h"
#include "ui/viewport/auto_time.h"
#include "ui/viewport/tools/camera_menu.h"
#include "ui/viewport/tools/captions.h"
#include "ui/viewport/tools/navigation.h"
#include "ui/viewport/viewport.h"
#include "ui/workbench/workbench.h"

#include <QActionGroup>
#include <QComboBox>
#include <QMenu>
#include <QToolBar>

namespace glint {
namespace {

struct Command
{
    QString name;
    QString text;
    QKeySequence shortcut;
    QString icon; ///< With one, the command is on the tool bar too.
    QString tip;
};

QAction *addCommand(Workbench &workbench, const Command &command, const std::function<void()> &run)
{
    QAction *action =
        workbench.addCommand(Workbench::Menu::View, command.name, command.text, command.shortcut, run);
    action->setStatusTip(command.tip);
    if (!command.icon.isEmpty()) {
        action->setIcon(icon(command.icon));
        action->setIconVisibleInMenu(false); // it would hide the tick
        action->setToolTip(
            QString("%1 (%2)\n%3")
                .arg(action->iconText(), command.shortcut.toString(QKeySequence::NativeText), command.tip));
        workbench.toolBar().addAction(action);
    }
    return action;
}

template<class Option>
void setOption(Viewport &viewport, Option ViewOptions::*option, Option value)
{
    ViewOptions options = viewport.options();
    options.*option = value;
    viewport.setOptions(options);
}

/// Ticks the action while the option has that value, whoever sets it.
template<class Option>
void tickWhile(QAction *action, Viewport &viewport, Option ViewOptions::*option, Option value)
{
    const auto tick = [=, &viewport] { action->setChecked(viewport.options().*option == value); };
    action->setCheckable(true);
    QObject::connect(&viewport, &Viewport::optionsChanged, action, tick);
    tick();
}

void addSwitch(Workbench &workbench, bool ViewOptions::*option, const Command &command)
{
    Viewport &viewport = workbench.viewport();
    const auto toggle = [=, &viewport] { setOption(viewport, option, !(viewport.options().*option)); };
    tickWhile(addCommand(workbench, command, toggle), viewport, option, true);
}

/// One command for each of an enum's values, in their order.
template<class Option>
QList<QAction *> addChoices(Workbench &workbench, Option ViewOptions::*option, const QList<Command> &commands)
{
    Viewport &viewport = workbench.viewport();
    auto *group = new QActionGroup(&viewport);
    for (const Command &command : commands) {
        const auto value = Option(group->actions().size());
        QAction *action = addCommand(workbench, command, [=, &viewport] { setOption(viewport, option, value); });
        tickWhile(group->addAction(action), viewport, option, value);
    }
    return group->actions();
}

void addViewModes(Workbench &workbench)
{
    const QList<std::pair<QString, QString>> modes{
        {"viewShaded", Viewport::tr("The finished picture.")},
        {"viewDiffuse", Viewport::tr("The lights' soft shading, without highlights or ambient light.")},
        {"viewSpecular", Viewport::tr("Only the highlights.")},
        {"viewNormals", Viewport::tr("Which way the surface faces, as a colour.")},
        {"viewUvs", Viewport::tr("Texture coordinates, as red and green.")},
        {"viewAttenuation", Viewport::tr("How much light arrives: white is all of it.")},
        {"viewFog", Viewport::tr("How much shows through the fog: white is all of it.")},
        {"viewWireframe", Viewport::tr("The triangles.")},
        {"viewAlbedo", Viewport::tr("The surface's own colour, with no light on it.")},
        {"viewRoughness", Viewport::tr("White is rough, black is polished.")},
        {"viewMetallic", Viewport::tr("White is bare metal.")},
        {"viewOcclusion", Viewport::tr("Black where ambient and sky light cannot reach.")},
        {"viewEmission", Viewport::tr("The surface's own glow.")}};
    auto *box = new QComboBox;
    box->setObjectName("viewMode");
    box->setAccessibleName(Viewport::tr("View"));
    box->setToolTip(Viewport::tr("What the viewport shows of each surface"));
    box->setMaxVisibleItems(int(modes.size()));
    box->setFocusPolicy(Qt::TabFocus);
    QList<Command> commands;
    for (const auto &[name, tip] : modes) {
        const int index = box->count();
        box->addItem(Captions::nameOf(ViewMode(index)));
        box->setItemData(index, tip, Qt::ToolTipRole);
        const QKeySequence keys =
            ViewMode(index) <= ViewMode::Wireframe ? Qt::ALT | Qt::Key(Qt::Key_1 + index) : QKeySequence();
        commands.append({name, box->itemText(index), keys, {}, tip});
    }
    QMenu &viewMenu = workbench.menu(Workbench::Menu::View);
    QMenu *modeMenu = viewMenu.addMenu(Viewport::tr("S&how"));
    for (QAction *action : addChoices(workbench, &ViewOptions::mode, commands)) {
        viewMenu.removeAction(action);
        modeMenu->addAction(action);
    }

    Viewport &viewport = workbench.viewport();
    QObject::connect(box, &QComboBox::currentIndexChanged, &viewport,
                     [&viewport](int index) { setOption(viewport, &ViewOptions::mode, ViewMode(index)); });
    QObject::connect(&viewport, &Viewport::optionsChanged, box,
                     [=, &viewport] { box->setCurrentIndex(int(viewport.options().mode)); });
    workbench.toolBar().addWidget(box);
}

void addPointerModes(Workbench &workbench)
{
    addChoices(workbench, &ViewOptions::pointer,
               {{"selectTool", Viewport::tr("Se&lect"), Qt::Key_V, "mouse-pointer-2",
                 Viewport::tr("Click a mesh or a light. Lights can be dragged; meshes stay put.")},
                {"moveTool", Viewport::tr("&Move"), Qt::Key_G, "move",
                 Viewport::tr("Drag the arrows to move what is selected.")},
                {"rotateTool", Viewport::tr("&Rotate"), Qt::Key_R, "rotate-3d",
                 Viewport::tr("Drag the rings to turn what is selected.")},
                {"highlightTool", Viewport::tr("Pla&ce the Highlight"), Qt::Key_P, "crosshair",
                 Viewport::tr("Click a surface, and the light moves to put its highlight there.")}});
}

void addFraming(Workbench &workbench, Navigation &navigation)
{
    addCommand(workbench,
               {"frameSelection", Viewport::tr("&Frame Selection"), Qt::Key_F, "focus",
                Viewport::tr("Fills the picture with what is selected, or with everything.")},
               [&navigation] { navigation.frameSelection(); });
    QObject::connect(&workbench, &Workbench::framingAsked, &navigation, &Navigation::frameSelection);
    addCommand(workbench, {"frameAll", Viewport::tr("Frame &All"), Qt::SHIFT | Qt::Key_F},
               [&navigation] { navigation.frameAll(); });
}

void addMotions(Workbench &workbench)
{
    addSwitch(workbench, &ViewOptions::spinsTurntable,
              {"turntable", Viewport::tr("&Turntable"), Qt::Key_T, "rotate-cw",
               Viewport::tr("Spins the meshes under the lights. The scene is not changed.")});
    addSwitch(workbench, &ViewOptions::orbitsLights,
              {"lightOrbit", Viewport::tr("Light &Orbit"), Qt::SHIFT | Qt::Key_T, "orbit",
               Viewport::tr("Sends the lights round the meshes. The scene is not changed.")});
    addSwitch(workbench, &ViewOptions::runsTime,
              {"runTime",
               Viewport::tr("A&nimate Effects"),
               {},
               {},
               Viewport::tr("Runs the clock that effects read as _Time.")});
    runTimeWhileAnimated(workbench.viewport());
}

} // namespace

void installViewportCommands(Workbench &workbench, Navigation &navigation)
{
    const auto separate = [&] {
        workbench.menu(Workbench::Menu::View).addSeparator();
        workbench.toolBar().addSeparator();
    };
    addPointerModes(workbench);
    separate();
    addFraming(workbench, navigation);
    addCameraMenu(workbench);
    addMotions(workbench);
    separate();
    addViewModes(workbench);
    addSwitch(workbench, &ViewOptions::solosLight,
              {"soloLight", Viewport::tr("Solo L&ight"), Qt::Key_Slash, "lightbulb",
               Viewport::tr("Shows what the selected light does alone.")});
    addSwitch(workbench, &ViewOptions::showsGizmos,
              {"showGizmos",
               Viewport::tr("&Gizmos"),
               Qt::Key_H,
               {},
               Viewport::tr("Light icons, handles and the selection mark.")});
    addSwitch(workbench, &ViewOptions::refines,
              {"refine",
               Viewport::tr("R&efine at Rest"),
               {},
               {},
               Viewport::tr("Smooths edges, highlights and shadows while nothing moves.")});
    addSwitch(workbench, &ViewOptions::showsStatistics,
              {"showStatistics",
               Viewport::tr("Statistic&s"),
               Qt::Key_F3,
               {},
               Viewport::tr("What the last frame cost.")});
    separate();
}

} // namespace glint
