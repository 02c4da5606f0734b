#include "core/language/usage.h"

namespace glint::language {

Usage::Usage(const QList<const Declaration *> &roots)
{
    for (const Declaration *root : roots) {
        add(root);
        for (const auto &part : root->parts)
            add(part.get());
    }
}

QList<const Declaration *> Usage::membersOf(const Declaration &structure) const
{
    QList<const Declaration *> members;
    for (const auto &member : structure.parts) {
        if (has(*member))
            members.append(member.get());
    }
    if (members.isEmpty())
        members.append(structure.parts.front().get());
    return members;
}

void Usage::add(const Expression &expression)
{
    add(expression.declaration);
    add(expression.type.structure);
}

void Usage::add(const Declaration *declaration)
{
    using Kind = Declaration::Kind;
    if (!declaration || has(*declaration))
        return;
    m_used.insert(declaration);
    add(declaration->type.structure);
    for (const auto &part : declaration->parts)
        add(part->type.structure);

    const auto addExpression = [&](const Expression &expression) { add(expression); };
    if (declaration->kind == Kind::Constant || (declaration->kind == Kind::Static && declaration->value))
        forEachExpression(*declaration->value, addExpression);
    for (const Statement &statement : declaration->body) {
        forEachExpression(statement, addExpression);
        forEachStatement(statement,
                         [&](const Statement &inner) { m_discards |= inner.kind == Statement::Kind::Discard; });
    }
    if (declaration->kind != Kind::Local && declaration->kind != Kind::Parameter
        && declaration->kind != Kind::Member)
        m_globals.append(declaration);
}

} // namespace glint::language
