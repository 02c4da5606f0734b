#include "core/language/building.h"
#include "core/language/conversions.h"
#include "core/language/interpreter.h"
#include "core/language/intrinsics.h"
#include "core/language/lowering/steps.h"

namespace glint::language {
namespace {

using Kind = Expression::Kind;
using Statements = std::vector<Statement>;

/// Of shader model 3's 32 registers for variables and 224 for constants, the rest of the shader needs its share.
constexpr int registersForVariable = 20;
constexpr int registersForConstant = 128;
/// No array is longer.
constexpr int maxUnrolledRounds = 256;
/// FXC reads an element by a variable index with one register for each element.
constexpr int longestIndexedRead = 16;

/// A loop, to be written out, that does something for the one value of its counter that equals an index.
Statement forChosen(const Expression &index, int count, const std::function<Statement(const Expression &)> &action)
{
    Statement loop = declarationOf("i", literal(intType, {0}));
    const Expression counter = nameOf(*loop.variable);
    // Shader model 3 holds ints as floats, and FXC reorders their sums, so that equality can fail.
    const Expression gap = converted(binaryOf("-", counter, index), floatType());
    Statement choice{
        .kind = Statement::Kind::If,
        .at = index.at,
        .value = binaryOf("<", intrinsicOf(*findIntrinsic("abs"), {gap}, gap.type), literal(gap.type, {0.5}))};
    choice.body.push_back(action(counter));
    loop.kind = Statement::Kind::For;
    loop.at = index.at;
    loop.value = binaryOf("<", counter, literal(intType, {double(count)}));
    loop.step = assignmentOf(counter, "+=", literal(intType, {1})).value;
    loop.rounds = {.most = double(count), .isUnrolled = true};
    loop.body.push_back(std::move(choice));
    return loop;
}

/// Adds a variable to the statements, and gives its name.
Expression stored(const QString &name, Expression value, Statements &into)
{
    return nameOf(*into.emplace_back(declarationOf(name, std::move(value))).variable);
}

/// Has a target's variable indices worked out once, beforehand.
void storeIndices(Expression &target, Statements &into)
{
    for (Expression *part = &target; part->kind != Kind::Name; part = part->operands.data()) {
        if (part->kind == Kind::Index && !isConstant(part->operands[1]))
            part->operands[1] = stored("which", part->operands[1], into);
    }
}

class IndexLowering
{
public:
    IndexLowering(Unit &unit, const Dialect &dialect, QString file)
        : m_unit(unit), m_dialect(dialect), m_file(std::move(file))
    {
    }

    void lower(Declaration &function)
    {
        statements(function.body);
        m_step = Step::Reads; // once the writes are done, no element that is left is a target
        if (m_dialect.isModel3)
            statements(function.body);
    }

private:
    enum class Step { Writes, Reads };

    void statements(Statements &all)
    {
        Statements lowered;
        for (Statement &one : all)
            statement(std::move(one), lowered);
        all = std::move(lowered);
    }

    /// An index that is a constant once the loops that it counts with are unrolled.
    bool unrollsAway(const Expression &index) const
    {
        QList<Statement *> loops;
        bool isKnown = true;
        forEachExpression(index, [&](const Expression &inner) {
            if (Statement *loop = m_fixedLoops.value(inner.declaration))
                loops.append(loop);
            else
                isKnown &= !inner.declaration || inner.declaration->constantValue.has_value();
        });
        for (Statement *loop : isKnown ? loops : QList<Statement *>())
            loop->rounds.isUnrolled = true;
        return isKnown;
    }

    /// The part of a target that FXC cannot write to, if there is one.
    Expression *unwritablePart(Expression &target) const
    {
        for (Expression *part = &target; part->kind != Kind::Name; part = part->operands.data()) {
            if (part->kind != Kind::Index || isConstant(part->operands[1]))
                continue;
            if (part->operands[0].type.isVector() || (m_dialect.isModel3 && !unrollsAway(part->operands[1])))
                return part;
        }
        return nullptr;
    }

    void assign(Expression target, const QString &symbol, Expression value, Statements &into)
    {
        const Expression *part = unwritablePart(target);
        if (!part) {
            into.push_back(assignmentOf(std::move(target), symbol, std::move(value)));
        } else if (part->operands[0].type.isVector()) {
            const Expression &vector = part->operands[0];
            Expression changed = symbol == "=" ? std::move(value) : binaryOf(symbol.chopped(1), target, value);
            const Declaration &setter = m_unit.preludeFunction("withComponent", vector.type);
            assign(vector, "=", callOf(setter, {vector, part->operands[1], std::move(changed)}), into);
        } else {
            assignElement(std::move(target), symbol, std::move(value), into);
        }
    }

