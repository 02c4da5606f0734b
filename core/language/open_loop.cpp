#include "core/language/open_loop.h"

#include <QSet>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

/// No name in an effect can hide it; it is printed without the "$".
const QString counterName = "$lap";

Statement ifThen(Expression condition, std::vector<Statement> body)
{
    return {
        .kind = Statement::Kind::If, .at = condition.at, .value = std::move(condition), .body = std::move(body)};
}

} // namespace

bool countsLaps(const Statement &loop)
{
    return loop.variable->name == counterName;
}

bool OpenLoop::canEnd() const
{
    QSet<QString> tested;
    if (condition) {
        forEachExpression(*condition, [&](const Expression &inner) {
            if (inner.kind == Kind::Name)
                tested.insert(inner.text);
        });
    }
    bool ends = condition && condition->kind == Kind::Number && condition->number == 0;
    const auto noteTarget = [&](const Expression &inner) {
        ends |= inner.kind == Kind::Name && tested.contains(inner.text);
    };
    const auto noteChange = [&](const Expression &inner) {
        if (inner.kind == Kind::Assign || inner.kind == Kind::Call)
            forEachExpression(inner.kind == Kind::Assign ? inner.operands[0] : inner, noteTarget);
    };
    if (condition)
        forEachExpression(*condition, [&](const Expression &inner) { ends |= inner.kind == Kind::Assign; });
    for (const Expression &step : steps)
        forEachExpression(step, noteChange);
    for (const Statement &statement : body) {
        forEachExpression(statement, noteChange);
        forEachStatement(statement, [&](const Statement &inner) {
            ends |= inner.kind == Statement::Kind::Break || inner.kind == Statement::Kind::Return;
        });
    }
    return ends;
}

Statement OpenLoop::counted() &&
{
    const auto withCounter = [&](Kind kind, const QString &symbol, int number) {
        return Expression{
            kind, at, symbol, {{Kind::Name, at, counterName}, {.type = intType, .number = double(number)}}};
    };
    Statement loop{.kind = Statement::Kind::For,
                   .at = at,
                   .variable = std::make_unique<Declaration>(Declaration::Kind::Local, counterName, "int", at),
                   .value = withCounter(Kind::Binary, "<", maxOpenRounds),
                   .step = withCounter(Kind::Assign, "+=", 1)};

    // What comes between two rounds opens the later one, so that a continue does not skip it.
    std::vector<Statement> between;
    between.reserve(steps.size() + 1);
    for (Expression &step : steps)
        between.push_back({.kind = Statement::Kind::Evaluate, .at = step.at, .value = std::move(step)});
    std::vector<Statement> test;
    if (condition) {
        test.push_back(ifThen({Kind::Unary, condition->at, "!", {*condition}}, {}));
        test[0].body.push_back({.kind = Statement::Kind::Break, .at = at});
    }
    if (!testsFirst)
        std::ranges::move(std::exchange(test, {}), std::back_inserter(between));
    if (!between.empty())
        loop.body.push_back(ifThen(withCounter(Kind::Binary, ">", 0), std::move(between)));
    std::ranges::move(test, std::back_inserter(loop.body));
    std::ranges::move(body, std::back_inserter(loop.body));
    if (start.empty())
        return loop;
    start.push_back(std::move(loop));
    return {.at = at, .body = std::move(start)};
}

} // namespace glint::language
