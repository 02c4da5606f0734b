#include "core/graph/code/settling.h"

#include "core/base/text.h"
#include "core/graph/code/body_printer.h"

#include <set>

namespace glint::graph {
namespace {

/// A statement that would grow longer than this keeps its parts in variables.
constexpr qsizetype maxStatementLength = 100;

bool discards(const DraftBody &body, StepId step)
{
    return std::ranges::any_of(body.termsUnder(body.steps[step].value), [&](TermId term) {
        return body.terms[term].kind == Term::Kind::Call && body.symbols().mayDiscard(body.terms[term].text);
    });
}

/// The steps that must come before each: those that it reads, and those that use a variable of its by name.
class Precedents
{
public:
    explicit Precedents(const DraftBody &body) : m_before(body.steps.size())
    {
        const QString leaving = "return";
        for (const StepId id : body.order) {
            const Step &step = body.steps[id];
            for (const TermId read : body.readsOf(id)) {
                if (body.terms[read].isWire())
                    m_before[id].append(body.terms[read].from);
                if (body.terms[read].isByName)
                    note({id, body.terms[read].text, false});
            }
            for (const Write &write : step.writes)
                note({id, write.place, true});
            if (step.kind != Step::Kind::Declare || discards(body, id))
                note({id, leaving, step.mayReturn});
        }
    }

    const QList<StepId> &of(StepId step) const { return m_before[step]; }

private:
    struct Access
    {
        StepId step;
        QString place;
        bool writes;
    };

    void note(const Access &access)
    {
        Uses &uses = m_uses[variableOf(access.place)];
        const auto follow = [&](const QList<Access> &earlier) {
            for (const Access &other : earlier) {
                if (other.step != access.step && overlap(other.place, access.place))
                    m_before[access.step].append(other.step);
            }
        };
        follow(uses.writes);
        if (access.writes) {
            follow(uses.reads);
            // This write now stands for all that went before it.
            const auto isCovered = [&](const Access &other) { return other.place == access.place; };
            uses.reads.removeIf(isCovered);
            uses.writes.removeIf(isCovered);
        }
        (access.writes ? uses.writes : uses.reads).append(access);
    }

    struct Uses
    {
        QList<Access> reads;
        QList<Access> writes;
    };

    QList<QList<StepId>> m_before;
    QHash<QString, Uses> m_uses;
};

/// Takes the steps in their order, but lets each wait for its precedents.
void schedule(DraftBody &body)
{
    const Precedents precedents(body);
    const QList<StepId> given = std::exchange(body.order, {});
    QList<qsizetype> awaited(given.size());
    QList<QList<qsizetype>> followers(body.steps.size());
    std::set<qsizetype> ready;
    for (qsizetype position = 0; position < given.size(); ++position) {
        awaited[position] = precedents.of(given[position]).size();
        for (const StepId earlier : precedents.of(given[position]))
            followers[earlier].append(position);
        if (awaited[position] == 0)
            ready.insert(position);
    }
    while (!ready.empty()) {
        body.order.append(given[ready.extract(ready.begin()).value()]);
        for (const qsizetype follower : std::as_const(followers[body.order.last()])) {
            if (--awaited[follower] == 0)
                ready.insert(follower);
        }
    }
    if (body.order.size() < given.size())
        reject({}, "The code would need a value before it has been worked out.");
    std::ranges::stable_partition(body.order,
                                  [&](StepId step) { return body.steps[step].kind != Step::Kind::Return; });
}

bool writesOver(const Step &step, const QString &place)
{
    return std::ranges::any_of(step.writes, [&](const Write &write) { return overlap(write.place, place); });
}

/// Gives each read whose variable has changed by then a copy that was made in time.
void keepOldValues(DraftBody &body)
{
    QList<TermId> stale;
    Writers writers;
    for (const StepId step : std::as_const(body.order)) {
        for (const TermId id : body.readsOf(step)) {
            const Term &read = body.terms[id];
            const bool isHidden = read.slot.parent != none
                                  && body.terms[read.slot.parent].innerNames.contains(variableOf(read.text));
            if (!read.isByName && (writers.of(read.text) != read.from || isHidden))
                stale.append(id);
        }
        writers.note(step, body.steps[step]);
    }
    QHash<std::pair<QString, StepId>, StepId> copies;
    for (const TermId id : std::as_const(stale)) {
        const Term read = body.terms[id];
        const std::pair key(read.text, read.from);
        if (!copies.contains(key)) {
            qsizetype position = body.order.indexOf(read.from) + 1;
            while (body.order[position] != body.stepOf(id)
                   && !writesOver(body.steps[body.order[position]], read.text))
                ++position;
            const QString word = read.text.section('.', -1);
            const TermId original = body.addRead(read.text, read.type, read.from);
            body.terms[original].placement.position = read.from == none ? read.placement.position : std::nullopt;
            copies.insert(key, body.declare(original, position, {}, "old" + capitalized(word)));
        }
        body.terms[id].text = body.steps[copies[key]].place();
        body.terms[id].from = copies[key];
    }
}

/// The variables whose type something other than their value decides.
QSet<QString> pinnedVariables(const Body &body)
{
    QSet<QString> pinned;
    for (const StepId step : body.order) {
        for (const Write &write : body.steps[step].writes) {
            if (!write.declares)
                pinned.insert(variableOf(write.place));
        }
        for (const TermId id : body.readsOf(step)) {
            const Term &read = body.terms[id];
            if (read.isByName
                || (read.slot.parent != none && body.terms[read.slot.parent].kind == Term::Kind::Code))
                pinned.insert(variableOf(read.text));
        }
    }
    return pinned;
}

void retypeOperation(DraftBody &body, TermId id)
{
    Term &term = body.terms[id];
    const auto result = [&] { return body.symbols().resultOf(term.kind, term.text, operandTypes(body, id)); };
    for (const TermId operand :
         std::as_const(term.operands)) { // the 2 in `x / 2` must not start to drop fractions
        if (Term &number = body.terms[operand]; term.text == "/" && term.type.base == Base::Float
                                                && number.kind == Term::Kind::Number && result().isInteger()) {
            number.text = spelledNumber(number.number, Base::Float);
            number.type = language::floatType();
        }
    }
    term.type = result();
}

void retype(DraftBody &body)
{
    const QSet<QString> pinned = pinnedVariables(body);
    for (const StepId id : std::as_const(body.order)) {
        for (const TermId one : body.termsUnder(body.steps[id].value)) {
            Term &term = body.terms[one];
            if (term.isWire() && body.steps[term.from].stores() && body.steps[term.from].place() == term.text)
                term.type = body.steps[term.from].writes[0].type;
            else if (term.kind != Term::Kind::Read && term.kind != Term::Kind::Number)
                retypeOperation(body, one);
        }
        Step &step = body.steps[id];
        if (!step.followsType || pinned.contains(step.place()))
            continue;
        // A float that has a name stays one, or what is divided by it would lose its fraction.
        Type type = body.terms[step.value].type;
        if (type.isPlain() && step.writes[0].type.base == Base::Float)
            type.base = Base::Float;
        if (isValue(type) && std::exchange(step.writes[0].type, type) != type)
            step.typeName = type.name();
    }
}

/// Moves unnamed values down to their first use, and into it if it is the only one.
class Inliner
{
public:
    explicit Inliner(DraftBody &body) : m_body(body), m_pinned(pinnedVariables(body))
    {
        for (const StepId step : std::as_const(body.order)) {
            for (const TermId read : body.readsOf(step))
                m_readers[body.terms[read].from].append(read);
        }
    }

