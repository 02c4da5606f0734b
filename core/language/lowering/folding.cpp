#include "core/language/conversions.h"
#include "core/language/interpreter.h"
#include "core/language/lowering/steps.h"
#include "core/language/usage.h"
#include "core/language/writes.h"

#include <cfloat>
#include <cmath>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

bool isFixedAt(const Expression &e, double number)
{
    return e.isFixed && std::ranges::all_of(evaluateConstant(e), [&](double each) { return each == number; });
}

bool hasSideEffects(const Expression &e)
{
    bool found = false;
    forEachExpression(e, [&](const Expression &inner) {
        found |= !writesIn(inner).empty() || (inner.kind == Kind::Call && Usage({inner.declaration}).discards());
    });
    return found;
}

const Expression *survivorOfLogic(const Expression &e)
{
    const double neutral = e.text == "&&" ? 1 : 0;
    for (size_t side = 0; side < 2; ++side) {
        const Expression &other = e.operands[1 - side];
        if (isFixedAt(e.operands[side], neutral))
            return &other;
        if (isFixedAt(e.operands[side], 1 - neutral) && !hasSideEffects(other))
            return &e.operands[side];
    }
    return nullptr;
}

/// The operand that an operation with a fixed value comes to, if there is one.
const Expression *survivorOf(const Expression &e)
{
    if (e.kind == Kind::Conditional && e.operands[0].isFixed)
        return &e.operands[isFixedAt(e.operands[0], 0) ? 2 : 1];
    if (e.kind == Kind::Binary && (e.text == "&&" || e.text == "||"))
        return survivorOfLogic(e);
    if (e.kind != Kind::Binary || precedenceOf(e.text) < precedenceOf("+") || e.text == "%")
        return nullptr;
    const double neutral = precedenceOf(e.text) == precedenceOf("*") ? 1 : 0;
    if (isFixedAt(e.operands[1], neutral))
        return &e.operands[0];
    return (e.text == "*" || e.text == "+") && isFixedAt(e.operands[0], neutral) ? &e.operands[1] : nullptr;
}

std::optional<Numbers> fixedValueOf(const Expression &e)
{
    if (!e.type.isPlain() || e.kind == Kind::Assign || std::ranges::none_of(e.operands, &Expression::isFixed))
        return std::nullopt;
    if (e.kind == Kind::Intrinsic && e.text == "lerp" && isConstant(e.operands[0]) && isConstant(e.operands[1])
        && evaluateConstant(e.operands[0]) == evaluateConstant(e.operands[1]))
        return evaluateConstant(e.operands[0]);
    if (!isConstant(e) || (e.kind == Kind::Call && Usage({e.declaration}).discards()))
        return std::nullopt;
    const Numbers numbers = evaluateConstant(e);
    const double largest = e.type == intType ? INT_MAX : FLT_MAX;
    const bool fits = std::ranges::all_of(numbers, [&](double number) { return std::abs(number) <= largest; });
    return fits ? std::optional(numbers) : std::nullopt;
}

bool isJump(const Statement &statement)
{
    using enum Statement::Kind;
    return statement.kind == Return || statement.kind == Break || statement.kind == Continue;
}

class FunctionFolder
{
public:
    explicit FunctionFolder(FixedValues values) : m_values(std::move(values)) {}

    void fold(Declaration &function)
    {
        for (const auto &parameter : function.parts)
            noteName(parameter.get());
        for (const Statement &statement : function.body) {
            forEachExpression(statement, [&](const Expression &inner) {
                noteName(inner.declaration);
                for (const Write &write : writesIn(inner))
                    m_changing.insert(write.variable);
            });
            forEachStatement(statement, [&](const Statement &inner) { noteName(inner.variable.get()); });
        }
        statements(function.body);
        if (!function.body.empty() && function.body.back().kind == Statement::Kind::Return
            && !function.body.back().value)
            function.body.pop_back();
    }

private:
    void noteName(const Declaration *declared)
    {
        if (declared && declared->kind != Declaration::Kind::Member)
            m_named[declared->name].insert(declared);
    }

    /// Whether a block's statements mean the same without its braces: none of its variables has a namesake.
    bool needsNoScope(const Statement &block) const
    {
        return std::ranges::all_of(block.body, [&](const Statement &inner) {
            return inner.kind != Statement::Kind::Declare || m_named[inner.variable->name].size() == 1;
        });
    }

    void expression(Expression &e) const
    {
        const bool startsLine = e.startsLine;
        const Position at = e.at;
        if (e.kind == Kind::Name && m_values.contains(e.declaration))
            e = fixedLiteral(e.type, m_values[e.declaration]);
        else if (const std::optional<Numbers> value = fixedValueOf(e))
            e = fixedLiteral(e.type, *value);
        else if (const Expression *survivor = survivorOf(e); survivor && survivor->type == e.type)
            e = Expression(*survivor);
        e.startsLine = startsLine;
        e.at = at;
    }

    /// Whether the statement has become pointless.
    bool statement(Statement &s)
    {
        editOwnExpressions(s, [&](Expression &e) { expression(e); });
        if (s.kind == Statement::Kind::Declare && s.variable->value->isFixed
            && !m_changing.contains(s.variable.get())) {
            m_values.insert(s.variable.get(), evaluateConstant(*s.variable->value));
            return true;
        }
        if (s.kind == Statement::Kind::If && s.value->isFixed) {
            std::vector<Statement> taken = std::move(isFixedAt(*s.value, 0) ? s.otherwise : s.body);
            s = {.at = s.at, .remarks = s.remarks, .body = std::move(taken)};
        }
        statements(s.body);
        statements(s.otherwise);
        if (s.kind == Statement::Kind::Evaluate)
            return s.value->isFixed || (s.value->text == "*=" && isFixedAt(s.value->operands[1], 1));
        return s.kind == Statement::Kind::Block && s.body.empty();
    }

    void statements(std::vector<Statement> &all)
    {
        std::vector<Statement> kept;
        bool isReached = true;
        for (Statement &one : all) {
            const bool wasBranch = one.kind == Statement::Kind::If;
            if (!isReached || statement(one)) {
                m_dropped.push_back(std::move(one));
            } else if (wasBranch && one.kind == Statement::Kind::Block && needsNoScope(one)) {
                Remarks &first = one.body.front().remarks;
                first.before = one.remarks.before + first.before;
                first.followsBlankLine = one.remarks.followsBlankLine;
                std::ranges::move(one.body, std::back_inserter(kept));
                isReached = !isJump(kept.back());
            } else {
                kept.push_back(std::move(one));
            }
        }
        all = std::move(kept);
    }

    FixedValues m_values;
    QSet<const Declaration *> m_changing;
    QHash<QString, QSet<const Declaration *>> m_named; ///< All that the function declares or uses.
    std::vector<Statement> m_dropped;                  ///< Later code still names their variables.
};

} // namespace

void foldFixedValues(Unit &unit, const FixedValues &values)
{
    for (Declaration *declared : unit.declarations())
        FunctionFolder(values).fold(*declared);
}

} // namespace glint::language
