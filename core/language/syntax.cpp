#include "core/language/syntax.h"

#include <QHash>

namespace glint::language {

bool isFilledByGlint(const Declaration &structure)
{
    return !structure.isOfEffect || structure.name == "Surface";
}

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

void editEach(Expression &expression, const std::function<void(Expression &)> &edit)
{
    for (Expression &operand : expression.operands)
        editEach(operand, edit);
    edit(expression);
}

void editEach(std::vector<Statement> &statements, const std::function<void(Expression &)> &edit)
{
    editStatements(statements, [&](Statement &statement) { editOwnExpressions(statement, edit); });
}

void editEach(Declaration &declared, const std::function<void(Expression &)> &edit)
{
    if (declared.value)
        editEach(*declared.value, edit);
    editEach(declared.body, edit);
}

QList<Expression *> ownExpressions(Statement &statement)
{
    QList<Expression *> all;
    for (auto *part :
         {statement.variable ? &statement.variable->value : nullptr, &statement.value, &statement.step}) {
        if (part && *part)
            all.append(&**part);
    }
    return all;
}

void editOwnExpressions(Statement &statement, const std::function<void(Expression &)> &edit)
{
    for (Expression *whole : ownExpressions(statement))
        editEach(*whole, edit);
}

void editStatements(std::vector<Statement> &statements, const std::function<void(Statement &)> &edit)
{
    for (Statement &statement : statements) {
        edit(statement);
        editStatements(statement.body, edit);
        editStatements(statement.otherwise, edit);
    }
}

bool leavesEarly(const Statement &loop)
{
    bool leaves = false;
    forEachStatement(loop, [&](const Statement &inner) {
        leaves |= inner.kind == Statement::Kind::Break || inner.kind == Statement::Kind::Continue
                  || inner.kind == Statement::Kind::Return;
    });
    return leaves;
}

int componentOf(QChar letter)
{
    return int(QLatin1StringView("xyzwrgba").indexOf(letter) % 4);
}

int precedenceOf(const QString &symbol)
{
    static const QHash<QString, int> levels{{"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
                                            {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
                                            {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};
    return levels.value(symbol);
}

bool givesBool(const QString &symbol)
{
    return precedenceOf(symbol) < precedenceOf("+") && !isBitOperator(symbol);
}

bool isBitOperator(const QString &symbol)
{
    static const QStringList symbols{"&", "|", "^", "~", "<<", ">>", "&=", "|=", "^=", "<<=", ">>="};
    return symbols.contains(symbol);
}

} // namespace glint::language
