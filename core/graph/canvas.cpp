#include "core/graph/canvas.h"

#include "core/graph/node_text.h"
#include "core/graph/tidying.h"

namespace glint::graph {
namespace {

bool isColorSocket(const QString &label, const Type &type)
{
    return type == language::floatType(3) && namesColor(label);
}

QList<NodeId> namesakesOf(const QList<Node> &nodes, const Node &node)
{
    QList<NodeId> found;
    for (NodeId id = 0; id < nodes.size(); ++id) {
        if (nodes[id].kind == node.kind && nodes[id].operation == node.operation)
            found.append(id);
    }
    return found;
}

class CanvasBuilder
{
public:
    explicit CanvasBuilder(Canvas &canvas)
        : m_canvas(canvas), m_body(canvas.body), m_symbols(canvas.graph->symbols()),
          m_places(outputPlaces(canvas.function, m_body, m_symbols)),
          m_last(writersBefore(m_body, m_body.order.size()))
    {
        for (const Term &term : m_body.terms) {
            if (term.isWire() && !term.isOnlyWritten)
                m_read.insert(term.from);
        }
    }

    /// Gives the nodes that the layout has no place for.
    QSet<NodeId> build()
    {
        for (const StepId step : m_body.order) {
            if (m_body.steps[step].value != none && !goesStraightOut(step))
                addStep(step);
        }
        addOutputNode();
        for (const Mistake &mistake : m_canvas.graph->mistakes())
            mark(mistake);
        return m_unplaced;
    }

private:
    /// Whether the output node is all that takes a step's value.
    bool goesStraightOut(StepId id) const
    {
        const Step &step = m_body.steps[id];
        return step.kind == Step::Kind::Return
               || (step.kind == Step::Kind::Assign && !m_read.contains(id) && m_last.of(step.place()) == id
                   && std::ranges::contains(m_places, step.place(), &Write::place));
    }

    NodeId append(Node node, const Placement &placement)
    {
        const NodeId id = m_canvas.nodes.size();
        node.position = placement.position.value_or(QPoint());
        node.isFolded = placement.isFolded;
        const auto isFlat = [this](const Input &input) {
            return !input.source || m_canvas.nodes[input.source->node].isFlat;
        };
        node.isFlat = node.isSource() ? !m_body.parameter(node.operation) || node.operation.contains(".uv")
                                      : node.function.isEmpty() && node.kind != Node::Kind::Code
                                            && std::ranges::all_of(node.inputs, isFlat);
        node.canHavePicture = (node.kind == Node::Kind::Operation || node.kind == Node::Kind::Code)
                              && node.outputs.size() == 1 && node.outputs[0].type.isPlain();
        if (!placement.position)
            m_unplaced.insert(id);
        for (const TermId term : std::as_const(node.terms))
            m_nodeOfTerm.insert(term, id);
        m_canvas.nodes.append(std::move(node));
        return id;
    }

    /// With its inputs, whose nodes it adds first.
    Node nodeOf(TermId id, const QString &name = {})
    {
        const Term &term = m_body.terms[id];
        Node node = describedNode(*m_canvas.graph, m_body, id);
        const std::optional<Numbers> constant = m_body.constantOf(id);
        if (const bool isColor = constant && isColorSocket(name, term.type);
            isColor || node.kind == Node::Kind::Constant) {
            node.kind = Node::Kind::Constant;
            node.title = isColor ? "Colour" : "Number";
            node.inputs = {{.wanted = term.type,
                            .type = term.type,
                            .constant = *constant,
                            .isColor = isColor,
                            .isOwnValue = true,
                            .term = id}};
        } else if (node.kind == Node::Kind::Variable) {
            node.inputs = inputsOf(id, {});
        } else if (!node.isSource()) {
            const QList<Parameter> operands = operandsOf(m_body, id, m_symbols);
            for (qsizetype i = 0; i < operands.size(); ++i)
                node.inputs += inputsOf(term.operands[i], operands[i]);
        }
        return node;
    }

    void addStep(StepId id)
    {
        const Step &step = m_body.steps[id];
        Node node = nodeOf(step.value, step.stores() ? step.place() : QString());
        node.step = id;
        node.comments = commentsOf(step);
        node.name = step.stores() && !step.isUnnamed ? step.place() : QString();
        for (const Write &write : step.writes)
            node.outputs.append({step.stores() ? QString() : write.place, write.type, write.place});
        m_nodeOfStep.insert(id, append(node, m_body.terms[step.value].placement));
    }

