#include "core/language/expression_checker.h"

#include "core/base/text.h"
#include "core/language/building.h"
#include "core/language/call_checker.h"
#include "core/language/conversions.h"
#include "core/language/hlsl_forms.h"
#include "core/language/interpreter.h"

#include <QRegularExpression>
#include <QSet>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

Expression name(Expression e, const Context &context)
{
    e.declaration = context.find(e.text).value(0);
    if (const Declaration *unfinished = context.unfinishedVariable;
        unfinished && unfinished->name == e.text && !(context.isHlsl() && e.declaration))
        context.fail(e.at, QString("\"%1\" is used to work out its own value").arg(e.text));
    if (!e.declaration)
        context.failUnknown(e.at, "name", e.text);
    if (e.declaration->kind == Declaration::Kind::Function || e.declaration->kind == Declaration::Kind::Struct)
        context.fail(e.at, QString("\"%1\" is not a value").arg(e.text));
    if (context.isHlsl() && e.declaration->type.isTexture())
        context.fail(e.at, "Glint can read a texture and hand it to a function, but not keep it in a variable");
    if (e.declaration->type.base == Base::Texture)
        context.fail(e.at, QString("a texture can only be read, as in tex2D(%1, s.uv)").arg(e.text));
    if (e.declaration->type.base == Base::Cube)
        context.fail(e.at, QString("a cube can only be read, as in texCUBE(%1, s.normal)").arg(e.text));
    if (e.declaration->kind == Declaration::Kind::Uniform && e.declaration->value)
        return *e.declaration->value; // a property under another type, or a constant made of properties
    e.type = e.declaration->type;
    return e;
}

Expression swizzle(Expression e, const Context &context)
{
    static const QRegularExpression letters("^([xyzw]{1,4}|[rgba]{1,4})$");
    const Type whole = e.operands[0].type;
    const auto isInside = [&](QChar letter) { return componentOf(letter) < whole.size; };
    if (!whole.isPlain() || !letters.match(e.text).hasMatch() || !std::ranges::all_of(e.text, isInside))
        context.fail(e.at, QString("a %1 has no \".%2\"").arg(whole.name(), e.text));
    e.type = {whole.isInteger() && whole != intType ? whole.base : Base::Float, int(e.text.size())};
    if (whole.isScalar())
        return converted(std::move(e.operands[0]), e.type);
    e.kind = Kind::Swizzle;
    return e;
}

Expression member(Expression e, const Context &context)
{
    const Type whole = e.operands[0].type;
    if (const std::optional<Expression> elements = context.isHlsl() ? matrixElements(e, context) : std::nullopt)
        return *elements;
    if (!whole.structure || whole.length > 0)
        return swizzle(std::move(e), context);
    QStringList names;
    for (const auto &part : whole.structure->parts) {
        if (part->name == e.text) {
            e.declaration = part.get();
            e.type = part->type;
            return e;
        }
        names.append(part->name);
    }
    context.skipIfDoubtful(e.text);
    context.fail(e.at, QString("%1 has no \"%2\"; expected %3").arg(whole.name(), e.text, alternatives(names)));
}

Expression index(Expression e, const Context &context)
{
    const Type whole = e.operands[0].type;
    if (whole.length == 0 && !whole.isVector() && !whole.isMatrix)
        context.fail(e.at, QString("a %1 has no elements").arg(whole.name()));
    e.type = whole.length > 0 ? whole.element() : Type{whole.base, whole.isMatrix ? whole.width() : 1};
    const double last = (whole.length > 0 ? whole.length : whole.size) - 1;

    Expression &which = e.operands[1];
    which = convertedOrFail(std::move(which), intType, context);
    if (isConstant(which)) {
        if (const double number = evaluateConstant(which)[0]; !(number >= 0 && number <= last))
            context.fail(which.at, QString("the index of a %1 runs from 0 to %2").arg(whole.name()).arg(last));
        return e;
    }
    // Reading past the end is undefined, and differs between GPUs.
    const auto range = which.kind == Kind::Name ? which.declaration->counterRange : std::nullopt;
    if (!range || range->first < 0 || range->second > last)
        which = builtinCall("clamp", which.at, {which, literal(intType, {0}), literal(intType, {last})}, context);
    return e;
}

