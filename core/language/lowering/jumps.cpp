#include "core/language/building.h"
#include "core/language/conversions.h"
#include "core/language/flow.h"
#include "core/language/jump_flags.h"
#include "core/language/lowering/steps.h"

namespace glint::language {
namespace {

bool replaceContinues(std::vector<Statement> &round, const Expression &flag)
{
    return replaceJumps(round, {Statement::Kind::Continue, [&](const Position &) { return flag; },
                                [&](Statement &jump) { jump = assignmentOf(flag, "=", literal(boolType, {0})); }});
}

/// Has each return inside a function's loops leave them with a break, and return afterwards.
class LoopReturns
{
public:
    explicit LoopReturns(const Type &result)
        : m_flag(declarationOf("isDone", literal(boolType, {0}))),
          m_result(result.base == Base::Void ? Statement() : declarationOf("result", zeroOf(result)))
    {
    }

    void lower(std::vector<Statement> &body)
    {
        if (!replace(body, false))
            return;
        body.insert(body.begin(), std::move(m_flag));
        if (m_result.variable)
            body.insert(body.begin(), std::move(m_result));
    }

private:
    bool replace(std::vector<Statement> &statements, bool isInLoop) const
    {
        bool isAnyReplaced = false;
        std::vector<Statement> lowered;
        for (Statement &one : statements) {
            const Position at = one.at;
            const bool isLoop = one.kind == Statement::Kind::For;
            bool isReplaced = replace(one.body, isInLoop || isLoop);
            isReplaced |= replace(one.otherwise, isInLoop);
            if (one.kind == Statement::Kind::Return && isInLoop) {
                if (one.value)
                    lowered.push_back(assignmentOf(nameOf(*m_result.variable), "=", *one.value));
                lowered.push_back(assignmentOf(nameOf(*m_flag.variable), "=", literal(boolType, {1})));
                one = {.kind = Statement::Kind::Break, .at = at, .remarks = one.remarks};
                isReplaced = true;
            }
            lowered.push_back(std::move(one));
            if (isLoop && isReplaced)
                lowered.push_back(leaveIfDone(at, isInLoop));
            isAnyReplaced |= isReplaced;
        }
        statements = std::move(lowered);
        return isAnyReplaced;
    }

    Statement leaveIfDone(const Position &at, bool isInLoop) const
    {
        Statement choice{.kind = Statement::Kind::If, .at = at, .value = nameOf(*m_flag.variable)};
        choice.body.push_back({.kind = isInLoop ? Statement::Kind::Break : Statement::Kind::Return, .at = at});
        if (!isInLoop && m_result.variable)
            choice.body[0].value = nameOf(*m_result.variable);
        return choice;
    }

    Statement m_flag;
    Statement m_result;
};

void fitLoopToModel3(Statement &loop, double maxRounds)
{
    // The printer splits a loop that needs more.
    if (loop.rounds.isLimited && loop.rounds.bySliders <= maxRounds && loop.rounds.most > maxRounds)
        setRoundLimit(loop, maxRounds);
    Statement flag = declarationOf("goesOn", literal(boolType, {1}));
    if (replaceContinues(loop.body, nameOf(*flag.variable)))
        loop.body.insert(loop.body.begin(), std::move(flag));
}

} // namespace

void lowerJumps(Unit &unit, const Dialect &dialect)
{
    for (Declaration *function : unit.declarations()) {
        if (function->kind == Declaration::Kind::Function)
            LoopReturns(function->type).lower(function->body);
        editStatements(function->body, [&](Statement &statement) {
            if (statement.kind == Statement::Kind::For && dialect.isModel3)
                fitLoopToModel3(statement, dialect.maxRounds());
        });
    }
}

} // namespace glint::language