    void run()
    {
        QList<StepId> unnamed = m_body.order;
        unnamed.removeIf([this](StepId id) {
            const Step &step = m_body.steps[id];
            return !step.isUnnamed || step.kind != Step::Kind::Declare || step.value == none
                   || !m_readers.contains(id);
        });
        unnamed.removeIf([this](StepId step) { return moveIntoUse(step); });
        std::ranges::for_each(unnamed.rbegin(), unnamed.rend(), [this](StepId step) {
            const qsizetype from = m_body.order.indexOf(step);
            const qsizetype to = reach(step, from);
            const bool passesStatements =
                std::ranges::any_of(m_body.order.sliced(from + 1, to - from - 1),
                                    [this](StepId one) { return !m_body.steps[one].isUnnamed; });
            if (passesStatements && !m_pinned.contains(m_body.steps[step].place()) && isReadAt(step, to))
                m_body.order.move(from, to - 1);
        });
    }

private:
    bool isReadAt(StepId step, qsizetype position) const
    {
        return std::ranges::any_of(m_readers[step], [&](TermId read) {
            return m_body.stepOf(read) == m_body.order.value(position, none);
        });
    }

    /// The first later position that reads a step, or that changes what the step reads.
    qsizetype reach(StepId step, qsizetype position) const
    {
        const QList<TermId> reads = m_body.readsOf(step);
        const auto isEnd = [&](qsizetype at) {
            const Step &other = m_body.steps[m_body.order[at]];
            return isReadAt(step, at) || other.mayReturn || std::ranges::any_of(reads, [&](TermId read) {
                       return writesOver(other, m_body.terms[read].text);
                   });
        };
        do
            ++position;
        while (position < m_body.order.size() && !isEnd(position));
        return position;
    }

    bool isUnderCondition(TermId term) const
    {
        for (Slot slot = m_body.terms[term].slot; slot.parent != none; slot = m_body.terms[slot.parent].slot) {
            if (isConditional(m_body.terms[slot.parent].text, slot.index))
                return true;
        }
        return false;
    }

    bool moveIntoUse(StepId id)
    {
        const Step step = m_body.steps[id];
        const TermId read = m_readers[id].first();
        const qsizetype position = m_body.order.indexOf(id);
        if (m_readers[id].size() > 1 || m_pinned.contains(step.place()) || m_body.terms[read].text != step.place()
            || m_body.terms[step.value].type != step.writes[0].type || !isReadAt(id, reach(id, position))
            || (isUnderCondition(read) && discards(m_body, id)))
            return false;
        const StepId user = m_body.stepOf(read);
        const bool isWhole = m_body.steps[user].value == read;
        const qsizetype length =
            printStep(m_body, user).size() - step.place().size() + printTerm(m_body, step.value).size();
        const bool isCommented = !commentsOf(step).isEmpty();
        if ((!isWhole && !m_body.isSource(step.value) && length > maxStatementLength)
            || (isCommented && !(isWhole && commentsOf(m_body.steps[user]).isEmpty())))
            return false;
        m_body.terms[step.value].placement.route = m_body.terms[read].placement.route;
        m_body.replace(read, step.value);
        if (isCommented
            || (m_body.order[position + 1] == user && isBlankLine(step.lead)
                && m_body.steps[user].lead.trimmed().isEmpty())) {
            m_body.steps[user].lead = step.lead;
            m_body.steps[user].tail += step.tail;
        }
        m_body.order.removeAt(position);
        return true;
    }

    DraftBody &m_body;
    QSet<QString> m_pinned;
    QHash<StepId, QList<TermId>> m_readers;
};

} // namespace

void settle(DraftBody &body)
{
    schedule(body);
    keepOldValues(body);
    retype(body);
    Inliner(body).run();
}

} // namespace glint::graph