Expression cast(Expression e, const Context &context)
{
    const Type type = context.typeNamed(e.text, e.at);
    Expression &value = e.operands[0];
    if (!type.isPlain() && type.base != Base::Void && !type.isTexture() && value.kind == Kind::Number
        && value.number == 0)
        return zeroOf(type);
    return convertedOrFail(std::move(value), type, context);
}

Expression unary(Expression e, const Context &context)
{
    Expression &value = e.operands[0];
    if (context.isHlsl() && (e.text == "!" ? value.type.isVector() : e.text == "-" && value.type.isMatrix))
        return binary(e.text == "!" ? "==" : "*", e.at, value, literal(floatType(), {e.text == "!" ? 0. : -1.}),
                      context);
    if (!value.type.isPlain() || (e.text == "!" && value.type.isVector())
        || (e.text == "~" && value.type.base == Base::Float))
        context.fail(e.at, QString("\"%1\" cannot be applied to a %2").arg(e.text, value.type.name()));
    e.type = e.text == "!" ? boolType : commonType(value.type, value.type);
    value = converted(std::move(value), e.type);
    if (e.text == "-" && e.type.base == Base::Uint) // Godot cannot negate one
        return binary("-", e.at, zeroOf(uintType), std::move(value), context);
    if (e.text == "-" && value.kind == Kind::Number)
        return literal(e.type, {-value.number});
    return e;
}

/// 1 in each component that is not 0.
Expression nonZero(Expression value, const Context &context)
{
    const Position at = value.at;
    return builtinCall("abs", at, {builtinCall("sign", at, {std::move(value)}, context)}, context);
}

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

Expression conditional(Expression e, const Context &context)
{
    requireNoOutputs(e, context);
    const Type a = e.operands[1].type;
    const Type b = e.operands[2].type;
    const Type common = commonType(a, b);
    if (e.operands[0].type.isVector() && a.isPlain() && b.isPlain() && common.isInteger() && common != intType) {
        const auto chosen = [&](std::vector<Expression> parts) {
            return conditional({Kind::Conditional, e.at, e.text, std::move(parts)}, context);
        };
        const std::vector<Expression> parts = forEachComponent(e.operands, context, chosen);
        return constructed({common.base, int(parts.size())}, {.at = e.at, .operands = parts}, context);
    }
    if (e.operands[0].type.isVector())
        return builtinCall("lerp", e.at, {e.operands[2], e.operands[1], nonZero(e.operands[0], context)}, context);
    if (!e.operands[0].type.isScalar())
        context.fail(e.at, "a condition is a comparison or a number, not a " + e.operands[0].type.name());
    if ((!a.isPlain() || !b.isPlain()) && !(context.isHlsl() && a == b && a.base != Base::Void))
        context.fail(e.at,
                     QString("\"?\" cannot choose between a %1 and a %2; write an if").arg(a.name(), b.name()));
    e.type = a == b ? a : common;
    for (size_t i = 0; i < 3; ++i)
        e.operands[i] = converted(std::move(e.operands[i]), i == 0 ? boolType : e.type);
    return e;
}

Expression withOperandsChecked(Expression e, const Context &context)
{
    for (Expression &operand : e.operands)
        operand = checked(std::move(operand), context);
    return e;
}

Expression assignmentAsValue(Expression e, const Context &context)
{
    const QString undoing = !e.givesOldValue ? QString() : e.text == "+=" ? "-" : "+";
    e = checkedAction(std::move(e), context);
    return undoing.isEmpty() ? e : binary(undoing, e.at, e, literal(intType, {1}), context);
}

