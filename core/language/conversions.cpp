#include "core/language/conversions.h"

#include <cmath>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

Expression wrapped(Kind kind, Expression value, const Type &type, const QString &text = {})
{
    Expression outer{.kind = kind, .at = value.at, .text = text, .type = type};
    outer.startsLine = std::exchange(value.startsLine, false);
    value.isBracketed = false;
    outer.operands.push_back(std::move(value));
    return outer;
}

/// The types of an array's elements or a struct's members.
QList<Type> partsOf(const Type &type)
{
    QList<Type> parts(type.length, type.element());
    if (type.length == 0 && type.structure) {
        for (const auto &member : type.structure->parts)
            parts.append(member->type);
    }
    return parts;
}

} // namespace

std::optional<int> conversionCost(const Type &from, const Type &to)
{
    if (from == to)
        return 0;
    if (from.isScalar() && to.isPlain())
        return (to.size > 1 ? resizingCost : 0) + (from.base == to.base ? 0 : from.base < to.base ? 1 : 2);
    if (from.isVector() && to.isPlain() && to.size < from.size)
        return 8 + from.size - to.size;
    if (from.isMatrix && to.isMatrix && from.length + to.length == 0 && to.size < from.size)
        return 8;
    return std::nullopt;
}

Expression converted(Expression value, const Type &to)
{
    if (value.type.isVector() && to.size < value.type.size)
        value = wrapped(Kind::Swizzle, std::move(value), floatType(to.size), QString("xyz").first(to.size));
    if (value.type == to)
        return value;
    if (to.isVector())
        return wrapped(Kind::Cast, converted(std::move(value), floatType()), to);
    if (value.kind != Kind::Number)
        return wrapped(Kind::Cast, std::move(value), to);
    if (to.base != Base::Float)
        value.number = to.base == Base::Int ? std::clamp<double>(std::trunc(value.number), -INT_MAX, INT_MAX)
                                            : value.number != 0;
    value.type = to;
    return value;
}

Type commonType(const Type &a, const Type &b)
{
    const int size = a.size == 1 || b.size == 1 ? std::max(a.size, b.size) : std::min(a.size, b.size);
    return {std::max({a.base, b.base, Base::Int}), size};
}

Expression literal(const Type &type, const Numbers &numbers)
{
    if (type.isScalar())
        return {.type = type, .number = numbers[0]};
    if (type.isVector() && std::ranges::count(numbers, numbers[0]) == numbers.size())
        return converted(literal(floatType(), numbers), type);

    Expression whole{.kind = type.length > 0 ? Kind::List : Kind::Construct, .type = type};
    const QList<Type> parts =
        type.length > 0 || type.structure ? partsOf(type) : QList<Type>(numbers.size(), floatType());
    const double *next = numbers.data();
    for (const Type &part : parts) {
        whole.operands.push_back(literal(part, Numbers(next, next + part.numberCount())));
        next += part.numberCount();
    }
    return whole;
}

Expression fixedLiteral(const Type &type, const Numbers &numbers)
{
    Expression value = literal(type, numbers);
    value.isFixed = true;
    return value;
}

Expression zeroOf(const Type &type)
{
    if (type.structure && type.length == 0)
        return {.kind = Kind::Zero, .type = type};
    Expression zero = literal(type, Numbers(type.numberCount(), 0));
    if (type.structure)
        std::ranges::fill(zero.operands, zeroOf(type.element()));
    return zero;
}

} // namespace glint::language