    Port portOf(StepId id, const QString &place, const Type &type)
    {
        if (const Step &step = m_body.steps[id]; !m_nodeOfStep.contains(id)) { // a variable that starts as zeros
            const Node node{.kind = Node::Kind::Variable,
                            .title = step.typeName,
                            .operation = "variable",
                            .name = step.place(),
                            .comments = commentsOf(step),
                            .outputs = {{{}, step.writes[0].type, step.place()}},
                            .step = id};
            m_nodeOfStep.insert(id, append(node, step.placement));
        }
        Node &node = m_canvas.nodes[m_nodeOfStep[id]];
        QHash<QString, qsizetype> &indices = m_outputIndices[id];
        for (qsizetype i = indices.isEmpty() ? node.outputs.size() : 0; i-- > 0;)
            indices.insert(node.outputs[i].place, i);
        if (indices.tryInsert(place, node.outputs.size()).inserted)
            node.outputs.append({place, type, place});
        return {m_nodeOfStep[id], indices[place]};
    }

    /// Reads of one input that the layout puts in one spot are one node.
    Port portOf(TermId id)
    {
        const Term &term = m_body.terms[id];
        Node node = nodeOf(id);
        node.outputs = {{.type = term.type}};
        if (!node.isSource() || !term.placement.position)
            return {append(node, term.placement)};
        const std::pair key(node.operation, *term.placement.position);
        if (!m_sources.contains(key))
            return {m_sources[key] = append(node, term.placement)};
        m_canvas.nodes[m_sources[key]].terms.append(id);
        m_nodeOfTerm.insert(id, m_sources[key]);
        return {m_sources[key]};
    }

    /// A whole struct also has an input for each member that was set on the way.
    QList<Input> inputsOf(TermId id, const Parameter &parameter)
    {
        const Term &term = m_body.terms[id];
        if (term.isOnlyWritten)
            return {};
        Input input{.label = parameter.name,
                    .wanted = parameter.type,
                    .type = term.type,
                    .route = term.placement.route,
                    .isColor = isColorSocket(parameter.name, parameter.type),
                    .term = id};
        const bool isMember = term.slot.parent != none && m_body.terms[term.slot.parent].kind == Term::Kind::Read;
        input.isFixed = isMember || term.type.structure || term.type.length > 0;
        if (term.isWire())
            input.source = portOf(term.from, term.text, term.type);
        else if (const std::optional<Numbers> constant = m_body.constantOf(id);
                 constant && !term.placement.position)
            input.constant = *constant;
        else
            input.source = portOf(id);
        input.routeHolder = input.source ? id : none;
        QList<Input> inputs{input};
        for (qsizetype i = 0; term.kind == Term::Kind::Read && i < term.operands.size(); ++i)
            inputs += inputsOf(term.operands[i], {m_body.terms[term.operands[i]].text});
        return inputs;
    }

    /// The value of a step that goes straight out.
    void takeValue(Node &output, StepId id, const Parameter &parameter, const QString &place)
    {
        const Step &step = m_body.steps[id];
        QList<Input> inputs = inputsOf(step.value, parameter);
        inputs[0].place = place;
        const bool hasOwnNode =
            inputs[0].source && !m_body.terms[step.value].isWire() && !m_body.isSource(step.value);
        Node &commented = hasOwnNode ? m_canvas.nodes[inputs[0].source->node] : output;
        commented.comments += commentsOf(step);
        if (hasOwnNode)
            commented.step = id;
        output.inputs += inputs;
    }

    void addOutputNode()
    {
        Node node{.kind = Node::Kind::Output,
                  .title = m_canvas.function.isBranch() ? QString("After the branch")
                           : m_canvas.function.hook     ? titleOf(*m_canvas.function.hook)
                                                        : QString("Result"),
                  .operation = "output",
                  .help = m_canvas.function.declaration->remarks.before.join(' ')};
        if (!m_body.order.isEmpty() && m_body.steps[m_body.order.last()].kind == Step::Kind::Return)
            takeValue(node, m_body.order.last(), {"Result", m_body.result}, {});
        for (const auto &[place, type, declares] : m_places) {
            const QString label = type.structure ? place : labelOfPlace(place);
            const StepId writer = m_last.of(place);
            if (writer != none && goesStraightOut(writer) && m_body.steps[writer].place() == place) {
                takeValue(node, writer, {label, type}, place);
                continue;
            }
            Input input{.label = label,
                        .wanted = type,
                        .type = type,
                        .isColor = isColorSocket(place, type),
                        .isFixed = !isValue(type),
                        .place = place};
            if (writer != none && std::ranges::contains(m_body.steps[writer].writes, place, &Write::place)) {
                input.source = portOf(writer, place, type);
                if (const Step &step = m_body.steps[writer];
                    step.kind == Step::Kind::Assign && !m_body.terms[step.value].isWire()) {
                    input.routeHolder = step.value;
                    input.route = m_body.terms[step.value].placement.route;
                }
            }
            node.inputs.append(input);
        }
        append(node, {m_canvas.graph->layout().value(m_canvas.function.key).output});
    }

