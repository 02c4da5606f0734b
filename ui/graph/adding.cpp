#include "ui/graph/adding.h"

#include "core/graph/edits/wiring.h"
#include "core/graph/shapes.h"
#include "ui/graph/canvas/canvas_view.h"
#include "ui/graph/node_search.h"
#include "ui/graph/prompts.h"
#include "ui/graph/state/graph_state.h"

namespace glint {
namespace {

QList<SearchEntry> newNodes(CanvasView &view, std::optional<QPoint> position,
                            const std::optional<graph::LooseEnd> &wire)
{
    QList<SearchEntry> entries;
    for (const graph::Offer &offer : graph::offersFor(*view.state().canvas(), wire)) {
        const auto add = [&view, offer, position, wire] {
            GraphState &state = view.state();
            const Result<graph::Edit> edit =
                position && wire && wire->isInput
                    ? graph::addNodeBefore(*state.canvas(), offer, *position, wire->port)
                    : graph::addNode(*state.canvas(), offer, position, wire);
            if (state.apply(CanvasView::tr("Add %1").arg(offer.type.title), edit, GraphState::Select::Added))
                view.revealSelection();
        };
        entries.append({offer.type.title, offer.type.group,
                        offer.obstacle.isEmpty() ? offer.type.help : offer.obstacle, offer.type.code, add,
                        !offer.obstacle.isEmpty()});
    }
    return entries;
}

QString describedSocket(const graph::Node &node, const QString &label)
{
    if (node.kind == graph::Node::Kind::Output)
        return label + " (" + node.title + ')';
    return (node.name.isEmpty() ? node.title : node.name + " (" + node.title + ')')
           + (label.isEmpty() ? label : ": " + label);
}

QList<SearchEntry> socketsOnCanvas(GraphState &state, const graph::LooseEnd &end)
{
    const graph::Canvas &canvas = *state.canvas();
    QList<SearchEntry> entries;
    for (graph::NodeId id = canvas.output(); id >= 0; --id) {
        const graph::Node &node = canvas.nodes[id];
        QStringList sources;
        for (const graph::Input &input : node.inputs)
            sources.append(input.source ? canvas.nodes[input.source->node].title : constantText(input));
        sources.removeAll(QString());
        for (graph::Port port{id}; port.index < (end.isInput ? node.outputs.size() : node.inputs.size());
             ++port.index) {
            const graph::Wire wire{end.isInput ? port : end.port, end.isInput ? end.port : port};
            if (graph::refusalOf(canvas, wire.from, wire.to).isEmpty())
                entries.append(
                    {describedSocket(node, end.isInput ? canvas.output(port).label : canvas.input(port).label),
                     CanvasView::tr("On the canvas"),
                     sources.isEmpty() ? node.help
                                       : CanvasView::tr("The one that takes %1.").arg(sources.join(", ")),
                     {},
                     [&state, wire] {
                         state.apply(CanvasView::tr("Wire Nodes"), graph::link(*state.canvas(), wire));
                     }});
        }
    }
    return entries;
}

void openSearch(CanvasView &view, QPoint position, const QString &prompt, const QList<SearchEntry> &entries,
                const std::optional<graph::LooseEnd> &wire)
{
    GraphState &state = view.state();
    const auto constant = [&state, wire](const QString &text) {
        return typedConstant(text, state.canvas()->input(wire->port))
            .transform([&](const graph::Numbers &numbers) {
                const auto set = [&state, wire, numbers] {
                    state.apply(CanvasView::tr("Change a Constant"),
                                graph::setConstant(*state.canvas(), wire->port, numbers));
                };
                return SearchEntry{
                    text, CanvasView::tr("Constant"), CanvasView::tr("Gives the input this value."), {}, set};
            });
    };
    closeWithCanvas(searchAmong(view, view.toWidget(position), prompt, entries,
                                wire && wire->isInput ? constant : TypedEntry()),
                    view);
}

} // namespace

void searchForNode(CanvasView &view, QPoint position, const std::optional<graph::LooseEnd> &wire)
{
    const QString prompt = !wire           ? CanvasView::tr("Add a node")
                           : wire->isInput ? CanvasView::tr("Add a node that feeds this, or type a number")
                                           : CanvasView::tr("Add a node that takes a %1")
                                                 .arg(view.state().canvas()->output(wire->port).type.name());
    openSearch(view, position, prompt, newNodes(view, position - QPoint(0, graph::headerHeight / 2), wire), wire);
}

void searchForOtherEnd(CanvasView &view, const graph::LooseEnd &end)
{
    GraphState &state = view.state();
    const graph::Node &node = state.canvas()->nodes[end.port.node];
    // A value is mostly sent to a node that is there, and an input mostly fed by a new one.
    QList<SearchEntry> entries = end.isInput ? newNodes(view, std::nullopt, end) + socketsOnCanvas(state, end)
                                             : socketsOnCanvas(state, end) + newNodes(view, std::nullopt, end);
    if (end.isInput && state.canvas()->input(end.port).source)
        entries.append({CanvasView::tr("Nothing"),
                        CanvasView::tr("On the canvas"),
                        CanvasView::tr("Disconnects the input."),
                        {},
                        [&state, end] {
                            state.apply(CanvasView::tr("Remove a Wire"), graph::unlink(*state.canvas(), end.port));
                        }});
    openSearch(view,
               end.isInput ? graph::inputPoint(node, end.port.index) : graph::outputPoint(node, end.port.index),
               end.isInput
                   ? CanvasView::tr("What feeds %1?").arg(describedSocket(node, node.inputs[end.port.index].label))
                   : CanvasView::tr("What does %1 feed?").arg(describedSocket(node, {})),
               entries, end);
}

} // namespace glint
