#include "core/graph/edits/folding.h"

#include "core/authoring/lexemes.h"
#include "core/graph/code/settling.h"
#include "core/graph/edits/editing.h"
#include "core/graph/edits/fragment.h"
#include "core/graph/shapes.h"
#include "core/graph/tidying.h"

namespace glint::graph {
namespace {

bool isReassigned(const Body &body, const QString &variable)
{
    return std::ranges::any_of(body.steps, [&](const Step &step) {
        return std::ranges::any_of(
            step.writes, [&](const Write &write) { return !write.declares && overlap(write.place, variable); });
    });
}

class Folder
{
public:
    Folder(Editing &editing, const Nodes &nodes)
        : m_outer(editing.body), m_steps(editing.isolate(nodes)), m_isInside(m_steps.begin(), m_steps.end()),
          m_inner(editing.body)
    {
        for (const StepId step : std::as_const(m_outer.order)) {
            for (const TermId read : m_outer.readsOf(step))
                m_readers[m_outer.terms[read].from].append(read);
            for (const Write &write : std::as_const(m_outer.steps[step].writes))
                m_reassigned.insert(write.declares ? QString() : variableOf(write.place));
        }
        if (m_steps.isEmpty())
            reject({}, "Select the nodes to fold first.");
        for (const StepId id : std::as_const(m_steps)) {
            const Step &step = m_outer.steps[id];
            if (step.value == none
                || (step.kind == Step::Kind::Action
                    && (!step.writes.isEmpty() || m_outer.terms[step.value].kind == Term::Kind::Code)))
                reject({}, "Code nodes, and nodes that change a variable, cannot be folded.");
            if (step.stores() && isResult(id))
                m_results.append(id);
        }
        m_inner.order = m_steps;
        m_inner.parameters.clear();
        m_inner.opening.clear();
        m_inner.closing = "\n";
        m_inner.indentBy(Body().indent);
        takeArguments();
    }

    /// Gives the function's text.
    QString fold(const QString &name, QPoint position)
    {
        const TermId call = m_results.size() == 1 ? giveOneResult(name) : giveSeveralResults(name);
        m_outer.terms[call].placement.position = position;
        requireSameStructs(call);
        const QSet<StepId> gone = m_isInside - QSet(m_results.begin(), m_results.end());
        m_outer.order.removeIf([&](StepId step) { return gone.contains(step); });
        settle(m_inner);
        return QString("%1 %2(%3) {").arg(m_inner.result.name(), name, printParameters(m_inner.parameters))
               + printBody(m_inner) + "}\n\n";
    }

    const Body &inner() const { return m_inner; }

private:
    bool isResult(StepId step) const
    {
        const QList<TermId> readers = m_readers.value(step);
        return readers.isEmpty() || m_reassigned.contains(m_outer.steps[step].place())
               || std::ranges::any_of(readers,
                                      [this](TermId read) { return !m_isInside.contains(m_outer.stepOf(read)); });
    }

    /// Makes a parameter of each value that comes from the function's other steps, or from its own parameters.
    void takeArguments()
    {
        QHash<std::pair<QString, StepId>, QString> names;
        for (const StepId step : std::as_const(m_steps)) {
            for (const TermId id : m_outer.readsOf(step)) {
                const Term read = m_outer.terms[id];
                const bool isMember =
                    read.slot.parent != none && m_outer.terms[read.slot.parent].kind == Term::Kind::Read;
                if (isMember || m_isInside.contains(read.from) || !(read.isWire() || m_outer.parameter(read.text)))
                    continue;
                QString &name = names[{read.text, read.from}];
                if (name.isEmpty()) {
                    const bool keepsName =
                        !read.text.contains('.') && !m_inner.parameter(read.text)
                        && m_outer.symbols().typeOfGlobal(read.text) == Type()
                        && std::ranges::none_of(m_steps, [&](StepId one) {
                               return m_outer.steps[one].stores() && m_outer.steps[one].place() == read.text;
                           });
                    name = keepsName ? read.text : m_inner.freshName(read.text.section('.', -1));
                    m_inner.parameters.append({name, read.type});
                    m_arguments.append(m_outer.addCopy(m_outer, id));
                    m_outer.terms[m_arguments.last()].placement = {};
                    m_outer.terms[m_arguments.last()].isBracketed = m_outer.terms[m_arguments.last()].startsLine =
                        false;
                }
                if (read.isByName)
                    m_wholeReads.append(id);
                Term &inside = m_inner.terms[id];
                inside.text = name;
                inside.from = none;
                inside.operands.clear();
            }
        }
    }