    /// Goes through the whole array, and writes to the element that is meant.
    void assignElement(Expression target, const QString &symbol, Expression value, Statements &into)
    {
        if (value.kind != Kind::Number && value.kind != Kind::Name)
            value = stored("value", std::move(value), into);
        Expression &element = *unwritablePart(target);
        requireRoom(element);
        const Expression which = stored("which", element.operands[1], into);
        into.push_back(forChosen(which, element.operands[0].type.length, [&](const Expression &counter) {
            element.operands[1] = counter;
            return assignmentOf(target, symbol, value);
        }));
    }

    /// FXC packs a constant's single numbers four to a register, but not always a variable's.
    void requireRoom(const Expression &element) const
    {
        const Expression &array = element.operands[0];
        const int numbers = element.type.numberCount();
        const int registers = isConstant(array) ? registersForConstant : registersForVariable;
        const int room = isConstant(array) && numbers == 1 ? 4 * registers : registers / ((numbers + 3) / 4);
        if (array.type.length > room) {
            reject(placeOf(m_file, element.at),
                   QString("shader model 3 has room for %1 elements in an array with a variable index; %2")
                       .arg(room)
                       .arg(isConstant(array) ? "keep the table in a texture" : "make it shorter"));
        }
    }

    /// Moves each read of a long array by a variable index out of an expression, into a loop over the array.
    void separateReads(Expression &e, Statements &into)
    {
        for (Expression &operand : e.operands)
            separateReads(operand, into);
        if (e.kind != Kind::Index || e.operands[0].type.length <= longestIndexedRead || isConstant(e.operands[1])
            || unrollsAway(e.operands[1]))
            return;
        requireRoom(e);
        const Expression which = stored("which", e.operands[1], into);
        const Expression element = stored("element", zeroOf(e.type), into);
        into.push_back(forChosen(which, e.operands[0].type.length, [&](const Expression &counter) {
            e.operands[1] = counter;
            return assignmentOf(element, "=", e);
        }));
        e = element;
    }

    /// Makes a call with such an output a statement of its own, which writes through a variable.
    void separateCall(Expression &call, Statements &into)
    {
        QList<std::pair<Expression, Expression>> outputs;
        for (size_t i = 0; i < call.operands.size(); ++i) {
            Expression &argument = call.operands[i];
            if (call.declaration->parts[i]->passing == Passing::In || !unwritablePart(argument))
                continue;
            storeIndices(argument, into);
            const Expression part = stored("part", argument, into);
            outputs.append({std::exchange(argument, part), part});
        }
        if (outputs.isEmpty())
            return;
        if (call.type.base == Base::Void)
            into.push_back({.kind = Statement::Kind::Evaluate, .at = call.at, .value = std::exchange(call, {})});
        else
            call = stored("result", call, into);
        for (const auto &[target, part] : std::as_const(outputs))
            assign(target, "=", part, into);
    }

    /// Moves each write that needs it out of an expression, which is left to read the result.
    void separate(Expression &e, Statements &into)
    {
        if (e.kind == Kind::Call) {
            separateCall(e, into);
        } else if (e.kind == Kind::Assign && unwritablePart(e.operands[0])) {
            assign(e.operands[0], e.text, e.operands[1], into);
            e = Expression(e.operands[0]);
        }
    }

    void statement(Statement s, Statements &into)
    {
        const size_t first = into.size();
        editOwnExpressions(s, [&](Expression &e) { separate(e, into); });
        for (Expression *whole : m_step == Step::Reads ? ownExpressions(s) : QList<Expression *>())
            separateReads(*whole, into);
        if (s.kind == Statement::Kind::For && into.size() > first) {
            reject(
                placeOf(m_file, s.at),
                "not every compiler takes this index in a loop's condition; test it inside the loop, and break");
        }
        if (into.size() > first)
            into[first].remarks = std::exchange(s.remarks, {});

        const Declaration *counter = s.variable.get();
        if (s.kind == Statement::Kind::For && !s.rounds.isLimited && s.rounds.most <= maxUnrolledRounds)
            m_fixedLoops.insert(counter, &s);
        statements(s.body);
        statements(s.otherwise);
        m_fixedLoops.remove(counter);
        if (s.kind != Statement::Kind::Evaluate || s.value->kind == Kind::Assign || s.value->kind == Kind::Call)
            into.push_back(std::move(s));
    }

    Unit &m_unit;
    const Dialect &m_dialect;
    QString m_file;
    Step m_step = Step::Writes;
    QHash<const Declaration *, Statement *> m_fixedLoops; ///< Around the statement in hand, by their counters.
};

} // namespace

void lowerIndices(Unit &unit, const Dialect &dialect, const QString &effectFile)
{
    for (Declaration *declared : unit.declarations())
        IndexLowering(unit, dialect, effectFile).lower(*declared);
}

} // namespace glint::language