Expression checkedBare(Expression e, const Context &context)
{
    if (e.kind == Kind::Call)
        return checkedCall(std::move(e), context);
    if (e.kind == Kind::Assign && context.isHlsl())
        return assignmentAsValue(std::move(e), context);
    if (e.kind == Kind::Assign)
        context.fail(e.at, "an assignment, ++ or -- must be a statement of its own (to compare, write ==)");
    e = withOperandsChecked(std::move(e), context);
    switch (e.kind) {
    case Kind::Name:
        return name(std::move(e), context);
    case Kind::Member:
        return member(std::move(e), context);
    case Kind::Index:
        return index(std::move(e), context);
    case Kind::Cast:
        return cast(std::move(e), context);
    case Kind::Unary:
        return unary(std::move(e), context);
    case Kind::Binary:
        return binary(e.text, e.at, std::move(e.operands[0]), std::move(e.operands[1]), context);
    case Kind::Conditional:
        return conditional(std::move(e), context);
    case Kind::List:
        context.fail(e.at, "write the type's name and brackets here, as in float3(1, 0, 0)");
    default:
        return e;
    }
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

/// GLSL cannot write to a row, so `m[1] = row` becomes `m = float3x3(m[0], row, m[2])`.
void widenRowAssignment(Expression &target, Expression &value, const Context &context)
{
    const Type whole = target.kind == Kind::Index ? target.operands[0].type : Type();
    if (!whole.isMatrix || whole.length > 0 || !isConstant(target.operands[1]))
        return;
    Expression rows{
        .kind = Kind::Construct, .at = value.at, .operands = {size_t(whole.size), target}, .type = whole};
    for (int row = 0; row < whole.size; ++row)
        rows.operands[row].operands[1] = literal(intType, {double(row)});
    rows.operands[size_t(evaluateConstant(target.operands[1])[0])] = convertedOrFail(value, target.type, context);
    value = std::move(rows);
    target = Expression(target.operands[0]);
}

} // namespace

Expression checked(Expression expression, const Context &context)
{
    const Position at = expression.at;
    const bool isBracketed = expression.isBracketed;
    const bool startsLine = expression.startsLine;
    Expression result = checkedBare(std::move(expression), context);
    result.at = at;
    result.isBracketed = isBracketed;
    result.startsLine = startsLine;
    return result;
}

Expression checkedAs(Expression e, const Type &type, const Context &context)
{
    if (e.kind != Kind::List)
        return convertedOrFail(checked(std::move(e), context), type, context);
    if (context.isHlsl())
        return fromList(std::move(e), type, context);
    if (type.length == 0)
        return constructed(type, withOperandsChecked(std::move(e), context), context);
    if (std::cmp_not_equal(e.operands.size(), type.length))
        context.fail(
            e.at,
            QString("a %1 needs %2 values, not %3").arg(type.name()).arg(type.length).arg(e.operands.size()));
    for (Expression &element : e.operands)
        element = checkedAs(std::move(element), type.element(), context);
    e.type = type;
    return e;
}

Expression checkedAction(Expression e, const Context &context)
{
    if (e.kind != Kind::Assign)
        return checked(std::move(e), context);
    Expression &target = e.operands[0];
    Expression &value = e.operands[1];
    target = checked(std::move(target), context);
    value = value.kind == Kind::Assign ? assignmentAsValue(std::move(value), context)
                                       : checked(std::move(value), context);
    if (e.text == "=")
        widenRowAssignment(target, value, context);
    if (context.isHlsl())
        widenMatrixAssignment(e, context);
    requireWritable(target, context);
    if (!context.isHlsl() || e.text != "=")
        requireNoOutputs(target, context);
    e.type = target.type;
    if (e.text != "=") {
        value = binary(e.text.chopped(1), e.at, target, std::move(value), context);
        if (value.kind == Kind::Binary && value.type == e.type && value.operands[0].kind == target.kind
            && value.operands[0].type == e.type) {
            value = Expression(std::move(value.operands[1]));
            return e;
        }
        e.text = "=";
    }
    value = convertedOrFail(std::move(value), e.type, context);
    return e;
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
