#include "core/graph/edits/wiring.h"

#include "core/graph/edits/editing.h"
#include "core/graph/node_text.h"
#include "core/language/conversions.h"

#include <QRegularExpression>

#include <cfloat>
#include <cmath>

namespace glint::graph {
namespace {

/// Whether removing a step leaves its readers what the variable held before.
bool passesOn(const Canvas &canvas, const Input &input)
{
    const Node &source = canvas.nodes[input.source->node];
    if (input.term != none && canvas.body.terms[input.term].isByName)
        return true;
    if (source.step == none)
        return false;
    const Step &step = canvas.body.steps[source.step];
    if (step.kind == Step::Kind::Action)
        return std::ranges::none_of(step.writes, [&](const Write &write) {
            return write.declares && overlap(write.place, canvas.output(*input.source).place);
        });
    return step.kind == Step::Kind::Assign && step.place() == input.place
           && canvas.body.parameter(input.place)->passing == language::Passing::InOut;
}

void removeStepsOf(Editing &editing, const Nodes &nodes)
{
    DraftBody &body = editing.body;
    QSet<StepId> doomed;
    for (const NodeId id : nodes) {
        const Node &node = editing.canvas.nodes[id];
        const Slot slot = node.terms.isEmpty() ? Slot{.step = node.step} : body.terms[node.terms[0]].slot;
        if (slot.parent == none && body.steps[slot.step].value == node.terms.value(0, none))
            doomed.insert(slot.step);
    }
    QSet<QString> mentioned; // by the later steps that stay
    for (qsizetype position = body.order.size() - 1; position >= 0; --position) {
        const StepId id = body.order[position];
        Step &step = body.steps[id];
        if (!doomed.contains(id)) {
            for (const Write &write : std::as_const(step.writes))
                mentioned.insert(variableOf(write.place));
            for (const TermId read : body.readsOf(id))
                mentioned.insert(body.terms[read].isWire() ? variableOf(body.terms[read].text) : QString());
        } else if (step.kind == Step::Kind::Declare && mentioned.contains(step.place())) {
            step.value = none;
            step.qualifiers.clear();
            step.followsType = false;
        } else {
            body.remove(id);
        }
    }
}

/// The declaration that holds a node's value, which is made if there is none.
StepId ownStepOf(Editing &editing, const Node &node)
{
    DraftBody &body = editing.body;
    if (node.kind == Node::Kind::Output || node.outputs.isEmpty()
        || (node.step != none && body.steps[node.step].kind == Step::Kind::Action)
        || node.outputs[0].type.isTexture() || (node.isSource() && !isValue(node.outputs[0].type)))
        reject({}, "This node has no value that a variable could hold.");
    if (node.step != none && body.steps[node.step].kind != Step::Kind::Return)
        return body.steps[node.step].kind == Step::Kind::Declare ? node.step : body.detachValue(node.step);
    QList<TermId> twins = node.terms;
    twins.removeIf([&](TermId term) { return body.terms[term].isByName; });
    if (twins.isEmpty())
        reject({}, "The code uses this input by its own name.");
    const StepId step = body.hoist(twins[0]);
    for (const TermId twin : std::as_const(twins)) {
        if (twin != twins[0])
            body.replace(twin, body.readOf(step));
    }
    return step;
}

} // namespace

QString refusalOf(const Canvas &canvas, Port from, Port to)
{
    const Input &input = canvas.input(to);
    const Type type = canvas.output(from).type;
    if (canvas.feeds(to.node, from.node))
        return "That would make a loop: a node cannot feed itself.";
    if (input.isFixed || input.isOwnValue)
        return "The code passes this input by its name, so it takes no other wire.";
    if (type.structure || type.length > 0)
        return "A wire cannot carry a whole " + (type.length > 0 ? QString("array") : type.name()) + '.';
    const bool fits =
        type == Type()
        || (input.wanted == Type() ? !type.isTexture() : language::conversionCost(type, input.wanted).has_value());
    if (!fits)
        return QString("This input takes %1, not a %2.")
            .arg(input.wanted == Type() ? "numbers" : "a " + input.wanted.name(), type.name());
    const Node &node = canvas.nodes[to.node];
    const auto isMissing = [&](QChar letter) { return language::componentOf(letter) >= type.size; };
    if (node.kind == Node::Kind::Swizzle && std::ranges::any_of(node.operation, isMissing))
        return QString("A %1 has no %2.").arg(type.name(), node.operation);
    return {};
}

void connectValue(Editing &editing, TermId value, const Input &input, const QList<QPoint> &route)
{
    DraftBody &body = editing.body;
    body.terms[value].placement.route = route;
    if (const Type type = body.terms[value].type;
        type.isVector() && input.wanted.isPlain() && input.wanted.size < type.size) {
        const QString letters = QString(input.isColor ? "rgb" : "xyz").first(input.wanted.size);
        value = body.add({.kind = Term::Kind::Select,
                          .text = letters,
                          .operands = {value},
                          .type = {type.base, input.wanted.size}});
    }
    editing.fill(input, value);
}

Result<Edit> link(const Canvas &canvas, const Wire &wire)
{
    if (const QString refusal = refusalOf(canvas, wire.from, wire.to); !refusal.isEmpty())
        return failure({}, refusal);
    const bool leaves = wire.takenFrom && wire.takenFrom != wire.to;
    if (canvas.input(wire.to).source == wire.from)
        return leaves ? unlink(canvas, *wire.takenFrom) : Edit{canvas.graph};
    return firstThatWorks([&](bool isSecondTry) {
        Editing editing(canvas);
        connectValue(editing, editing.referenceTo(wire.from, isSecondTry), canvas.input(wire.to), wire.route);
        if (leaves)
            editing.cut(canvas.input(*wire.takenFrom), isSecondTry);
        return editing.finish();
    });
}

Result<Edit> unlink(const Canvas &canvas, Port input)
{
    if (canvas.input(input).isFixed)
        return failure({}, "The code passes this input by its name, so its wire stays.");
    return firstThatWorks([&](bool keepsType) {
        Editing editing(canvas);
        editing.cut(canvas.input(input), keepsType, true);
        return editing.finish();
    });
}

bool takesWholeNumbers(const Canvas &canvas, Port input)
{
    const Input &one = canvas.input(input);
    const Node &node = canvas.nodes[input.node];
    if (one.isOwnValue)
        return node.outputs[0].type.base != Base::Float;
    if (one.wanted != Type())
        return one.wanted.base != Base::Float;
    const Term user = canvas.body.terms.value(node.terms.value(0, none));
    const bool choosesOverload = !node.function.isEmpty();
    return one.type.base != Base::Float
           && (one.type.base == Base::Bool || user.kind == Term::Kind::Index || user.type.isInteger()
               || choosesOverload);
}

Result<Edit> setConstant(const Canvas &canvas, Port input, const Numbers &numbers)
{
    const Input &one = canvas.input(input);
    const Base base = !takesWholeNumbers(canvas, input)         ? Base::Float
                      : one.wanted != Type() && !one.isOwnValue ? one.wanted.base
                                                                : one.type.base;
    const double most = base == Base::Float ? FLT_MAX : INT_MAX;
    if (one.isFixed || !std::ranges::all_of(numbers, [&](double number) { return std::abs(number) <= most; }))
        return failure({}, one.isFixed ? "This input takes no constant." : "That number is too large.");
    return attempt([&] {
        Editing editing(canvas);
        DraftBody &body = editing.body;
        const TermId made = body.addConstant({base, int(numbers.size())}, numbers);
        if (one.constant.size() != numbers.size() && !one.isOwnValue) {
            editing.fill(one, made);
            return editing.finish();
        }
        // The numbers that have not changed keep their spelling.
        const QList<TermId> old = body.termsUnder(one.term);
        const QList<TermId> fresh = body.termsUnder(made);
        for (qsizetype i = 0; old.size() == fresh.size() && i < old.size(); ++i) {
            if (const Term &was = body.terms[old[i]];
                was.number == body.terms[fresh[i]].number
                && (was.kind == Term::Kind::Number || was.type.base == base)) {
                body.terms[fresh[i]].text = was.text;
                body.terms[fresh[i]].type = was.type;
            }
        }
        body.terms[made].placement = body.terms[one.term].placement;
        body.replace(one.term, made);
        return editing.finish();
    });
}

Result<Edit> removeNodes(const Canvas &canvas, const Nodes &nodes)
{
    Nodes removed = nodes - Nodes{canvas.output()};
    for (NodeId id = 0; id < canvas.output(); ++id) { // a swizzle is nothing without its vector
        if (const Node &node = canvas.nodes[id]; node.kind == Node::Kind::Swizzle && node.name.isEmpty()
                                                 && node.inputs[0].source
                                                 && removed.contains(node.inputs[0].source->node))
            removed.insert(id);
    }
    return firstThatWorks([&](bool keepsType) {
        Editing editing(canvas);
        for (NodeId id = 0; id < canvas.nodes.size(); ++id) {
            for (const Input &input : canvas.nodes[id].inputs) {
                if (!input.source || removed.contains(input.source->node) == removed.contains(id))
                    continue;
                const Node &source = canvas.nodes[input.source->node];
                if (!removed.contains(id) && !passesOn(canvas, input))
                    editing.cut(input, keepsType);
                else if (removed.contains(id) && source.step == none && !source.isSource())
                    editing.body.hoist(source.terms[0]);
            }
        }
        removeStepsOf(editing, removed);
        return editing.finish();
    });
}

Result<Edit> renameNode(const Canvas &canvas, NodeId node, const QString &words)
{
    static const QRegularExpression swizzle("^([xyzw]{1,4}|[rgba]{1,4})$");
    return attempt([&] {
        Editing editing(canvas);
        DraftBody &body = editing.body;
        const Node &named = canvas.nodes[node];
        if (const QString letters = words.trimmed().remove('.').toLower();
            named.kind == Node::Kind::Swizzle && letters.contains(swizzle)) {
            body.terms[named.terms[0]].text = letters;
            return editing.finish();
        }
        const StepId step = ownStepOf(editing, named);
        const QString name = identifierFor(words);
        const QString old = body.steps[step].place();
        if (!name.isEmpty() && name != old && !body.isFree(name))
            reject({}, QString("The name \"%1\" is in use.").arg(name));
        if (!name.isEmpty())
            body.rename(old, name);
        body.steps[step].isUnnamed = name.isEmpty();
        return editing.finish();
    });
}

Result<Edit> commentOn(const Canvas &canvas, NodeId node, const QString &words)
{
    static const QRegularExpression line(R"((\S.{0,99}|\S+)(?:\s+|$))");
    return attempt([&] {
        Editing editing(canvas);
        QStringList lines;
        for (const QRegularExpressionMatch &match : line.globalMatch(words.simplified()))
            lines.append(match.captured(1));
        const Node &noted = canvas.nodes[node];
        const StepId step = noted.step != none ? noted.step : ownStepOf(editing, noted);
        setComments(editing.body.steps[step], lines, editing.body.indent);
        return editing.finish();
    });
}

} // namespace glint::graph
