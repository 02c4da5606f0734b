#include "ui/graph/graph_actions.h"

#include "core/graph/edits/wiring.h"
#include "core/graph/shapes.h"
#include "core/graph/tidying.h"
#include "ui/graph/adding.h"
#include "ui/graph/canvas/canvas_view.h"
#include "ui/graph/canvas_tabs.h"
#include "ui/graph/prompts.h"
#include "ui/graph/state/graph_state.h"
#include "ui/graph/state/model_preview.h"
#include "ui/theme/theme.h"
#include "ui/workbench/workbench.h"

#include <QKeyEvent>
#include <QMenu>

namespace glint {

GraphActions::GraphActions(Workbench &workbench, CanvasView &view, QWidget &panel)
    : QObject(&panel), m_workbench(workbench), m_view(view), m_state(view.state()), m_panel(panel),
      m_commands(workbench, view), m_menu(workbench.menu(Workbench::Menu::Edit).addMenu(tr("&Graph")))
{
    m_menu->setToolTipsVisible(true);
    addEditing();
    addArranging();
    view.installEventFilter(this);
    connect(&view, &CanvasView::menuAsked, this, &GraphActions::showMenu);
    connect(&view, &CanvasView::opened, this, [this](const CanvasHit &hit) { m_commands.open(hit); });
    connect(&view, &CanvasView::searchAsked, this,
            [this](QPoint position, const std::optional<graph::LooseEnd> &wire) {
                searchForNode(m_view, position, wire);
            });
}

void GraphActions::add(const QString &name, const QString &text, const QList<QKeySequence> &keys, Needs needs,
                       const QString &tip, const std::function<void()> &run)
{
    // The keys are only shown. As shortcuts they would clash with the window's, and a native menu would take them.
    const QString shownKeys = keys[0].toString(QKeySequence::NativeText);
    auto *made = new QAction(text, this);
    made->setIconText(made->iconText());
    made->setText(text + '\t' + shownKeys);
    made->setObjectName(name);
    made->setToolTip(QString("%1 (%2)").arg(tip, shownKeys));
    for (const QKeySequence &key : keys)
        m_byKey.insert(key, made);
    connect(made, &QAction::triggered, this, [this, needs, run, name] {
        m_workbench.showPanel(&m_panel);
        m_view.setFocus();
        const bool takesFrame = m_state.selectedFrame() && (name == "deleteNodes" || name == "renameGraphNode");
        if (m_state.canvas() && (needs == Needs::Canvas || m_state.current() != graph::none || takesFrame))
            run();
        else if (m_state.canvas())
            emit m_state.refused(tr("Select a node first."));
    });
    m_menu->addAction(made);
}

void GraphActions::addEditing()
{
    using enum Needs;
    add("addNode", tr("&Add a Node…"), {Qt::Key_Space}, Canvas, tr("Search for a node to add"),
        [this] { searchForNode(m_view, m_view.dropPoint(), {}); });
    add("promoteConstant", tr("Make the Constant a &Property"), {Qt::Key_P, Qt::CTRL | Qt::SHIFT | Qt::Key_M},
        Node, tr("Turn the node's first constant into a row of the inspector"),
        [this] { m_commands.makeProperty(); });
    add("showWire", tr("Show on the &Model"), {Qt::Key_M}, Canvas,
        tr("Draw the selected node's value on the model, or stop that"), [this] { m_commands.toggleShownWire(); });
    m_menu->addSeparator();
    add("cutNodes", tr("Cu&t"), {QKeySequence::Cut}, Node, tr("Copy the selected nodes, and delete them"), [this] {
        if (m_commands.copy())
            m_commands.remove();
    });
    add("copyNodes", tr("&Copy"), {QKeySequence::Copy}, Node, tr("Copy the selected nodes"),
        [this] { m_commands.copy(); });
    add("pasteNodes", tr("Pa&ste"), {QKeySequence::Paste}, Canvas,
        tr("Paste nodes, with the properties and functions that they need"), [this] { m_commands.paste(); });
    add("duplicateNodes", tr("&Duplicate"), {Qt::CTRL | Qt::Key_D}, Node, tr("Duplicate the selected nodes"),
        [this] { m_commands.duplicate(); });
    add("deleteNodes", tr("D&elete"), {Qt::Key_Delete, Qt::Key_Backspace}, Node, tr("Delete the selected nodes"),
        [this] { m_commands.remove(); });
    add("selectNodes", tr("Select A&ll"), {QKeySequence::SelectAll}, Canvas, tr("Select every node"),
        [this] { m_state.select(graph::allOf(m_state.canvas()->nodes)); });
    m_menu->addSeparator();
    add("renameGraphNode", tr("Re&name…"), {Qt::Key_F2}, Node, tr("Name the node's value in the code"),
        [this] { m_commands.rename(); });
    add("commentOnNode", tr("C&omment…"), {Qt::Key_Slash}, Node, tr("Write a comment above the node and its line"),
        [this] { m_commands.comment(); });
    add("foldNodes", tr("Fold into a F&unction…"), {Qt::CTRL | Qt::Key_G}, Node,
        tr("Make one node of the selected ones"), [this] { m_commands.fold(); });
    add("unfoldNode", tr("Un&fold the Function"), {Qt::CTRL | Qt::SHIFT | Qt::Key_G}, Node,
        tr("Put a function's own nodes in its place"), [this] { m_commands.unfold(); });
    m_menu->addSeparator();
}

void GraphActions::addArranging()
{
    using enum Needs;
    add("addFrame", tr("Add a Comment F&rame…"), {Qt::Key_C}, Canvas,
        tr("Put a frame with a title around the selected nodes"), [this] { m_commands.addFrame(); });
    add("tidyNodes", tr("T&idy Up"), {Qt::Key_T}, Canvas,
        tr("Arrange the selected nodes, or all, from left to right"), [this] { m_commands.tidy(); });
    add("togglePictures", tr("&Hide or Show Pictures"), {Qt::Key_H}, Canvas,
        tr("Fold away the pictures of the selected nodes, or of all"), [this] { m_commands.togglePictures(); });
    add("frameNodes", tr("Fit in the &View"), {Qt::Key_F}, Canvas,
        tr("Bring the selected nodes, or all, into view"), [this] { m_view.frame(); });
}

std::function<void()> GraphActions::workOf(const QKeyEvent &key)
{
    static const QHash<int, QPoint> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const Qt::KeyboardModifiers modifiers = key.modifiers() & ~Qt::KeypadModifier;
    const int code = key.key();
    const bool mayNeedShift = code == Qt::Key_Slash;
    if (QAction *one = m_byKey.value(
            QKeyCombination(mayNeedShift ? modifiers & ~Qt::ShiftModifier : modifiers, Qt::Key(code))))
        return [one] { one->trigger(); };
    const graph::NodeId current = m_state.current();
    if (arrows.contains(code))
        return [=, this] {
            modifiers &Qt::ControlModifier ? m_commands.nudge(20 * arrows[code])
                                           : m_commands.walk(arrows[code], modifiers & Qt::ShiftModifier);
        };
    if (modifiers & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return {};
    if (code == Qt::Key_Plus || code == Qt::Key_Equal || code == Qt::Key_Minus)
        return [=, this] { m_view.zoomAt(m_view.rect().center(), code == Qt::Key_Minus ? 0.8 : 1.25); };
    if (code == Qt::Key_PageUp || code == Qt::Key_PageDown)
        return [=, this] { m_panel.findChild<CanvasTabs *>()->turn(code == Qt::Key_PageUp ? -1 : 1); };
    if (code >= Qt::Key_A && code <= Qt::Key_Z) // the viewport's letters would act out of sight
        return [] {};
    if (code == Qt::Key_Home)
        return [this] { m_view.frameAll(); };
    if (code == Qt::Key_Escape && m_view.preview().shownWire())
        return [this] { m_commands.toggleShownWire(m_view.preview().shownWire()); };
    if (code == Qt::Key_Menu || (code == Qt::Key_F10 && modifiers == Qt::ShiftModifier))
        return [=, this] {
            showMenu({current == graph::none ? CanvasHit::Kind::Nothing : CanvasHit::Kind::Node, {current}},
                     current == graph::none
                         ? m_view.rect().center()
                         : m_view.toWidget(graph::boxOf(m_state.canvas()->nodes[current]).center()));
        };
    if (const graph::Function &shown = m_state.canvas()->function;
        code == Qt::Key_Escape && current == graph::none && (shown.isBranch() || !shown.hook))
        return [this] { m_state.goBack(); };
    if (current == graph::none)
        return {};
    const graph::Node &node = m_state.canvas()->nodes[current];
    if (code == Qt::Key_Escape)
        return [this] { m_state.select({}); };
    if (code == Qt::Key_Return || code == Qt::Key_Enter)
        return [=, this] { m_commands.open({CanvasHit::Kind::Node, {current}}); };
    if (code == Qt::Key_0 && !node.outputs.isEmpty())
        return [=, this] { searchForOtherEnd(m_view, {{current}}); };
    if (const graph::Port input{current, code - Qt::Key_1};
        code >= Qt::Key_1 && code <= Qt::Key_9 && input.index < node.inputs.size())
        return [=, this] {
            m_state.canvas()->input(input).isOwnValue ? editConstant(m_view, input)
                                                      : searchForOtherEnd(m_view, {input, true});
        };
    return {};
}

bool GraphActions::eventFilter(QObject *, QEvent *event)
{
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    const std::function<void()> work =
        isKey && m_state.canvas() && !m_view.isDragging() ? workOf(*static_cast<QKeyEvent *>(event)) : nullptr;
    if (!work)
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        m_view.showKeys();
        work();
    }
    return true;
}

void GraphActions::addNodeEntries(QMenu &menu, graph::NodeId id)
{
    const graph::Node &node = m_state.canvas()->nodes[id];
    for (graph::Port port{id}; port.index < node.inputs.size(); ++port.index) {
        if (const graph::Input &input = node.inputs[port.index]; !input.constant.isEmpty())
            menu.addAction(input.label.isEmpty() ? tr("Make It a Property")
                                                 : tr("Make “%1” a Property").arg(plainMenuText(input.label)),
                           this, [this, port] { m_commands.makeProperty(port); });
    }
    if (!node.property.isEmpty()) {
        emit m_workbench.rowMenuOpening(&menu, {Setting::Group::Property, m_state.material()->id, node.property});
        menu.addAction(tr("Change the Property…"), this, [this, id] { m_commands.editProperty(id); });
        menu.addAction(tr("Delete the Property"), this, [this, id] { m_commands.removeProperty(id); });
    }
    if (!node.function.isEmpty())
        menu.addAction(tr("Look Inside"), this, [this, id] { m_commands.open({CanvasHit::Kind::Node, {id}}); });
    for (const graph::Function *branch : m_commands.branchesOf(id))
        menu.addAction(tr("Look Inside “%1”").arg(plainMenuText(branch->condition.left(40))), this,
                       [this, branch] { m_state.show(*branch); });
    if (node.kind == graph::Node::Kind::Code)
        menu.addAction(tr("Edit the Code"), this, [this, id] { m_commands.showCode(id); });
    if (id == m_state.canvas()->output())
        return;
    menu.addSeparator();
    for (const char *name :
         {"showWire", "renameGraphNode", "commentOnNode", node.function.isEmpty() ? "" : "unfoldNode", "foldNodes",
          "addFrame", "togglePictures", "", "cutNodes", "copyNodes", "duplicateNodes", "deleteNodes"})
        *name ? menu.addAction(action(name)) : void(menu.addSeparator());
}

void GraphActions::showMenu(const CanvasHit &hit, QPoint point)
{
    using enum CanvasHit::Kind;
    const graph::Canvas &canvas = *m_state.canvas();
    auto *menu = new QMenu(&m_view);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (hit.isOnNode())
        m_state.select(m_state.selection().contains(hit.port.node) ? m_state.selection()
                                                                   : graph::Nodes{hit.port.node},
                       hit.port.node);
    if (hit.kind == Value) {
        menu->addAction(tr("Make It a Property"), this, [this, hit] { m_commands.makeProperty(hit.port); });
        menu->addAction(tr("Change It…"), this, [this, hit] { editConstant(m_view, hit.port); });
    } else if ((hit.kind == Wire || hit.kind == Dot || hit.kind == Input) && canvas.input(hit.port).source) {
        menu->addAction(tr("Show on the Model"), this,
                        [this, source = canvas.input(hit.port).source] { m_commands.toggleShownWire(source); });
        if (hit.kind != Input)
            menu->addAction(hit.kind == Dot ? tr("Remove the Dot") : tr("Reroute"), this,
                            [this, hit, at = m_view.toCanvas(point).toPoint()] {
                                hit.kind == Dot ? m_commands.removeDot(hit) : m_commands.addDot(hit, at);
                            });
        menu->addAction(tr("Remove the Wire"), this, [this, hit] {
            m_state.apply(tr("Remove a Wire"), graph::unlink(*m_state.canvas(), hit.port));
        });
    } else if (hit.kind == Output) {
        menu->addAction(tr("Show on the Model"), this, [this, hit] { m_commands.toggleShownWire(hit.port); });
    } else if (hit.isOnNode()) {
        addNodeEntries(*menu, hit.port.node);
    } else if (hit.kind != Nothing) {
        m_state.selectFrame(hit.index);
        menu->addActions({action("renameGraphNode"), action("deleteNodes")});
    }
    if (menu->isEmpty()) {
        menu->addAction(tr("Add a Node…"), Qt::Key_Space, this,
                        [this, at = m_view.toCanvas(point).toPoint()] { searchForNode(m_view, at, {}); });
        for (const char *name : {"pasteNodes", "addFrame", "tidyNodes", "togglePictures", "frameNodes"})
            menu->addAction(action(name));
    }
    closeWithCanvas(*menu, m_view);
    menu->popup(m_view.mapToGlobal(point));
}

} // namespace glint
