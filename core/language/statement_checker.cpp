#include "core/language/statement_checker.h"

#include "core/language/building.h"
#include "core/language/call_checker.h"
#include "core/language/conversions.h"
#include "core/language/expression_checker.h"
#include "core/language/flow.h"
#include "core/language/hlsl_forms.h"
#include "core/language/hlsl_globals.h"
#include "core/language/open_loop.h"
#include "core/language/operator_checker.h"

namespace glint::language {

bool StatementChecker::passes(const std::function<void()> &work)
{
    const qsizetype depth = m_context.depth();
    const int loopDepth = m_loopDepth;
    if (!m_mistakes.isFull() && m_mistakes.passes(work))
        return true;
    m_context.leaveScopesBeyond(depth);
    m_context.unfinishedVariable = nullptr;
    m_loopDepth = loopDepth;
    return false;
}

/// A variable whose value has a mistake is declared all the same, so that its uses are checked.
void StatementChecker::local(Declaration &declared)
{
    if (passes([&] { m_variables.resolveType(declared); })
        && (passes([&] { m_variables.initialize(declared); }) || !declared.isConst))
        m_context.declare(declared);
    else
        m_mistakes.doubt(declared.name);
}

void StatementChecker::statements(std::vector<Statement> &all)
{
    for (Statement &one : all)
        passes([&] { statement(one); });
}

void StatementChecker::block(std::vector<Statement> &all)
{
    m_context.enterScope();
    statements(all);
    m_context.leaveScope();
}

Expression StatementChecker::condition(Expression written) const
{
    Expression value = checked(std::move(written), m_context);
    if (!value.type.isScalar() && !(m_context.isHlsl() && value.type.isVector()))
        m_context.fail(
            value.at,
            QString("a condition is one comparison or number, not a %1; use any or all").arg(value.type.name()));
    return converted(std::move(value), boolType);
}

void StatementChecker::loop(Statement &made)
{
    OpenLoop written{.at = made.at, .condition = made.value, .steps = {*made.step}};
    m_context.enterScope();
    const qsizetype failures = m_mistakes.failureCount();
    local(*made.variable);
    passes([&] { made.value = condition(std::move(*made.value)); });
    passes([&] { made.step = checkedAction(std::move(*made.step), m_context); });
    const bool hasSoundHeader = m_mistakes.failureCount() == failures && !m_mistakes.isFull();
    const bool movesCounter = m_context.isHlsl() && mayChange(made.body, made.variable->name) && !countsLaps(made);
    if (!hasSoundHeader || (isCounting(made) && !movesCounter)) {
        if (hasSoundHeader)
            passes([&] { boundLoop(made, m_context); });
        ++m_loopDepth;
        block(made.body);
        --m_loopDepth;
    } else {
        written.body = std::move(made.body);
        Statement block{.at = made.at, .remarks = made.remarks};
        block.body.push_back({Statement::Kind::Declare, made.at, {}, std::move(made.variable)});
        loop(block.body.emplace_back(std::move(written).counted()));
        made = std::move(block);
    }
    m_context.leaveScope();
}

void StatementChecker::giveBack(Statement &made) const
{
    const Type &type = m_context.unfinishedFunction->type;
    if (made.value.has_value() == (type.base == Base::Void))
        m_context.fail(made.at, made.value ? QString("this function returns nothing") : "return a " + type.name());
    if (made.value)
        made.value = checkedAs(std::move(*made.value), type, m_context);
}

/// Makes `clip(x)` the `if (x < 0) discard;` that every language has.
void StatementChecker::clip(Statement &made) const
{
    const Expression value = checked(std::move(made.value->operands[0]), m_context);
    requireNoOutputs(value, m_context);
    Expression least = convertedOrFail(value, floatType(), m_context);
    for (int i = 1; i < value.type.size; ++i)
        least = builtinCall("min", made.at, {least, swizzleOf(value, QString("xyzw").at(i))}, m_context);
    made.kind = Statement::Kind::If;
    made.value = binary("<", made.at, least, zeroOf(floatType()), m_context);
    made.body.push_back({.kind = Statement::Kind::Discard, .at = made.at});
}

void StatementChecker::action(Statement &made) const
{
    const Expression &value = *made.value;
    if (value.kind == Expression::Kind::Call && value.text == "clip" && value.operands.size() == 1
        && m_context.find("clip").isEmpty()) {
        clip(made);
        return;
    }
    made.value = checkedAction(std::move(*made.value), m_context);
    if (made.value->kind == Expression::Kind::Assign || made.value->kind == Expression::Kind::Call)
        return;
    if (!m_context.isHlsl())
        m_context.fail(made.at, "this works out a value and does nothing with it");
    requireNoOutputs(*made.value, m_context);
    made = {.at = made.at};
}

void StatementChecker::statement(Statement &made)
{
    switch (made.kind) {
    case Statement::Kind::Block:
        block(made.body);
        break;
    case Statement::Kind::Declare:
        local(*made.variable);
        break;
    case Statement::Kind::Evaluate:
        action(made);
        break;
    case Statement::Kind::If:
        passes([&] { made.value = condition(std::move(*made.value)); });
        block(made.body);
        block(made.otherwise);
        break;
    case Statement::Kind::For:
        loop(made);
        break;
    case Statement::Kind::Return:
        giveBack(made);
        break;
    case Statement::Kind::Break:
    case Statement::Kind::Continue:
        if (m_loopDepth == 0)
            m_context.fail(made.at, "break belongs inside a loop or a switch, and continue inside a loop");
        break;
    case Statement::Kind::Discard:
        break;
    }
}

} // namespace glint::language
