#include "core/language/conversions.h"

#include "core/language/arithmetic.h"
#include "core/language/building.h"
#include "core/language/intrinsics.h"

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

/// From the least to the most: none, between int and uint, widening, narrowing.
int costOfBases(Base from, Base to)
{
    if (from == to)
        return 0;
    if (Type{from}.isInteger() && Type{to}.isInteger())
        return 1;
    return from < to ? 2 : 4;
}

} // namespace

std::optional<int> conversionCost(const Type &from, const Type &to)
{
    if (from == to)
        return 0;
    constexpr int cuttingCost = 2 * resizingCost;
    if (from.isPlain() && to.isPlain() && (from.size == 1 || from.size == to.size))
        return (to.size > from.size ? resizingCost : 0) + costOfBases(from.base, to.base);
    if (from.isVector() && to.isPlain() && to.size < from.size)
        return cuttingCost + 2 * (from.size - to.size) + (to.isVector() ? costOfBases(from.base, to.base) : 0);
    if (from.isMatrix && to.isMatrix && from.length + to.length == 0 && to.size <= from.size
        && to.width() <= from.width())
        return cuttingCost;
    return std::nullopt;
}

Expression converted(Expression value, const Type &to)
{
    const Type from = value.type;
    if (from.isVector() && to.size < from.size)
        value = wrapped(Kind::Swizzle, std::move(value), {from.base, to.size}, QString("xyz").first(to.size));
    if (value.type == to)
        return value;
    if (from.isScalar() && to.isVector())
        return wrapped(Kind::Cast, converted(std::move(value), {to.base}), to);
    if (value.kind == Kind::Number) {
        value.number = castNumber(value.number, from.base, to.base);
        value.type = to;
        return value;
    }
    // A negative float is 0 as a uint in HLSL, and undefined in GLSL.
    if (from.base == Base::Float && to.base == Base::Uint)
        value = intrinsicOf(*findIntrinsic("max"), {value, zeroOf(floatType())}, value.type);
    return wrapped(Kind::Cast, std::move(value), to);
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
        return converted(literal({type.base}, numbers), type);

    Expression whole{.kind = type.length > 0 ? Kind::List : Kind::Construct, .type = type};
    const QList<Type> parts =
        type.length > 0 || type.structure ? partsOf(type) : QList<Type>(numbers.size(), Type{type.base});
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
