#include "core/language/operator_checker.h"

#include "core/language/building.h"
#include "core/language/call_checker.h"
#include "core/language/conversions.h"
#include "core/language/hlsl_forms.h"
#include "core/language/interpreter.h"

#include <QSet>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

/// Only HLSL compares vectors with operators. Here that gives a vector of ones and zeros.
Expression comparison(const QString &symbol, const Position &at, Expression a, Expression b,
                      const Context &context)
{
    if (commonType(a.type, b.type).isInteger()) { // a float would lose their low bits
        const auto compared = [&](std::vector<Expression> pair) {
            return binary(symbol, at, std::move(pair[0]), std::move(pair[1]), context);
        };
        return constructed(floatType(commonType(a.type, b.type).size),
                           {.at = at, .operands = forEachComponent({a, b}, context, compared)}, context);
    }
    if (symbol == "<" || symbol == ">=")
        std::swap(a, b);
    Expression result = precedenceOf(symbol) == precedenceOf("==")
                            ? nonZero(binary("-", at, std::move(a), std::move(b), context), context)
                            : builtinCall("step", at, {std::move(a), std::move(b)}, context);
    const bool isOpposite = symbol == "<" || symbol == ">" || symbol == "==";
    return isOpposite ? binary("-", at, literal(floatType(), {1}), std::move(result), context) : result;
}

bool isShift(const QString &symbol)
{
    return precedenceOf(symbol) == precedenceOf("<<");
}

std::pair<Type, Type> bitOperandTypes(const QString &symbol, const Position &at, const Type &a, const Type &b,
                                      const Context &context)
{
    Type common = commonType(a, b);
    if (!common.isInteger())
        context.fail(at, QString("\"%1\" takes integers, not a %2 and a %3").arg(symbol, a.name(), b.name()));
    if (isShift(symbol))
        common.base = commonType(a, a).base;
    return {common, b.isScalar() ? Type{common.base} : common};
}

/// HLSL takes a shift's count modulo 32, where GLSL leaves a larger one undefined.
void limitShift(Expression &count)
{
    const auto fits = [](double number) { return number >= 0 && number < 32; };
    if (!isConstant(count) || !std::ranges::all_of(evaluateConstant(count), fits))
        count = binaryOf("&", count, literal({count.type.base}, {31}));
}

/// The types that the two sides of an operator are converted to.
std::pair<Type, Type> operandTypes(const QString &symbol, const Position &at, const Type &a, const Type &b,
                                   const Context &context)
{
    if (a.isMatrix && a.length == 0 && b.isScalar() && (symbol == "*" || symbol == "/"))
        return {a, floatType()};
    if (b.isMatrix && b.length == 0 && a.isScalar() && symbol == "*")
        return {floatType(), b};
    if (a.isMatrix && a.length == 0 && a == b && (symbol == "+" || symbol == "-"))
        return {a, b};
    if (!a.isPlain() || !b.isPlain()) {
        context.fail(at, QString("\"%1\" cannot combine a %2 and a %3%4")
                             .arg(symbol, a.name(), b.name(), a.isMatrix || b.isMatrix ? "; use mul" : ""));
    }
    if (isBitOperator(symbol))
        return bitOperandTypes(symbol, at, a, b, context);
    if (givesBool(symbol) && (a.isVector() || b.isVector()))
        context.fail(at, QString("\"%1\" joins two conditions, not vectors; use any or all").arg(symbol));
    if (symbol == "&&" || symbol == "||")
        return {boolType, boolType};
    const Type common = commonType(a, b);
    return {a.isScalar() ? Type{common.base} : common, b.isScalar() ? Type{common.base} : common};
}

} // namespace

Expression nonZero(Expression value, const Context &context)
{
    const Position at = value.at;
    return builtinCall("abs", at, {builtinCall("sign", at, {std::move(value)}, context)}, context);
}

Expression convertedOrFail(Expression value, const Type &type, const Context &context)
{
    if (context.isHlsl() && (!conversionCost(value.type, type) || type.length > 0)) {
        if (std::optional<Expression> reshaped = convertedAsHlsl(value, type, context))
            return std::move(*reshaped);
    }
    if (!conversionCost(value.type, type))
        context.fail(value.at, QString("expected a %1, not a %2").arg(type.name(), value.type.name()));
    if (type.length > 0)
        context.fail(value.at, "an array is copied one element at a time");
    return converted(std::move(value), type);
}

