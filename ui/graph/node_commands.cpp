#include "ui/graph/node_commands.h"

#include "core/authoring/effect_edits.h"
#include "core/base/text.h"
#include "core/editing/number_scale.h"
#include "core/graph/edits/clipboard.h"
#include "core/graph/edits/constants.h"
#include "core/graph/edits/folding.h"
#include "core/graph/edits/wiring.h"
#include "core/graph/shapes.h"
#include "core/graph/tidying.h"
#include "ui/code/code_view.h"
#include "ui/graph/canvas/canvas_view.h"
#include "ui/graph/canvas/drags.h"
#include "ui/graph/prompts.h"
#include "ui/graph/state/graph_state.h"
#include "ui/graph/state/model_preview.h"
#include "ui/workbench/workbench.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace glint {
namespace {

constexpr QLatin1StringView nodesMimeType("application/x-glint-nodes");

} // namespace

NodeCommands::NodeCommands(Workbench &workbench, CanvasView &view)
    : m_workbench(workbench), m_view(view), m_state(view.state())
{
}

const graph::Canvas &NodeCommands::canvas() const
{
    return *m_state.canvas();
}

bool NodeCommands::copy()
{
    const Result<graph::Copied> copied = graph::copyNodes(canvas(), m_state.selection());
    if (!copied) {
        emit m_state.refused(copied.error().cause);
        return false;
    }
    auto *data = new QMimeData;
    data->setData(nodesMimeType, copied->effect.toUtf8());
    data->setText(copied->statements);
    QGuiApplication::clipboard()->setMimeData(data);
    return true;
}

void NodeCommands::paste()
{
    const QMimeData *data = QGuiApplication::clipboard()->mimeData();
    if (m_state.apply(tr("Paste Nodes"),
                      graph::paste(canvas(), QString::fromUtf8(data ? data->data(nodesMimeType) : QByteArray()),
                                   m_view.dropPoint()),
                      GraphState::Select::Added))
        m_view.revealSelection();
}

void NodeCommands::duplicate()
{
    if (m_state.apply(tr("Duplicate Nodes"), graph::duplicate(canvas(), m_state.selection()),
                      GraphState::Select::Added))
        m_view.revealSelection();
}

void NodeCommands::remove()
{
    if (const std::optional<qsizetype> frame = m_state.selectedFrame()) {
        m_state.select({});
        m_state.movedCanvas().frames.removeAt(*frame);
        m_state.keepLayout(tr("Delete a Frame"));
    } else if (!(m_state.selection() - graph::Nodes{canvas().output()}).isEmpty()) {
        m_state.apply(tr("Delete Nodes"), graph::removeNodes(canvas(), m_state.selection()));
    }
}

void NodeCommands::rename()
{
    if (const std::optional<qsizetype> frame = m_state.selectedFrame()) {
        askForTexts(m_view, titleBarOf(canvas().frames[*frame]), {{tr("Title"), canvas().frames[*frame].title}},
                    [this, frame](const QStringList &texts) {
                        m_state.movedCanvas().frames[*frame].title = texts[0];
                        m_state.keepLayout(tr("Rename a Frame"));
                    });
        return;
    }
    const graph::NodeId id = m_state.current();
    const graph::Node &node = canvas().nodes[id];
    if (!node.property.isEmpty() && node.name.isEmpty()) {
        editProperty(id);
        return;
    }
    const PromptField field = node.kind == graph::Node::Kind::Swizzle
                                  ? PromptField{tr("Letters or name"), node.operation.sliced(1)}
                                  : PromptField{tr("Name"), node.name};
    askForTexts(m_view, graph::boxOf(node), {field}, [this, id](const QStringList &texts) {
        m_state.apply(tr("Rename a Node"), graph::renameNode(canvas(), id, texts[0]));
    });
}

void NodeCommands::comment()
{
    const graph::NodeId id = m_state.current();
    askForTexts(m_view, graph::boxOf(canvas().nodes[id]), {{tr("Comment"), canvas().nodes[id].comments.join(' ')}},
                [this, id](const QStringList &texts) {
                    m_state.apply(tr("Comment on a Node"), graph::commentOn(canvas(), id, texts[0]));
                });
}