    /// A whole struct is passed as it is at the call, so it must be the same there as where it was read.
    void requireSameStructs(TermId call) const
    {
        const Writers writers = writersBefore(m_outer, m_outer.order.indexOf(m_outer.stepOf(call)));
        for (const TermId id : m_wholeReads) {
            const auto isCurrent = [&](TermId read) {
                return writers.of(m_outer.terms[read].text) == m_outer.terms[read].from;
            };
            if (writers.membersSince(m_outer.terms[id].text).size() != m_outer.terms[id].operands.size()
                || !std::ranges::all_of(m_outer.termsUnder(id), isCurrent))
                reject({}, QString("\"%1\" changes between these nodes, so they cannot be one function.")
                               .arg(m_outer.terms[id].text));
        }
    }

    TermId addCall(const QString &name)
    {
        return m_outer.add(
            {.kind = Term::Kind::Call, .text = name, .operands = m_arguments, .type = m_inner.result});
    }

    TermId giveOneResult(const QString &name)
    {
        const StepId result = m_results[0];
        m_inner.result = m_outer.steps[result].writes[0].type;
        m_inner.steps[result].isUnnamed = true;
        setComments(m_inner.steps[result], {}, m_inner.indent);
        m_inner.insert({.kind = Step::Kind::Return, .value = m_inner.readOf(result)}, m_inner.order.size());
        const TermId call = addCall(name);
        m_outer.put({.step = result}, call);
        return call;
    }

    TermId giveSeveralResults(const QString &name)
    {
        m_inner.result = {};
        Step action{.kind = Step::Kind::Action};
        QList<TermId> readers;
        for (const StepId result : std::as_const(m_results)) {
            const Write write = m_outer.steps[result].writes[0];
            if (m_reassigned.contains(write.place) || m_outer.symbols().typeOfGlobal(write.place) != Type())
                reject({}, QString("\"%1\" also stands for another value, so it cannot be one of several results.")
                               .arg(write.place));
            readers += m_readers.value(result);
            m_inner.parameters.append({write.place, write.type, language::Passing::Out});
            m_inner.steps[result].kind = Step::Kind::Assign;
            m_inner.steps[result].followsType = m_inner.steps[result].writes[0].declares = false;
            m_outer.steps[result] = {.writes = {write}, .typeName = write.type.name()};
            m_arguments.append(m_outer.readOf(result));
            m_outer.terms[m_arguments.last()].isByName = m_outer.terms[m_arguments.last()].isOnlyWritten = true;
            action.writes.append({write.place, write.type});
        }
        action.value = addCall(name);
        const StepId step = m_outer.insert(action, m_outer.order.indexOf(m_steps.last()) + 1);
        for (const TermId read : std::as_const(readers))
            m_outer.terms[read].from = step;
        return action.value;
    }