Expression binary(const QString &symbol, const Position &at, Expression left, Expression right,
                  const Context &context)
{
    const bool compares = givesBool(symbol) && precedenceOf(symbol) > precedenceOf("&&");
    if (compares && left.type.isPlain() && right.type.isPlain() && std::max(left.type.size, right.type.size) > 1)
        return comparison(symbol, at, std::move(left), std::move(right), context);
    if (auto each = context.isHlsl() ? elementwise(symbol, left, right, context) : std::nullopt)
        return std::move(*each);
    const auto [a, b] = operandTypes(symbol, at, left.type, right.type, context);
    Expression e{.kind = Kind::Binary, .at = at, .text = symbol};
    e.operands.push_back(converted(std::move(left), a));
    e.operands.push_back(converted(std::move(right), b));
    e.type = givesBool(symbol) ? boolType : a.isScalar() ? b : a;
    if (a == boolType)
        requireNoOutputs(e.operands[1], context);
    if (isShift(symbol))
        limitShift(e.operands[1]);
    if ((symbol == "/" || symbol == "%") && b.isInteger() && isConstant(e.operands[1])
        && evaluateConstant(e.operands[1]).contains(0.0))
        context.fail(at, "this divides by zero");
    // GLSL's % takes no floats, and leaves negative ints undefined.
    if (symbol != "%" || e.type.base == Base::Uint)
        return e;
    if (e.type.base == Base::Float)
        return builtinCall("fmod", at, std::move(e.operands), context);
    return preludeCall("truncatedMod", at,
                       {converted(std::move(e.operands[0]), e.type), converted(std::move(e.operands[1]), e.type)},
                       context);
}

void requireWritable(const Expression &target, const Context &context)
{
    if (target.kind == Kind::Name) {
        const Declaration &declared = *target.declaration;
        if (declared.counterRange)
            context.fail(target.at, "a loop's counter changes only in the loop's own step");
        if (declared.isConst || declared.kind == Declaration::Kind::Uniform)
            context.fail(target.at, QString("\"%1\" cannot be changed; copy it to a variable").arg(declared.name));
        return;
    }
    if (target.kind != Kind::Member && target.kind != Kind::Swizzle && target.kind != Kind::Index)
        context.fail(target.at, "only a variable can be given a value");
    if (target.kind == Kind::Swizzle
        && QSet<QChar>(target.text.begin(), target.text.end()).size() < target.text.size())
        context.fail(target.at, "a component cannot be given two values at once");
    if (const Type &whole = target.operands[0].type; whole.isMatrix && whole.length == 0)
        context.fail(target.at, "set a whole matrix, as in float3x3(row0, row1, row2), or a whole row");
    requireWritable(target.operands[0], context);
}

void requireNoOutputs(const Expression &expression, const Context &context)
{
    forEachExpression(expression, [&](const Expression &inner) {
        const auto isOutput = [](const auto &parameter) { return parameter->passing != Passing::In; };
        if (inner.kind == Kind::Call && std::ranges::any_of(inner.declaration->parts, isOutput))
            context.fail(inner.at, "not every language would make this call; make it in a statement of its own");
        if (inner.kind == Kind::Assign && context.isHlsl())
            context.fail(inner.at, "Glint cannot run an assignment here; make it a statement of its own");
    });
}

void requireRepeatable(const Expression &expression, const Context &context)
{
    constexpr int mostParts = 500;
    requireNoOutputs(expression, context);
    int parts = 0;
    forEachExpression(expression, [&](const Expression &) { ++parts; });
    if (parts > mostParts)
        context.fail(expression.at, "this is too long for its place; work it out in a variable first");
}

std::vector<Expression> forEachComponent(const std::vector<Expression> &values, const Context &context,
                                         const std::function<Expression(std::vector<Expression>)> &operation)
{
    Type common = intType;
    for (const Expression &value : values) {
        requireRepeatable(value, context);
        common = commonType(common, value.type);
    }
    std::vector<Expression> results;
    for (const QChar letter : QString("xyzw").first(common.size)) {
        std::vector<Expression> components;
        components.reserve(values.size());
        for (const Expression &value : values)
            components.push_back(value.type.isVector() ? swizzleOf(value, letter) : value);
        results.push_back(operation(std::move(components)));
    }
    return results;
}

} // namespace glint::language
