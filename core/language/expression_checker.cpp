#include "core/language/expression_checker.h"

#include "core/base/text.h"
#include "core/language/building.h"
#include "core/language/call_checker.h"
#include "core/language/conversions.h"
#include "core/language/hlsl_forms.h"
#include "core/language/interpreter.h"
#include "core/language/operator_checker.h"

#include <QRegularExpression>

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

} // namespace glint::language
