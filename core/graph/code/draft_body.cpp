#include "core/graph/code/draft_body.h"

#include <QRegularExpression>

namespace glint::graph {
namespace {

QString renamedPlace(const QString &place, const QHash<QString, QString> &places)
{
    const QString variable = variableOf(place);
    return places.contains(place) ? places[place]
                                  : places.value(variable, variable) + place.sliced(variable.size());
}

} // namespace

bool isBlankLine(const QString &lead)
{
    return lead.count('\n') > 1 && lead.trimmed().isEmpty();
}

DraftBody::DraftBody(Body body, const Symbols &symbols, Namer namer)
    : Body(std::move(body)), m_symbols(&symbols), m_namer(std::move(namer))
{
    for (const Parameter &one : std::as_const(parameters))
        m_names.insert(one.name);
    for (const Term &term : std::as_const(terms)) {
        m_names += term.innerNames;
        if (term.kind == Term::Kind::Read)
            m_names.insert(variableOf(term.text));
    }
    for (const Step &step : std::as_const(steps)) {
        for (const Write &write : step.writes)
            m_names.insert(write.place);
    }
}

bool DraftBody::isFree(const QString &name) const
{
    static const QStringList keywords =
        QString(
            "if else for while do switch case default return break continue discard struct const static inline "
            "uniform precise in out inout true false Properties Pass")
            .split(' ');
    return !m_names.contains(name) && !keywords.contains(name) && !m_symbols->isTaken(name);
}

QString DraftBody::freshName(const QString &wanted)
{
    static const QRegularExpression count(R"(\d+$)");
    const QString stem = QString(wanted).remove(count);
    QString name = wanted;
    for (int &number = m_lastNumbers[stem]; !isFree(name);)
        name = stem + QString::number(number = std::max(number + 1, 2));
    m_names.insert(name);
    return name;
}

StepId DraftBody::declare(TermId value, qsizetype position, Type type, const QString &name)
{
    const bool followsType = type == Type() || type == terms[value].type;
    if (followsType && terms[value].type == Type() && !guessesTypes)
        reject({},
               "The type of this value is hidden by a macro or an #if, so it can be changed only in the code.");
    if (followsType)
        type = terms[value].type == Type() ? language::floatType() : terms[value].type;
    terms[value].isBracketed = terms[value].startsLine = false;
    return insert({.value = value,
                   .writes = {{freshName(name.isEmpty() ? m_namer(*this, value) : name), type, true}},
                   .typeName = type.name(),
                   .followsType = followsType,
                   .isUnnamed = true},
                  position);
}

TermId DraftBody::readOf(StepId step)
{
    return addRead(steps[step].place(), steps[step].writes[0].type, step);
}

StepId DraftBody::hoist(TermId term, const Type &type)
{
    const Term before = terms[term];
    const StepId user = stepOf(term);
    const StepId step = declare(term, order.indexOf(user), type);
    const TermId read = readOf(step);
    put(before.slot, read);
    terms[read].startsLine = before.startsLine;
    terms[read].placement.route = std::exchange(terms[term].placement.route, {});
    if (isBlankLine(steps[user].lead)) // it stays above both
        steps[step].lead = std::exchange(steps[user].lead, '\n' + indent);
    return step;
}

StepId DraftBody::detachValue(StepId assignment)
{
    const QList<TermId> readers = readersOf(assignment);
    const StepId step = hoist(steps[assignment].value, steps[assignment].writes[0].type);
    for (const TermId reader : readers) {
        if (Term &read = terms[reader]; !read.isByName && read.text == steps[assignment].place()) {
            read.text = steps[step].place();
            read.from = step;
        }
    }
    return step;
}

qsizetype DraftBody::end() const
{
    const Step last = steps.value(order.value(order.size() - 1, none));
    return order.size()
           - (last.kind == Step::Kind::Return || (last.mayReturn && terms[last.value].text == "return") ? 1 : 0);
}

void DraftBody::replace(TermId old, TermId made)
{
    terms[made].startsLine = terms[old].startsLine;
    terms[made].isBracketed = false;
    put(terms[old].slot, made);
}

void DraftBody::remove(StepId step)
{
    const qsizetype position = order.lastIndexOf(step);
    order.removeAt(position);
    if (const QString &lead = steps[step].lead;
        position < order.size() && isBlankLine(lead) && steps[order[position]].lead.count('\n') < 2)
        steps[order[position]].lead = lead;
    const QList<TermId> readers = steps[step].kind == Step::Kind::Declare ? QList<TermId>() : readersOf(step);
    const Writers writers = readers.isEmpty() ? Writers() : writersBefore(*this, position);
    for (const TermId read : readers)
        terms[read].from = writers.of(terms[read].text);
}

void DraftBody::rename(const QString &variable, const QString &name)
{
    m_names.insert(name);
    for (Term &term : terms) {
        if (term.isWire() || term.isOnlyWritten)
            term.text = renamedPlace(term.text, {{variable, name}});
    }
    for (Step &step : steps) {
        for (Write &write : step.writes)
            write.place = renamedPlace(write.place, {{variable, name}});
    }
}

QHash<StepId, StepId> DraftBody::graft(const Body &source, const QList<StepId> &copied, qsizetype position,
                                       const QHash<QString, QString> &places)
{
    const Writers writers = writersBefore(*this, position);
    QHash<StepId, StepId> copies;
    QHash<QString, QString> locals;
    const auto newPlace = [&](const QString &place) {
        return renamedPlace(place, locals.contains(variableOf(place)) ? locals : places);
    };
    for (const StepId original : copied) {
        Step step = source.steps[original];
        step.source.clear();
        step.declarators = 1;
        for (Write &write : step.writes) {
            if (write.declares)
                locals.insert(write.place, freshName(write.place));
            write.place = newPlace(write.place);
        }
        step.value = step.value == none ? none : addCopy(source, step.value);
        for (const TermId id : termsUnder(step.value)) {
            Term &term = terms[id];
            m_names += term.innerNames;
            if (term.usesMacro)
                reject({}, "This code uses a macro, which could mean something else in another place.");
            if (term.kind != Term::Kind::Read)
                continue;
            const bool isMapped = term.from == none && source.parameter(term.text)
                                  && (places.contains(term.text) || places.contains(variableOf(term.text)));
            if (isMapped)
                term.text = renamedPlace(term.text, places);
            else if (copies.contains(term.from) || term.isOnlyWritten)
                term.text = newPlace(term.text);
            term.from = isMapped ? writers.of(term.text) : copies.value(term.from, term.from);
        }
        copies.insert(original, insert(step, position++));
    }
    return copies;
}

} // namespace glint::graph
