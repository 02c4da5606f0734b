#include "core/language/flow.h"

#include "core/language/conversions.h"
#include "core/language/interpreter.h"
#include "core/language/open_loop.h"
#include "core/language/operator_checker.h"

#include <cmath>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

bool names(const Expression &expression, const Declaration &variable)
{
    if (expression.kind == Kind::Cast && expression.type == floatType())
        return names(expression.operands[0], variable);
    return expression.kind == Kind::Name && expression.declaration == &variable;
}

bool mentions(const Expression &expression, const Declaration &variable)
{
    bool isFound = false;
    forEachExpression(expression, [&](const Expression &inner) { isFound |= inner.declaration == &variable; });
    return isFound;
}

/// Makes `float(i) < 2.5` into `i < 3`: Godot takes a condition that begins with a type for a declaration.
void compareAsInts(Expression &condition)
{
    const double bound = evaluateConstant(condition.operands[1])[0];
    const bool roundsUp = condition.text == "<" || condition.text == ">=";
    condition.operands[0] = Expression(condition.operands[0].operands[0]);
    condition.operands[1] =
        converted(literal(floatType(), {roundsUp ? std::ceil(bound) : std::floor(bound)}), intType);
}

} // namespace

double strideOf(const Statement &loop)
{
    const Expression &step = *loop.step;
    if (step.kind != Kind::Assign || (step.text != "+=" && step.text != "-=")
        || !names(step.operands[0], *loop.variable) || !isConstant(step.operands[1]))
        return 0;
    return evaluateConstant(step.operands[1])[0] * (step.text == "+=" ? 1 : -1);
}

bool isCounting(const Statement &loop)
{
    const Declaration &counter = *loop.variable;
    const Expression &condition = *loop.value;
    // A uint that counts down may pass its bound by wrapping round.
    if (counter.type == uintType
        && (strideOf(loop) < 0 || condition.operands.empty() || condition.operands[0].type != uintType))
        return false;
    return counter.type.isScalar() && counter.type != boolType && isConstant(*counter.value)
           && std::isnormal(strideOf(loop)) && condition.kind == Kind::Binary
           && precedenceOf(condition.text) == precedenceOf("<") && names(condition.operands[0], counter);
}

void boundLoop(Statement &loop, const Context &context)
{
    Declaration &counter = *loop.variable;
    const Expression &condition = *loop.value;
    const double stride = strideOf(loop);
    const QString direction = stride > 0 ? "<" : ">";
    if (!condition.text.startsWith(direction))
        context.fail(loop.at, "this loop counts away from its bound, and would never end");

    const double first = evaluateConstant(*counter.value)[0];
    const bool hasConstantBound = isConstant(condition.operands[1]);
    double rounds = maxOpenRounds;
    if (hasConstantBound) {
        const double steps = (evaluateConstant(condition.operands[1])[0] - first) / stride;
        rounds = std::max(condition.text == direction ? std::ceil(steps) : std::floor(steps) + 1, 0.0);
    }
    loop.rounds = {rounds, !hasConstantBound || countsLaps(loop)};
    double last = first + std::max(rounds - 1, 0.0) * stride;
    // Past 2^23 steps a float stands still, and the loop would never end.
    if (!(std::max(std::abs(first), std::abs(last)) < std::min(std::abs(stride) * (1 << 22), 1e9)))
        context.fail(loop.at, "this loop counts too far, or in steps too small for its counter");
    if (!hasConstantBound) {
        const Expression guard =
            binary(direction, loop.at, loop.step->operands[0], literal(counter.type, {last + stride}), context);
        loop.value = binary("&&", loop.at, guard, condition, context);
        last = stride * HUGE_VAL; // the limit may yet be raised
    } else if (condition.operands[0].kind == Kind::Cast) {
        compareAsInts(*loop.value);
    }
    counter.counterRange = std::pair(std::min(first, last), std::max(first, last));
}

void setRoundLimit(Statement &loop, double rounds)
{
    const double stride = strideOf(loop);
    loop.rounds.most = std::min(rounds, std::floor(INT_MAX / 2.0 / std::abs(stride))); // an int must not overflow
    Expression &guard = countsLaps(loop) ? *loop.value : loop.value->operands[0];
    guard.operands[1].number = evaluateConstant(*loop.variable->value)[0] + loop.rounds.most * stride;
}

const Expression &writtenCondition(const Statement &loop)
{
    return loop.value->text == "&&" ? loop.value->operands[1] : *loop.value;
}

double costOf(const Expression &expression)
{
    double cost = 0;
    forEachExpression(expression, [&](const Expression &inner) {
        cost += inner.kind == Kind::Call ? inner.declaration->cost + 1 : 1;
    });
    return cost;
}

double costOf(const std::vector<Statement> &statements)
{
    double total = 0;
    for (const Statement &statement : statements) {
        double cost = 1 + costOf(statement.body) + costOf(statement.otherwise);
        cost += statement.value ? costOf(*statement.value) : 0;
        cost += statement.variable ? costOf(*statement.variable->value) : 0;
        if (statement.kind == Statement::Kind::For)
            cost *= statement.rounds.most;
        total += cost;
    }
    return total;
}

bool alwaysReturns(const std::vector<Statement> &statements)
{
    return std::ranges::any_of(statements, [](const Statement &statement) {
        if (statement.kind == Statement::Kind::If)
            return alwaysReturns(statement.body) && alwaysReturns(statement.otherwise);
        return statement.kind == Statement::Kind::Return
               || (statement.kind == Statement::Kind::Block && alwaysReturns(statement.body));
    });
}

bool assignsFirst(const Declaration &function, const Declaration &parameter)
{
    for (const Statement &statement : function.body) {
        if (statement.kind == Statement::Kind::Evaluate && statement.value->kind == Kind::Assign
            && statement.value->text == "=" && names(statement.value->operands[0], parameter))
            return !mentions(statement.value->operands[1], parameter);
        bool isTooLate = false;
        forEachExpression(statement,
                          [&](const Expression &inner) { isTooLate |= inner.declaration == &parameter; });
        forEachStatement(statement,
                         [&](const Statement &inner) { isTooLate |= inner.kind == Statement::Kind::Return; });
        if (isTooLate)
            return false;
    }
    return false;
}

} // namespace glint::language
