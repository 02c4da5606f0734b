#include "core/language/syntax.h"

#include <QHash>

namespace glint::language {
namespace {

void editEach(Expression &expression, const std::function<void(Expression &)> &edit)
{
    for (Expression &operand : expression.operands)
        editEach(operand, edit);
    edit(expression);
}

} // namespace

void forEachExpression(const Expression &expression, const std::function<void(const Expression &)> &visit)
{
    visit(expression);
    for (const Expression &operand : expression.operands)
        forEachExpression(operand, visit);
}

void forEachExpression(const Statement &statement, const std::function<void(const Expression &)> &visit)
{
    forEachStatement(statement, [&](const Statement &inner) {
        if (inner.variable && inner.variable->value)
            forEachExpression(*inner.variable->value, visit);
        if (inner.value)
            forEachExpression(*inner.value, visit);
        if (inner.step)
            forEachExpression(*inner.step, visit);
    });
}

void forEachStatement(const Statement &statement, const std::function<void(const Statement &)> &visit)
{
    visit(statement);
    for (const Statement &inner : statement.body)
        forEachStatement(inner, visit);
    for (const Statement &inner : statement.otherwise)
        forEachStatement(inner, visit);
}

void editEach(std::vector<Statement> &statements, const std::function<void(Expression &)> &edit)
{
    for (Statement &statement : statements) {
        if (statement.variable && statement.variable->value)
            editEach(*statement.variable->value, edit);
        if (statement.value)
            editEach(*statement.value, edit);
        if (statement.step)
            editEach(*statement.step, edit);
        editEach(statement.body, edit);
        editEach(statement.otherwise, edit);
    }
}

int componentOf(QChar letter)
{
    return int(QLatin1StringView("xyzwrgba").indexOf(letter) % 4);
}

int precedenceOf(const QString &symbol)
{
    static const QHash<QString, int> levels{{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<", 4},
                                            {">", 4},  {"<=", 4}, {">=", 4}, {"+", 5},  {"-", 5},
                                            {"*", 6},  {"/", 6},  {"%", 6}};
    return levels.value(symbol);
}

} // namespace glint::language
