#include "core/language/bounds.h"

#include "core/language/flow.h"
#include "core/language/intrinsics.h"

#include <QScopedValueRollback>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

/// A chain of variables may be far longer than the stack is deep.
constexpr int maxBoundsDepth = 200;
constexpr Interval noNumber{HUGE_VAL, -HUGE_VAL};

Interval united(const Interval &a, const Interval &b)
{
    return {std::min(a.min, b.min), std::max(a.max, b.max)};
}

Interval multiplied(const Interval &a, const Interval &b)
{
    const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };
    const auto [least, most] =
        std::minmax({times(a.min, b.min), times(a.min, b.max), times(a.max, b.min), times(a.max, b.max)});
    return {least, most};
}

Interval inverted(const Interval &a)
{
    if (a.min >= 0)
        return {1 / std::abs(a.max), 1 / std::abs(a.min)}; // a zero may be -0
    return a.max < 0 ? Interval{1 / a.max, 1 / a.min} : anyNumber;
}

Interval truncated(const Interval &a)
{
    return {std::trunc(a.min), std::trunc(a.max)};
}

Interval combined(const QString &symbol, const Interval &a, const Interval &b)
{
    if (symbol == "+")
        return {a.min + b.min, a.max + b.max};
    if (symbol == "-")
        return {a.min - b.max, a.max - b.min};
    if (symbol == "&" && b.min >= 0)
        return {0, b.max};
    if (symbol == "%") // of uints
        return {0, b.max - 1};
    if (isBitOperator(symbol))
        return anyNumber;
    return multiplied(a, symbol == "/" ? inverted(b) : b);
}

} // namespace

Interval sliderBounds(const Declaration &uniform)
{
    return uniform.slider ? Interval{uniform.slider->first, uniform.slider->second} : anyNumber;
}

Interval Bounds::of(const Expression &expression)
{
    const QScopedValueRollback deeper(m_depth, m_depth + 1);
    if (expression.type == boolType)
        return {0, 1};
    const Interval found = m_depth < maxBoundsDepth ? ofOperation(expression) : anyNumber;
    const bool isKnown = found.min <= found.max;
    if (expression.type.base == Base::Uint && !(isKnown && found.min >= 0 && found.max <= UINT_MAX))
        return {0, HUGE_VAL}; // it may have wrapped round
    if (!isKnown)
        return anyNumber;
    return expression.type.isInteger() ? truncated(found) : found;
}

Interval Bounds::of(const Declaration &declared)
{
    if (declared.constantValue) {
        const auto [least, most] = std::ranges::minmax(*declared.constantValue);
        return {least, most};
    }
    if (declared.kind == Declaration::Kind::Uniform)
        return m_uniforms(declared);
    if (declared.kind == Declaration::Kind::Static)
        return anyNumber;
    // While it is being worked out, a variable that depends on itself may be anything.
    if (m_known.tryInsert(&declared, anyNumber).inserted) {
        const Statement *loop = m_writes.loopOf(declared);
        const Interval found = loop ? ofCounter(*loop) : ofWrites(declared);
        m_known.insert(&declared, found);
    }
    return m_known[&declared];
}

Interval Bounds::ofOperation(const Expression &e)
{
    switch (e.kind) {
    case Kind::Number:
        return {e.number, e.number};
    case Kind::Name:
    case Kind::Call:
        return of(*e.declaration);
    case Kind::Cast: {
        const Interval value = of(e.operands[0]);
        const bool mayWrap =
            e.operands[0].type.base == Base::Uint && e.type.base == Base::Int && value.max > INT_MAX;
        return mayWrap ? anyNumber : value;
    }
    case Kind::Swizzle:
    case Kind::Index:
        return of(e.operands[0]);
    case Kind::List:
    case Kind::Construct:
        return ofOperands(e, 0);
    case Kind::Conditional:
        return ofOperands(e, 1);
    case Kind::Unary:
        return combined(e.text, {0, 0}, of(e.operands[0]));
    case Kind::Binary:
        return combined(e.text, of(e.operands[0]), of(e.operands[1]));
    case Kind::Intrinsic:
        return ofIntrinsic(e);
    default:
        return anyNumber;
    }
}

Interval Bounds::ofIntrinsic(const Expression &call)
{
    static const QStringList rising{"floor", "ceil",  "round", "trunc", "saturate", "min",
                                    "max",   "clamp", "sqrt",  "exp",   "exp2",     "log2"};
    static const QHash<QString, Interval> fixed{
        {"frac", {0, 1}}, {"step", {0, 1}},          {"smoothstep", {0, 1}},     {"sin", {-1, 1}},
        {"cos", {-1, 1}}, {"length", {0, HUGE_VAL}}, {"distance", {0, HUGE_VAL}}};
    if (call.text == "abs") {
        const Interval inner = of(call.operands[0]);
        return {std::max({inner.min, -inner.max, 0.0}), std::max(-inner.min, inner.max)};
    }
    if (call.text == "lerp") {
        const Interval share = of(call.operands[2]);
        return share.min >= 0 && share.max <= 1 ? united(of(call.operands[0]), of(call.operands[1])) : anyNumber;
    }
    if (!rising.contains(call.text))
        return fixed.value(call.text, anyNumber);
    QList<Numbers> least;
    QList<Numbers> most;
    for (const Expression &argument : call.operands) {
        const Interval bounds = of(argument);
        least.append(Numbers{bounds.min});
        most.append(Numbers{bounds.max});
    }
    return {call.intrinsic->evaluate(least)[0], call.intrinsic->evaluate(most)[0]};
}

Interval Bounds::ofOperands(const Expression &expression, size_t first)
{
    Interval all = noNumber;
    for (size_t i = first; i < expression.operands.size(); ++i)
        all = united(all, of(expression.operands[i]));
    return all;
}

Interval Bounds::ofWrites(const Declaration &declared)
{
    // Glint itself gives the hooks their out parameters.
    if (declared.passing != Passing::In)
        return anyNumber;
    Interval all = noNumber;
    bool isSet = false;
    for (const Write &write : m_writes.to(declared)) {
        if (write.kind == Write::Kind::Divide || write.kind == Write::Kind::Other)
            return anyNumber;
        const Interval value = of(*write.value);
        if (write.kind == Write::Kind::Set) {
            all = united(all, value);
            isSet = true;
            continue;
        }
        const Interval change = write.kind == Write::Kind::Add ? value : combined("-", {0, 0}, value);
        all = {change.min < 0 ? -HUGE_VAL : all.min, change.max > 0 ? HUGE_VAL : all.max};
    }
    return isSet ? all : anyNumber;
}

Interval Bounds::ofCounter(const Statement &loop)
{
    const double first = of(*loop.variable->value).min;
    const Interval bound = of(writtenCondition(loop).operands[1]);
    return strideOf(loop) > 0 ? Interval{first, std::max(first, bound.max)}
                              : Interval{std::min(first, bound.min), first};
}

} // namespace glint::language