void NodeCommands::fold()
{
    askForTexts(m_view, graph::boxOf(canvas().nodes[m_state.current()]), {{tr("The function's name"), "myNode"}},
                [this, nodes = m_state.selection()](const QStringList &texts) {
                    m_state.apply(tr("Fold into a Function"), graph::fold(canvas(), nodes, texts[0]),
                                  GraphState::Select::Added);
                });
}

void NodeCommands::unfold()
{
    m_state.apply(tr("Unfold a Function"), graph::unfold(canvas(), m_state.current()), GraphState::Select::Added);
}

void NodeCommands::togglePictures()
{
    const graph::Nodes nodes = m_state.selection().isEmpty() ? graph::allOf(canvas().nodes) : m_state.selection();
    const bool folds =
        std::ranges::any_of(nodes, [this](graph::NodeId id) { return canvas().nodes[id].showsPicture(); });
    for (const graph::NodeId id : nodes)
        m_state.movedCanvas().nodes[id].isFolded = folds && canvas().nodes[id].canHavePicture;
    m_state.keepLayout(folds ? tr("Hide Pictures") : tr("Show Pictures"));
}

void NodeCommands::toggleShownWire(std::optional<graph::Port> output)
{
    if (const graph::NodeId node = m_state.current();
        !output && node != graph::none && !canvas().nodes[node].outputs.isEmpty())
        output = {node};
    if (!output && !m_view.preview().shownWire())
        emit m_state.refused(tr("Select the node whose value you want to see on the model."));
    else if (const Result<void> shown =
                 m_view.preview().showWire(output == m_view.preview().shownWire() ? std::nullopt : output);
             !shown)
        emit m_state.refused(shown.error().cause);
}

void NodeCommands::makeProperty(std::optional<graph::Port> input)
{
    const QList<graph::Input> inputs = canvas().nodes.value(m_state.current()).inputs;
    if (const auto first =
            std::ranges::find_if(inputs, [](const graph::Input &one) { return !one.constant.isEmpty(); });
        !input && first != inputs.end())
        input = {m_state.current(), first - inputs.begin()};
    const Result<graph::Edit> edit =
        input ? graph::makeProperty(canvas(), *input) : failure({}, tr("Select a node that has a constant."));
    m_state.apply(tr("Make a Property"), edit, GraphState::Select::Added, [&](Scene &scene, Id material) {
        // What an earlier effect left under that name would change the picture.
        scene.editMaterial(material)->look.values.remove(edit->newProperties.value(0));
    });
}

void NodeCommands::editProperty(graph::NodeId node)
{
    const Property property = *canvas().graph->symbols().property(canvas().nodes[node].property);
    QList<PromptField> fields{{tr("Label"), property.label}};
    if (property.type == PropertyType::Range)
        fields << PromptField{tr("From"), numberText(property.slider.min)}
               << PromptField{tr("To"), numberText(property.slider.max)};
    askForTexts(m_view, graph::boxOf(canvas().nodes[node]), fields,
                [this, name = property.name](const QStringList &texts) {
                    const auto numberAt = [&](qsizetype index) {
                        return parseTypedNumber(texts[index]).value_or(qQNaN());
                    };
                    const Result<graph::Edit> edit = graph::changeProperty(
                        canvas(), name, texts[0],
                        texts.size() > 1 ? std::optional(Interval{numberAt(1), numberAt(2)}) : std::nullopt);
                    m_state.apply(
                        tr("Change a Property"), edit, GraphState::Select::Same, [&](Scene &scene, Id material) {
                            if (!edit->newProperties.isEmpty())
                                authoring::followRenamedProperty(scene, material, name, edit->newProperties[0]);
                        });
                });
}

void NodeCommands::removeProperty(graph::NodeId node)
{
    m_state.apply(tr("Delete a Property"), graph::removeProperty(canvas(), canvas().nodes[node].property));
}