    DraftBody &m_outer;
    QList<StepId> m_steps;
    QSet<StepId> m_isInside;
    DraftBody m_inner;
    QHash<StepId, QList<TermId>> m_readers;
    QSet<QString> m_reassigned;
    QList<StepId> m_results;
    QList<TermId> m_arguments;
    QList<TermId> m_wholeReads;
};

/// Says which of the caller's places stands for each parameter, and declares one where no argument can.
QHash<QString, QString> placesOfArguments(DraftBody &body, TermId call, const Body &callee)
{
    if (body.terms[call].operands.size() != callee.parameters.size())
        reject({}, "This call leaves out an argument, so it cannot be opened here.");
    QHash<QString, QString> places;
    for (qsizetype i = 0; i < callee.parameters.size(); ++i) {
        const Parameter &parameter = callee.parameters[i];
        const TermId argument = body.terms[call].operands[i];
        const Term given = body.terms[argument];
        const qsizetype position = body.order.indexOf(body.stepOf(call));
        const bool isVariable = given.kind == Term::Kind::Read && given.type == parameter.type;
        const auto changesIt = [&](const Write &write) { return overlap(write.place, given.text); };
        const Step &caller = body.steps[body.stepOf(call)];
        const bool staysTheSame = !isReassigned(callee, parameter.name)
                                  && (caller.stores() || std::ranges::none_of(caller.writes, changesIt));
        if (isVariable && (parameter.isOutput() || staysTheSame)) {
            places.insert(parameter.name, given.text);
        } else {
            const StepId copy =
                body.declare(body.addCopy(body, argument), position, parameter.type, parameter.name);
            places.insert(parameter.name, body.steps[copy].place());
        }
    }
    return places;
}

/// An `out` parameter starts as zeros, which the caller's variable need not hold.
void requireOutputsSetFirst(const Body &callee)
{
    const Writers writers = writersBefore(callee, callee.order.size());
    for (const Parameter &parameter : callee.parameters) {
        const auto readsStart = [&](const Term &term) {
            return term.kind == Term::Kind::Read && term.from == none && !term.isOnlyWritten
                   && overlap(term.text, parameter.name);
        };
        if (parameter.passing == language::Passing::Out
            && (writers.of(parameter.name) == none || std::ranges::any_of(callee.terms, readsStart)))
            reject({}, QString("The function does not plainly set \"%1\", so it cannot be opened here.")
                           .arg(parameter.name));
    }
}

/// Makes a function's `return` a declaration.
void declareResult(Body &callee)
{
    Step &result = callee.steps.last();
    result.kind = Step::Kind::Declare;
    result.writes = {{"result", callee.result, true}};
    result.typeName = callee.result.name();
    result.followsType = callee.terms[result.value].type == callee.result;
    result.isUnnamed = true;
}

/// Puts the comments that would go with a function, or with its call, above its first statement.
void keepComments(Body &callee, const QStringList &outer)
{
    const QStringList lines = outer + commentsOf({.lead = callee.opening + '\n' + callee.closing});
    if (!lines.isEmpty() && !callee.steps.isEmpty())
        setComments(callee.steps.first(), lines + commentsOf(callee.steps.first()), callee.indent);
}

/// Moves a function's nodes to where its call is, but for those that would cover others.
void placeAtCall(Canvas &callee, const Canvas &canvas, NodeId call)
{
    const Node &last = callee.nodes[std::max<NodeId>(callee.output() - 1, 0)];
    const QPoint shift = canvas.nodes[call].position - last.position;
    shiftPlacements(callee.body, callee.body.order, shift);
    for (const Node &node : std::as_const(callee.nodes)) {
        const auto isCovered = [&](const Node &other) {
            return &other != &canvas.nodes[call] && !other.isSource()
                   && boxOf(other).intersects(boxOf(node).translated(shift));
        };
        for (const TermId term : std::ranges::any_of(canvas.nodes, isCovered) ? node.terms : QList<TermId>())
            callee.body.terms[term].placement.position.reset();
    }
}

} // namespace

Result<Edit> fold(const Canvas &canvas, const Nodes &nodes, const QString &name)
{
    return attempt([&] {
        Editing editing(canvas);
        const Nodes chosen = nodes - Nodes{canvas.output()};
        const QString wanted = identifierFor(name);
        const QString function = editing.body.freshName(wanted.isEmpty() ? QString("myNode") : wanted);
        Folder folder(editing, chosen);
        const QPoint position = canvas.nodes[std::ranges::max(chosen)].position;
        const QString text = folder.fold(function, position);
        // The call's type is that of a function which is declared only now.
        const SharedGraph declared =
            canvas.graph->with(QString(canvas.graph->code()).insert(canvas.function.whole.from, text), {});
        editing.body.useSymbols(declared->symbols());
        return editing.finish([&](QString &code, Layout &layout) {
            code.insert(canvas.function.whole.from, text);
            layout[function] = {QPoint(boundsOf(canvas.nodes, chosen).right() + 40, position.y()),
                                {},
                                stepLayoutsOf(folder.inner())};
        });
    });
}

Result<Edit> unfold(const Canvas &canvas, NodeId node)
{
    return attempt([&] {
        const Function *function = canvas.graph->function(canvas.nodes[node].function);
        if (!function)
            reject({}, "Only a node that calls one of the effect's own functions can be unfolded.");
        Canvas callee = canvasOf(canvas.graph, *function);
        Body &inner = callee.body;
        if (std::ranges::any_of(inner.steps, &Step::mayReturn))
            reject({}, "This function returns from the middle of its code. Double-click it to look inside.");
        requireOutputsSetFirst(inner);
        inner.indentBy(canvas.body.indent);
        placeAtCall(callee, canvas, node);
        const bool returns = !inner.order.isEmpty() && inner.steps.last().kind == Step::Kind::Return;
        Editing editing(canvas);
        DraftBody &body = editing.body;
        if (returns)
            declareResult(inner);

        const TermId call = canvas.nodes[node].terms[0];
        const StepId step = body.stepOf(call);
        const bool isStatement = body.steps[step].kind == Step::Kind::Action && body.steps[step].value == call;
        const bool isLastUse = !function->hook
                               && std::ranges::count(authoring::codeOf(canvas.graph->code()),
                                                     function->declaration->name, &authoring::Lexeme::text)
                                      == 2;
        keepComments(inner, (isStatement ? commentsOf(body.steps[step]) : QStringList())
                                + (isLastUse ? function->declaration->remarks.before : QStringList()));
        const QHash<QString, QString> places = placesOfArguments(body, call, inner);
        const QHash<StepId, StepId> copies = body.graft(inner, inner.order, body.order.indexOf(step), places);
        if (isStatement)
            body.remove(step);
        else if (returns)
            body.replace(call, body.readOf(copies[inner.order.last()]));
        else
            reject({}, "This function returns nothing.");
        return editing.finish([&](QString &code, Layout &layout) {
            if (!isLastUse || function->whole.from > canvas.function.whole.from)
                return;
            code = replaced(
                code,
                {function->whole.from, function->whole.to + (code.mid(function->whole.to, 2) == "\n\n" ? 2 : 0)},
                {});
            layout.remove(function->key);
        });
    });
}

} // namespace glint::graph
