#include "core/graph/edits/editing.h"

#include "core/authoring/property_text.h"
#include "core/graph/catalog.h"
#include "core/graph/code/settling.h"

#include <QRegularExpression>

namespace glint::graph {
namespace {

DraftBody draftOf(const Canvas &canvas, const SharedGraph &graph)
{
    const Function *function = graph->function(canvas.function.key);
    const Body body = graph == canvas.graph ? canvas.body : function ? graph->bodyOf(*function) : Body();
    if (body.terms.size() != canvas.body.terms.size() || !function)
        reject({}, "Mend the mistakes in this function first.");
    return {body, graph->symbols(), [&symbols = graph->symbols()](const Body &named, TermId term) {
                return nameForValue(named, term, symbols);
            }};
}

/// 1 where 0 would wipe the other operands out.
double neutralFor(const Body &body, const Slot &slot)
{
    const QString operation = slot.parent == none ? QString() : body.terms[slot.parent].text;
    return operation == "*" || operation == "/" || operation == "pow" ? 1 : 0;
}

} // namespace

Editing::Editing(const Canvas &edited, const std::optional<QString> &code)
    : canvas(edited),
      graph(code && *code != edited.graph->code() ? edited.graph->with(*code, layoutOf(edited)) : edited.graph),
      body(draftOf(edited, graph))
{
    body.guessesTypes = !edited.graph->checked();
}

TermId Editing::referenceTo(Port output, bool hoists)
{
    const Node &node = canvas.nodes[output.node];
    const Output &given = canvas.output(output);
    if (!given.place.isEmpty())
        return body.addRead(given.place, given.type, node.step);
    if (node.isSource()) {
        const TermId copy = body.addCopy(body, node.terms[0]);
        body.terms[copy].placement.route.clear();
        body.terms[copy].isByName = false;
        return copy;
    }
    const bool isAssigned =
        node.step != none && body.steps[node.step].stores() && body.steps[node.step].writes[0].type == given.type;
    return body.readOf(isAssigned && !hoists ? node.step : body.hoist(node.terms[0]));
}

/// A wire's term, or a constant node's, takes its slot along when it is hoisted. Any other leaves it behind.
Slot Editing::slotOf(const Input &input) const
{
    const bool isNew = input.term >= canvas.body.terms.size();
    return isNew || body.terms[input.term].isWire() || input.isOwnValue ? body.terms[input.term].slot
                                                                        : canvas.body.terms[input.term].slot;
}

void Editing::release(const Slot &slot, bool keepsSource)
{
    const TermId id = body.at(slot);
    const Term &old = body.terms[id];
    const auto isTwin = [&](const Term &other) {
        return &other != &old && other.placement.position == old.placement.position && other.text == old.text;
    };
    const bool isNode = !old.isWire() && old.placement.position;
    if (isNode
        && (body.isSource(id) ? keepsSource && isValue(old.type) && std::ranges::none_of(body.terms, isTwin)
                              : old.type.length == 0))
        body.hoist(id);
}

void Editing::putIn(const Slot &slot, TermId value, bool keepsSource)
{
    release(slot, keepsSource);
    const Term &old = body.terms[body.at(slot)];
    if (old.isWire() && body.terms[value].isWire()) // a variable that only passes its input on stays where it is
        body.terms[value].placement.position = old.placement.position;
    body.replace(body.at(slot), value);
}

void Editing::fill(const Input &input, TermId value, bool keepsSource)
{
    if (!input.place.isEmpty()) {
        setOutput(input, value, keepsSource);
        return;
    }
    const Slot slot = slotOf(input);
    const Term old = body.terms[body.at(slot)];
    const qsizetype position = body.order.indexOf(body.stepOf(body.at(slot)));
    if (old.isByName) {
        const StepId step = body.insert(
            {.kind = Step::Kind::Assign, .value = value, .writes = {{old.text, old.type}}, .isCompound = true},
            position);
        body.terms[body.at(slot)].from = step;
        return;
    }
    const Term &made = body.terms[value];
    const bool hasSocketInCode =
        made.kind == Term::Kind::Read && made.type == old.type
        && (made.isWire() || body.parameter(made.text) || body.symbols().property(made.text));
    if (slot.parent != none && body.terms[slot.parent].kind == Term::Kind::Code && !hasSocketInCode)
        value = body.readOf(body.declare(value, position, old.type));
    putIn(slot, value, keepsSource);
}

void Editing::cut(const Input &input, bool keepsType, bool keepsSource)
{
    if (!input.place.isEmpty() && body.parameter(input.place)->passing == language::Passing::InOut) {
        unsetOutput(input, keepsSource);
        return;
    }
    const Slot slot = input.place.isEmpty() ? slotOf(input) : Slot();
    const bool isSelectedFrom = slot.parent != none
                                && (body.terms[slot.parent].kind == Term::Kind::Select
                                    || body.terms[slot.parent].kind == Term::Kind::Index);
    const Type type = !input.place.isEmpty() && input.wanted.isPlain() ? Type{input.wanted.base}
                      : input.wanted != Type()                         ? input.wanted
                      : (keepsType || isSelectedFrom || input.type.isScalar()) && input.type != Type()
                          ? input.type
                          : language::floatType();
    if (!isValue(type))
        reject({}, "This input cannot be left empty. Wire something else to it, or delete its node.");
    fill(input, body.addConstant(type, Numbers(type.numberCount(), neutralFor(body, slot))), keepsSource);
}

/// The last assignment to a place, unless other code relies on it by name.
StepId Editing::replaceableWriterOf(const QString &place) const
{
    const StepId writer = writersBefore(body, body.order.size()).of(place);
    if (writer == none || body.steps[writer].kind != Step::Kind::Assign || body.steps[writer].place() != place)
        return none;
    return std::ranges::any_of(body.readersOf(writer), [this](TermId read) { return body.terms[read].isByName; })
               ? none
               : writer;
}

void Editing::setOutput(const Input &input, TermId value, bool keepsSource)
{
    const StepId writer = replaceableWriterOf(input.place);
    if (writer == none) {
        body.insert({.kind = Step::Kind::Assign,
                     .value = value,
                     .writes = {{input.place, input.wanted}},
                     .isCompound = true},
                    body.end());
        return;
    }
    if (!body.readersOf(writer).isEmpty())
        body.detachValue(writer);
    body.steps[writer].isCompound = true;
    putIn({.step = writer}, value, keepsSource);
}

void Editing::unsetOutput(const Input &input, bool keepsSource)
{
    for (StepId writer = none; (writer = replaceableWriterOf(input.place)) != none;) {
        if (!body.readersOf(writer).isEmpty())
            body.detachValue(writer);
        release({.step = writer}, keepsSource);
        if (const Term &left = body.terms[body.steps[writer].value];
            left.isWire() && body.steps[left.from].isUnnamed && !commentsOf(body.steps[writer]).isEmpty()) {
            std::swap(body.steps[left.from].lead, body.steps[writer].lead);
            std::swap(body.steps[left.from].tail, body.steps[writer].tail);
        }
        body.remove(writer);
    }
    if (writersBefore(body, body.order.size()).of(input.place) != none)
        setOutput(input, body.addRead(input.place, input.wanted, none), false);
}

QList<StepId> Editing::isolate(const Nodes &nodes)
{
    QSet<StepId> isolated;
    for (NodeId id = canvas.output(); id >= 0; --id) {
        const Node &node = canvas.nodes[id];
        const bool isChosen = nodes.contains(id) && id != canvas.output();
        if (isChosen && node.step != none)
            isolated.insert(body.steps[node.step].kind == Step::Kind::Assign   ? body.detachValue(node.step)
                            : body.steps[node.step].kind == Step::Kind::Return ? body.hoist(node.terms[0])
                                                                               : node.step);
        for (const Input &input : node.inputs) {
            const Node *source = input.source ? &canvas.nodes[input.source->node] : nullptr;
            if (!source || source->step != none || source->isSource()
                || nodes.contains(input.source->node) == isChosen)
                continue;
            const StepId hoisted = body.hoist(source->terms[0]);
            if (!isChosen)
                isolated.insert(hoisted);
        }
    }
    QList<StepId> steps = body.order;
    steps.removeIf([&](StepId step) { return !isolated.contains(step); });
    return steps;
}

Edit Editing::finish(const std::function<void(QString &, Layout &)> &amend)
{
    settle(body);
    QString code = replaced(graph->code(), graph->function(canvas.function.key)->inside, printBody(body));
    Layout layout = layoutOf(canvas);
    layout[canvas.function.key].steps = stepLayoutsOf(body);
    if (amend)
        amend(code, layout);
    Edit edit{graph->with(code, layout)};
    const QList<Mistake> before = canvas.graph->mistakes();
    if (QList<Mistake> after = edit.graph->mistakes(); after.size() > before.size()) {
        const auto added = std::ranges::find_if(
            after, [&](const Mistake &one) { return !std::ranges::contains(before, one.cause, &Mistake::cause); });
        reject({}, "That would not compile: " + (added == after.end() ? after.last() : *added).cause + '.');
    }
    for (const Property &property : edit.graph->symbols().properties()) {
        if (!canvas.graph->symbols().property(property.name))
            edit.newProperties.append(property.name);
    }
    return edit;
}

Result<Edit> firstThatWorks(const std::function<Edit(bool)> &edit)
{
    return attempt([&] { return edit(false); }).or_else([&](const Problem &first) {
        return attempt([&] { return edit(true); }).transform_error([&](const Problem &) { return first; });
    });
}

Layout layoutOf(const Canvas &canvas)
{
    Layout layout;
    for (const auto &[key, kept] : canvas.graph->layout().asKeyValueRange()) {
        if (canvas.graph->function(key))
            layout.insert(key, kept);
    }
    layout[canvas.function.key] = {canvas.nodes.last().position, canvas.frames, stepLayoutsOf(canvas.body)};
    return layout;
}

Result<Edit> keepLayout(Canvas canvas)
{
    canvas.stampPlacements();
    return attempt([&] { return Edit{canvas.graph->with(canvas.graph->code(), layoutOf(canvas))}; });
}

QString identifierFor(const QString &words)
{
    static const QRegularExpression plain("^[A-Za-z]\\w*$");
    static const QRegularExpression start("^[^A-Za-z]+");
    const QString rest = words.trimmed().remove(start);
    if (rest.isEmpty())
        return {};
    const QString name = rest.contains(plain) ? rest : authoring::propertyNameFor(rest).sliced(1);
    return name.first(1).toLower() + name.sliced(1);
}

} // namespace glint::graph
