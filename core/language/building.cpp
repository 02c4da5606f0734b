#include "core/language/building.h"

#include "core/language/intrinsics.h"

namespace glint::language {
namespace {

using Kind = Expression::Kind;

class Copier
{
public:
    explicit Copier(Copies &copies) : m_copies(copies) {}

    std::unique_ptr<Declaration> declaration(const Declaration &original)
    {
        const Declaration &d = original;
        auto copy = std::make_unique<Declaration>(
            d.kind, d.name, d.typeName, d.at, d.remarks, d.passing, d.isConst, d.isArray, d.length,
            expression(d.value), Declarations(), std::vector<Statement>(), d.marks, d.isExternal, d.type,
            d.constantValue, d.counterRange, d.cost, d.readsInputs, d.isOfEffect);
        copy->semantic = d.semantic;
        copy->interpolation = d.interpolation;
        m_copies.insert(&original, copy.get());
        for (const auto &part : original.parts)
            copy->parts.push_back(declaration(*part));
        copy->body = statements(original.body);
        return copy;
    }

    Statement statement(const Statement &s)
    {
        return {s.kind,
                s.at,
                s.remarks,
                s.variable ? declaration(*s.variable) : nullptr,
                expression(s.value),
                expression(s.step),
                statements(s.body),
                statements(s.otherwise),
                s.rounds};
    }

private:
    std::optional<Expression> expression(std::optional<Expression> copy) const
    {
        if (copy)
            editEach(*copy, [&](Expression &e) { e.declaration = m_copies.value(e.declaration, e.declaration); });
        return copy;
    }

    std::vector<Statement> statements(const std::vector<Statement> &originals)
    {
        std::vector<Statement> copies;
        copies.reserve(originals.size());
        for (const Statement &original : originals)
            copies.push_back(statement(original));
        return copies;
    }

    Copies &m_copies;
};

} // namespace

Expression nameOf(const Declaration &variable)
{
    return {.kind = Kind::Name, .text = variable.name, .type = variable.type, .declaration = &variable};
}

Expression callOf(const Declaration &function, std::vector<Expression> arguments)
{
    const Position at = arguments.front().at;
    return {Kind::Call, at, function.name, std::move(arguments), function.type, 0, &function};
}

Expression intrinsicOf(const Intrinsic &intrinsic, std::vector<Expression> arguments, const Type &type)
{
    const Position at = arguments.front().at;
    return {Kind::Intrinsic, at, intrinsic.name, std::move(arguments), type, 0, nullptr, &intrinsic};
}

Expression binaryOf(const QString &symbol, Expression left, Expression right)
{
    const Position at = left.at;
    const Type type = givesBool(symbol) ? boolType : left.type.isScalar() ? right.type : left.type;
    return {Kind::Binary, at, symbol, {std::move(left), std::move(right)}, type};
}

Expression memberOf(Expression whole, const Declaration &member)
{
    const Position at = whole.at;
    return {Kind::Member, at, member.name, {std::move(whole)}, member.type, 0, &member};
}

Expression elementOf(Expression whole, int index)
{
    const Position at = whole.at;
    const Type from = whole.type;
    const Type type = from.length > 0 ? from.element() : Type{from.base, from.isMatrix ? from.width() : 1};
    return {Kind::Index, at, "[", {std::move(whole), {.at = at, .type = intType, .number = double(index)}}, type};
}

Expression swizzleOf(Expression vector, const QString &letters)
{
    const Position at = vector.at;
    const Type type{vector.type.base, int(letters.size())};
    return {Kind::Swizzle, at, letters, {std::move(vector)}, type};
}

Statement declarationOf(const QString &name, Expression value)
{
    value.isBracketed = false;
    Statement made{.kind = Statement::Kind::Declare, .at = value.at, .variable = std::make_unique<Declaration>()};
    made.variable->name = name;
    made.variable->type = value.type;
    made.variable->value = std::move(value);
    return made;
}

Statement assignmentOf(Expression target, const QString &symbol, Expression value)
{
    const Position at = target.at;
    const Type type = target.type;
    return {.kind = Statement::Kind::Evaluate,
            .at = at,
            .value = Expression{Kind::Assign, at, symbol, {std::move(target), std::move(value)}, type}};
}

std::unique_ptr<Declaration> copyOf(const Declaration &original)
{
    Copies copies;
    return Copier(copies).declaration(original);
}

Statement copyOf(const Statement &original, Copies &copies)
{
    return Copier(copies).statement(original);
}

} // namespace glint::language
