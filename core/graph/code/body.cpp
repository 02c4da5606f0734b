#include "core/graph/code/body.h"

#include "core/base/text.h"

namespace glint::graph {
namespace {

void collectTerms(const Body &body, TermId term, QList<TermId> &into)
{
    for (const TermId operand : body.terms[term].operands)
        collectTerms(body, operand, into);
    into.append(term);
}

} // namespace

TermId Body::add(Term term)
{
    const TermId id = terms.size();
    for (qsizetype index = 0; index < term.operands.size(); ++index)
        terms[term.operands[index]].slot = {id, index};
    terms.append(std::move(term));
    return id;
}

TermId Body::addNumber(double number, Base base)
{
    return add({.text = spelledNumber(number, base), .type = {base}, .number = number});
}

TermId Body::addConstant(const Type &type, const Numbers &numbers)
{
    if (type.isScalar())
        return addNumber(numbers[0], type.base);
    Term made{.kind = Term::Kind::Call, .text = type.name(), .type = type};
    for (const double number : numbers)
        made.operands.append(addNumber(number, type.base));
    return add(made);
}

TermId Body::addRead(const QString &place, const Type &type, StepId from)
{
    return add({.kind = Term::Kind::Read, .text = place, .type = type, .from = from});
}

TermId Body::addCopy(const Body &source, TermId term)
{
    Term copy = source.terms[term];
    copy.offset = none;
    for (TermId &operand : copy.operands)
        operand = addCopy(source, operand);
    return add(copy);
}

StepId Body::insert(Step step, qsizetype position)
{
    const StepId id = steps.size();
    if (step.value != none)
        terms[step.value].slot = {.step = id};
    steps.append(std::move(step));
    order.insert(position, id);
    return id;
}

void Body::indentBy(const QString &margin)
{
    const QString old = '\n' + std::exchange(indent, margin);
    for (Step &step : steps) {
        for (QString *text : {&step.lead, &step.source, &step.printed})
            text->replace(old, '\n' + margin);
    }
    for (Term &term : terms)
        term.pieces.replaceInStrings(old, '\n' + margin);
}

TermId Body::at(const Slot &slot) const
{
    return slot.parent == none ? steps[slot.step].value : terms[slot.parent].operands[slot.index];
}

void Body::put(const Slot &slot, TermId term)
{
    (slot.parent == none ? steps[slot.step].value : terms[slot.parent].operands[slot.index]) = term;
    terms[term].slot = slot;
}

StepId Body::stepOf(TermId term) const
{
    while (terms[term].slot.parent != none)
        term = terms[term].slot.parent;
    return terms[term].slot.step;
}

QList<TermId> Body::termsUnder(TermId term) const
{
    QList<TermId> all;
    if (term != none)
        collectTerms(*this, term, all);
    return all;
}

QList<TermId> Body::readsOf(StepId step) const
{
    QList<TermId> reads = termsUnder(steps[step].value);
    reads.removeIf([this](TermId term) { return terms[term].kind != Term::Kind::Read; });
    return reads;
}

QList<TermId> Body::readersOf(StepId step) const
{
    QList<TermId> readers;
    for (const StepId other : order) {
        for (const TermId read : readsOf(other)) {
            if (terms[read].from == step)
                readers.append(read);
        }
    }
    return readers;
}

const Parameter *Body::parameter(const QString &place) const
{
    const auto found = std::ranges::find(parameters, variableOf(place), &Parameter::name);
    return found == parameters.end() ? nullptr : &*found;
}

std::optional<Numbers> Body::constantOf(TermId term) const
{
    const Term &whole = terms[term];
    if (whole.kind == Term::Kind::Number)
        return Numbers{whole.number};
    if (whole.kind != Term::Kind::Call || !whole.type.isVector() || whole.operands.size() != whole.type.size
        || !language::builtinType(whole.text).or_else([&] { return language::unreservedType(whole.text); }))
        return std::nullopt;
    Numbers numbers;
    for (const TermId operand : whole.operands) {
        if (terms[operand].kind != Term::Kind::Number || terms[operand].placement.position)
            return std::nullopt;
        numbers.append(terms[operand].number);
    }
    return numbers;
}

bool Body::isSource(TermId term) const
{
    const bool isPart = terms[term].kind == Term::Kind::Select;
    const Term &read = terms[isPart ? terms[term].operands[0] : term];
    return read.kind == Term::Kind::Read && read.from == none
           && !(isPart && (read.placement.position || read.isByName));
}

QString Body::sourceName(TermId term) const
{
    const Term &source = terms[term];
    return source.kind == Term::Kind::Select ? terms[source.operands[0]].text + '.' + source.text : source.text;
}

QString variableOf(const QString &place)
{
    return place.left(place.indexOf('.'));
}

bool overlap(const QString &a, const QString &b)
{
    return a == b || a == variableOf(b) || b == variableOf(a);
}

bool isValue(const Type &type)
{
    return type.isPlain() || type.isOneMatrix();
}

QString spelledNumber(double number, Base base)
{
    if (base == Base::Bool)
        return number != 0 ? "true" : "false";
    if (base != Base::Float)
        return QString::number(qint64(number)) + (base == Base::Uint ? "u" : "");
    const QString text = numberText(number);
    return text.contains('.') || text.contains('e') ? text : text + ".0";
}

void Writers::note(StepId id, const Step &step)
{
    for (const Write &write : step.writes) {
        QMap<QString, StepId> &places = m_byVariable[variableOf(write.place)];
        if (!write.place.contains('.'))
            places.clear();
        places.insert(write.place, id);
    }
}

StepId Writers::of(const QString &place) const
{
    const QMap<QString, StepId> places = m_byVariable.value(variableOf(place));
    return places.value(place, places.value(variableOf(place), none));
}

QStringList Writers::membersSince(const QString &variable) const
{
    QStringList members = m_byVariable.value(variable).keys();
    members.removeAll(variable);
    return members;
}

Writers writersBefore(const Body &body, qsizetype position)
{
    Writers writers;
    for (const StepId step : body.order.first(position))
        writers.note(step, body.steps[step]);
    return writers;
}

} // namespace glint::graph