    void mark(const Mistake &mistake)
    {
        const Span whole = m_canvas.function.isBranch() ? m_canvas.function.inside : m_canvas.function.whole;
        if (mistake.offset < whole.from || mistake.offset > whole.to)
            return;
        TermId term = std::ranges::find(m_body.terms, mistake.offset, &Term::offset) - m_body.terms.begin();
        if (term == m_body.terms.size()) {
            const auto step = std::ranges::find_if(m_body.steps, [&](const Step &one) {
                return mistake.offset >= one.span.from && mistake.offset <= one.span.to;
            });
            term = step == m_body.steps.end() ? none : step->value;
        }
        while (term != none && !m_nodeOfTerm.contains(term))
            term = m_body.terms[term].slot.parent;
        QString &text = m_canvas.nodes[m_nodeOfTerm.value(term, m_canvas.output())].mistake;
        text += (text.isEmpty() ? "" : "\n") + mistake.cause;
    }

    Canvas &m_canvas;
    const Body &m_body;
    const Symbols &m_symbols;
    const QList<Write> m_places;
    const Writers m_last;
    QSet<StepId> m_read;
    QSet<NodeId> m_unplaced;
    QHash<StepId, NodeId> m_nodeOfStep;
    QHash<StepId, QHash<QString, qsizetype>> m_outputIndices;
    QHash<TermId, NodeId> m_nodeOfTerm;
    QHash<std::pair<QString, QPoint>, NodeId> m_sources;
};

} // namespace

bool Canvas::feeds(NodeId from, NodeId to) const
{
    QList<bool> isFed(nodes.size(), false);
    isFed[from] = true;
    for (NodeId id = from + 1; id <= to; ++id)
        isFed[id] = std::ranges::any_of(nodes[id].inputs,
                                        [&](const Input &one) { return one.source && isFed[one.source->node]; });
    return isFed[to];
}

std::optional<NodeId> Canvas::counterpart(const Canvas &earlier, NodeId node) const
{
    const Node &was = earlier.nodes[node];
    const auto where = [&](const auto &matches) -> std::optional<NodeId> {
        const auto found =
            std::ranges::find_if(nodes, [&](const Node &one) { return one.kind == was.kind && matches(one); });
        return found == nodes.end() ? std::nullopt : std::optional<NodeId>(found - nodes.begin());
    };
    if (graph->code() == earlier.graph->code() && nodes.size() == earlier.nodes.size()
        && nodes[node].operation == was.operation)
        return node;
    return where([&](const Node &one) {
               return one.position == was.position
                      && (one.operation == was.operation || one.kind == Node::Kind::Code);
           })
        .or_else([&] {
            return where([&](const Node &one) {
                return !was.name.isEmpty() && one.name == was.name && one.operation == was.operation;
            });
        })
        .or_else([&]() -> std::optional<NodeId> { // typing has moved nodes that have no place of their own
            const QList<NodeId> before = namesakesOf(earlier.nodes, was);
            const QList<NodeId> now = namesakesOf(nodes, was);
            return before.size() == now.size() ? std::optional(now[before.indexOf(node)]) : std::nullopt;
        });
}

void Canvas::stampPlacements()
{
    for (const Node &node : std::as_const(nodes)) {
        if (node.terms.isEmpty() && node.step != none)
            body.steps[node.step].placement.position = node.position;
        for (const TermId term : node.terms) {
            body.terms[term].placement.position = node.position;
            body.terms[term].placement.isFolded = node.isFolded;
        }
        for (const Input &input : node.inputs) {
            if (input.routeHolder != none)
                body.terms[input.routeHolder].placement.route = input.route;
        }
    }
}

Canvas canvasOf(const SharedGraph &graph, const Function &function)
{
    Canvas canvas{graph, function, graph->bodyOf(function), {}, graph->layout().value(function.key).frames};
    const QSet<NodeId> unplaced = CanvasBuilder(canvas).build();
    findPlaces(canvas.nodes, unplaced);
    canvas.stampPlacements();
    return canvas;
}

QString titleOf(const HookKind &kind)
{
    return labelOfPlace(kind.slot == &Hooks::uv ? QString("uv") : kind.attribute).replace("color", "colour");
}

QString titleOf(const Function &function)
{
    const QString pass = function.pass.isEmpty() ? QString() : " (" + function.pass + ')';
    return (function.hook ? titleOf(*function.hook) + pass : function.key.section('/', 0, 0))
           + (function.isBranch() ? u" › " + function.condition : QString());
}

} // namespace glint::graph
