#include "core/language/writes.h"

namespace glint::language {
namespace {

using Kind = Expression::Kind;

const Declaration *variableOf(const Expression &target)
{
    return target.kind == Kind::Name ? target.declaration : variableOf(target.operands[0]);
}

Write writeOf(const Expression &assignment)
{
    static const QHash<QString, Write::Kind> kinds{{"=", Write::Kind::Set},
                                                   {"+=", Write::Kind::Add},
                                                   {"-=", Write::Kind::Subtract},
                                                   {"/=", Write::Kind::Divide}};
    const Expression &target = assignment.operands[0];
    const Expression &value = assignment.operands[1];
    const bool isSpeltOut = assignment.text == "=" && target.kind == Kind::Name && value.kind == Kind::Binary
                            && value.operands[0].kind == Kind::Name
                            && value.operands[0].declaration == target.declaration;
    if (isSpeltOut)
        return {target.declaration, kinds.value(value.text + '=', Write::Kind::Other), &value.operands[1]};
    return {variableOf(target), kinds.value(assignment.text, Write::Kind::Other), &value};
}

} // namespace

QList<Write> writesIn(const Expression &expression)
{
    if (expression.kind == Kind::Assign)
        return {writeOf(expression)};
    QList<Write> outputs;
    for (size_t i = 0; expression.kind == Kind::Call && i < expression.operands.size(); ++i) {
        if (const Declaration &parameter = *expression.declaration->parts[i]; parameter.passing != Passing::In)
            outputs.append({variableOf(expression.operands[i]), Write::Kind::Other, nullptr, &parameter});
    }
    return outputs;
}

Writes::Writes(const Declarations &module)
{
    for (const auto &function : module) {
        for (const Statement &statement : function->body) {
            forEachStatement(statement, [&](const Statement &inner) { add(inner, *function); });
            forEachExpression(statement, [&](const Expression &inner) { add(inner); });
        }
    }
}

void Writes::add(const Statement &statement, const Declaration &function)
{
    if (const Declaration *variable = statement.variable.get())
        m_writes[variable].append({variable, Write::Kind::Set, &*variable->value});
    if (statement.kind == Statement::Kind::For)
        m_loops.insert(statement.variable.get(), &statement);
    if (statement.kind == Statement::Kind::Return && statement.value)
        m_writes[&function].append({&function, Write::Kind::Set, &*statement.value});
}

void Writes::add(const Expression &expression)
{
    for (const Write &write : writesIn(expression))
        m_writes[write.variable].append(write);
    for (size_t i = 0; expression.kind == Kind::Call && i < expression.operands.size(); ++i) {
        const Declaration *parameter = expression.declaration->parts[i].get();
        m_writes[parameter].append({parameter, Write::Kind::Set, &expression.operands[i]});
    }
}

} // namespace glint::language