void NodeCommands::open(const CanvasHit &hit)
{
    using enum CanvasHit::Kind;
    if (hit.kind == Node)
        m_state.select({hit.port.node});
    else if (hit.kind == FrameTitle)
        m_state.selectFrame(hit.index);
    if (hit.kind == Wire) {
        addDot(hit, m_view.dropPoint());
    } else if (hit.kind == Dot) {
        removeDot(hit);
    } else if (hit.kind == Value
               || (hit.isOnNode() && canvas().nodes[hit.port.node].kind == graph::Node::Kind::Constant)) {
        editConstant(m_view, hit.port);
    } else if (const graph::Function *function =
                   hit.isOnNode() ? m_state.graph()->function(canvas().nodes[hit.port.node].function) : nullptr) {
        m_state.show(*function);
    } else if (hit.isOnNode() && canvas().nodes[hit.port.node].kind == graph::Node::Kind::Code) {
        const QList<const graph::Function *> branches = branchesOf(hit.port.node);
        branches.isEmpty() ? showCode(hit.port.node) : m_state.show(*branches.first());
    } else if (hit.kind == FrameTitle || (hit.isOnNode() && hit.port.node != canvas().output())) {
        rename();
    }
}

QList<const graph::Function *> NodeCommands::branchesOf(graph::NodeId node) const
{
    const graph::StepId step = canvas().nodes[node].step;
    return step == graph::none ? QList<const graph::Function *>()
                               : canvas().graph->branchesIn(canvas().function, canvas().body.steps[step].span);
}

void NodeCommands::showCode(graph::NodeId node)
{
    const qsizetype offset =
        canvas().graph->offsetInText(canvas().body.steps[canvas().nodes[node].step].span.from);
    m_workbench.findChild<QAction *>("editEffect")->trigger();
    m_workbench.findChild<CodeView *>("codeEditor")->goTo(int(offset));
}

void NodeCommands::tidy()
{
    const bool isAll = m_state.selection().size() < 2;
    const graph::Nodes nodes = isAll ? graph::allOf(canvas().nodes) : m_state.selection();
    graph::tidyUp(m_state.movedCanvas(), nodes);
    m_state.keepLayout(tr("Tidy Up"));
    if (isAll)
        m_view.frameAll();
}

void NodeCommands::addFrame()
{
    const QRect area = m_state.selection().isEmpty()
                           ? QRect(m_view.dropPoint(), QSize(300, 180))
                           : graph::boundsOf(canvas().nodes, m_state.selection()) + graph::frameMargins;
    askForTexts(m_view, titleBarOf({{}, area}), {{tr("The frame's title"), {}}},
                [this, area](const QStringList &texts) {
                    m_state.movedCanvas().frames.append({texts[0], area});
                    m_state.keepLayout(tr("Add a Frame"));
                });
}

void NodeCommands::addDot(const CanvasHit &wire, QPoint position)
{
    if (canvas().input(wire.port).routeHolder == graph::none) {
        emit m_state.refused(tr("This wire cannot be rerouted."));
        return;
    }
    m_state.movedCanvas().nodes[wire.port.node].inputs[wire.port.index].route.insert(wire.index, position);
    m_state.keepLayout(tr("Reroute a Wire"));
}

void NodeCommands::removeDot(const CanvasHit &dot)
{
    forEachWireThrough(m_state.movedCanvas(), dot,
                       [](QList<QPoint> &route, qsizetype index) { route.removeAt(index); });
    m_state.keepLayout(tr("Reroute a Wire"));
}

void NodeCommands::nudge(QPoint by)
{
    if (m_state.selection().isEmpty()) {
        m_view.pan(-4 * by);
        return;
    }
    moveNodes(m_state.movedCanvas(), m_state.selection(), by);
    m_state.keepLayout(tr("Move Nodes"));
    m_view.revealSelection();
}

void NodeCommands::walk(QPoint direction, bool adds)
{
    graph::NodeId nearest = m_state.current() == graph::none ? canvas().output() : m_state.current();
    const QPoint from = graph::boxOf(canvas().nodes[nearest]).center();
    qint64 leastCost = std::numeric_limits<qint64>::max();
    for (graph::NodeId id = 0; m_state.current() != graph::none && id < canvas().nodes.size(); ++id) {
        const QPoint way = graph::boxOf(canvas().nodes[id]).center() - from;
        const qint64 ahead = QPoint::dotProduct(way, direction);
        const qint64 cost = ahead + 2 * qint64(std::abs(QPoint::dotProduct(way, direction.transposed())));
        if (ahead > (direction.x() != 0 ? 50 : 0) && cost < std::exchange(leastCost, std::min(cost, leastCost)))
            nearest = id;
    }
    m_state.select(adds ? m_state.selection() + graph::Nodes{nearest} : graph::Nodes{nearest}, nearest);
    m_view.reveal(graph::boundsOf(canvas().nodes[nearest]));
}

} // namespace glint
