#include "core/language/call_checker.h"

#include "core/language/arrangement.h"
#include "core/language/conversions.h"
#include "core/language/expression_checker.h"
#include "core/language/hlsl_forms.h"
#include "core/language/interpreter.h"
#include "core/language/intrinsics.h"
#include "core/language/operator_checker.h"
#include "core/language/powers.h"
#include "core/language/texture_checker.h"

#include <cmath>

namespace glint::language {
namespace {

using Kind = Expression::Kind;
using Shape = Intrinsic::Shape;

QString argumentTypes(const Expression &call)
{
    QStringList names;
    for (const Expression &argument : call.operands)
        names.append(argument.type.name());
    return names.join(", ");
}

QString signature(const Declaration &function)
{
    static const QStringList passings{"", "out ", "inout "};
    QStringList parameters;
    for (const auto &parameter : function.parts)
        parameters.append(passings[int(parameter->passing)] + parameter->type.name());
    return function.name + '(' + parameters.join(", ") + ')';
}

/// In HLSL an out argument may be a longer vector, of which the first components are written, and a number may
/// stand for a whole matrix or struct.
std::optional<int> hlslCost(const Type &given, const Declaration &parameter)
{
    if (parameter.passing != Passing::In)
        return given.isVector() && given.base == parameter.type.base && given.size > parameter.type.size
                   ? conversionCost(given, parameter.type)
                   : std::nullopt;
    return given.isScalar() ? std::optional(4 * resizingCost) : std::nullopt;
}

std::optional<int> callCost(const Expression &call, const Declaration &function, const Context &context)
{
    if (function.parts.size() != call.operands.size())
        return std::nullopt;
    int total = 0;
    for (size_t i = 0; i < function.parts.size(); ++i) {
        std::optional<int> cost = conversionCost(call.operands[i].type, function.parts[i]->type);
        if (!cost || (*cost > 0 && function.parts[i]->passing != Passing::In))
            cost = context.isHlsl() ? hlslCost(call.operands[i].type, *function.parts[i]) : std::nullopt;
        if (!cost)
            return std::nullopt;
        total += *cost;
    }
    return total;
}

Expression functionCall(Expression call, const QList<const Declaration *> &candidates, const Context &context)
{
    QMultiMap<int, const Declaration *> fitting;
    for (const Declaration *candidate : candidates) {
        if (const std::optional<int> cost = callCost(call, *candidate, context))
            fitting.insert(*cost, candidate);
    }
    if (fitting.isEmpty())
        context.fail(call.at,
                     QString("%1 cannot be called with (%2)").arg(signature(*candidates[0]), argumentTypes(call)));
    if (fitting.count(fitting.firstKey()) > 1 && !context.isHlsl())
        context.fail(call.at, QString("more than one \"%1\" fits (%2)").arg(call.text, argumentTypes(call)));

    call.declaration = fitting.values(fitting.firstKey()).last(); // the first that was declared
    if (call.declaration == context.unfinishedFunction)
        context.fail(call.at, "a shader's function cannot call itself; write a loop");
    call.type = call.declaration->type;
    for (size_t i = 0; i < call.operands.size(); ++i) {
        const Declaration &parameter = *call.declaration->parts[i];
        if (parameter.passing != Passing::In)
            requireWritable(call.operands[i], context);
        call.operands[i] = convertedOrFail(std::move(call.operands[i]), parameter.type, context);
    }
    return call;
}

/// Whether a value plainly cannot be below `lowest`, nor above 1 if `isCapped`.
bool staysWithin(const Expression &e, double lowest, bool isCapped)
{
    const auto allAre = [](const Expression &operand, double from, double to) {
        return isConstant(operand) && std::ranges::all_of(evaluateConstant(operand), [&](double number) {
                   return number >= from && number <= to;
               });
    };
    const double highest = isCapped ? 1 : HUGE_VAL;
    const QString name = e.kind == Kind::Intrinsic ? e.text : QString();
    if (name == "saturate" || (name == "abs" && !isCapped))
        return lowest <= 0;
    if (name == "clamp")
        return allAre(e.operands[1], lowest, highest) && allAre(e.operands[2], lowest, highest);
    if (name == "max" && !isCapped)
        return allAre(e.operands[0], lowest, highest) || allAre(e.operands[1], lowest, highest);
    return allAre(e, lowest, highest);
}

/// Outside its domain a function gives NaN on one GPU and a number on the next, and rounding alone can take a
/// cosine past 1. So the argument is held inside.
void keepInDomain(Expression &call, const Context &context)
{
    static const QHash<QString, double> lowests{{"sqrt", 0},    {"asin", -1},    {"acos", -1},    {"rsqrt", 1e-30},
                                                {"log", 1e-30}, {"log2", 1e-30}, {"log10", 1e-30}};
    const auto lowest = lowests.find(call.text);
    Expression &argument = call.operands[0];
    if (lowest == lowests.end() || staysWithin(argument, *lowest, *lowest < 0))
        return;
    std::vector<Expression> limited{argument, literal(floatType(), {*lowest})};
    if (*lowest < 0)
        limited.push_back(literal(floatType(), {1}));
    argument = builtinCall(*lowest < 0 ? "clamp" : "max", call.at, std::move(limited), context);
}

/// Whether it is made of numbers alone.
bool isSpeltOut(const Expression &e)
{
    return !e.declaration && std::ranges::all_of(e.operands, isSpeltOut);
}

/// The type that an intrinsic works in, if these arguments suit it.
std::optional<Type> workingType(const Expression &call)
{
    const Shape shape = call.intrinsic->shape;
    if (std::cmp_not_equal(call.operands.size(), call.intrinsic->parameters.size()))
        return std::nullopt;
    Type common = call.operands[0].type;
    if (shape == Shape::Matrix)
        return common.isMatrix && common.length == 0 ? std::optional(common) : std::nullopt;
    for (const Expression &argument : call.operands) {
        if (!argument.type.isPlain())
            return std::nullopt;
        common = commonType(common, argument.type);
    }
    if (shape == Shape::Vector3)
        return common.size == 2 ? std::nullopt : std::optional(floatType(3));
    return shape == Shape::SameOrInt ? common : floatType(common.size);
}

/// GLSL has a dot product of floats only, which would lose the low bits.
Expression integerDot(const Expression &call, const Context &context)
{
    const std::vector<Expression> terms =
        forEachComponent(call.operands, context, [&](std::vector<Expression> pair) {
            return binary("*", call.at, std::move(pair[0]), std::move(pair[1]), context);
        });
    Expression sum = terms[0];
    for (size_t i = 1; i < terms.size(); ++i)
        sum = binary("+", call.at, std::move(sum), terms[i], context);
    return sum;
}

Expression product(Expression call, const Context &context)
{
    const auto isOperand = [](const Expression &e) {
        return e.type.length == 0 && (e.type.isPlain() || e.type.isMatrix);
    };
    if (call.operands.size() != 2 || !std::ranges::all_of(call.operands, isOperand))
        context.fail(call.at, QString("mul(a, b) cannot be called with (%1)").arg(argumentTypes(call)));
    const Type a = call.operands[0].type;
    const Type b = call.operands[1].type;
    if (a.isScalar() || b.isScalar())
        return binary("*", call.at, std::move(call.operands[0]), std::move(call.operands[1]), context);
    if (a.isVector() && b.isVector())
        return builtinCall("dot", call.at, std::move(call.operands), context);
    if (context.isHlsl())
        fitFactors(call.operands[0], call.operands[1]);
    else if (a.size != b.size)
        context.fail(call.at,
                     QString("a %1 and a %2 cannot be multiplied: their sizes differ").arg(a.name(), b.name()));
    for (Expression &operand : call.operands) {
        if (operand.type.isInteger())
            operand = converted(std::move(operand), floatType(a.size));
    }
    call.kind = Kind::Product;
    call.type =
        a.isMatrix && b.isMatrix ? matrixType(a.size, b.width()) : floatType(a.isMatrix ? a.size : b.width());
    return call;
}

/// Takes the textures out of a call of one of the library's functions, and gives the function made for them.
const Declaration &instanceFor(Expression &call, const Declaration &function, const Context &context)
{
    QStringList names;
    for (const auto &parameter : function.parts)
        names.append(parameter->typeName + ' ' + parameter->name);
    const QString usage = QString("this is called as %1(%2)").arg(function.name, names.join(", "));
    if (call.operands.size() != function.parts.size())
        context.fail(call.at, usage);
    QList<const Declaration *> textures;
    std::vector<Expression> values;
    for (size_t i = 0; i < function.parts.size(); ++i) {
        if (const std::optional<Base> kind = textureKindOf(*function.parts[i]); !kind)
            values.push_back(std::move(call.operands[i]));
        else if (!textures.emplaceBack(textureNamedBy(call.operands[i], *kind, context)))
            context.fail(call.operands[i].at, usage);
    }
    call.operands = std::move(values);
    return context.instanceOf(function, textures, call.at);
}

} // namespace

Expression checkedCall(Expression call, const Context &context)
{
    context.skipIfDoubtful(call.text);
    // A variable may share a built-in function's name, as `float distance` often does.
    QList<const Declaration *> functions = context.find(call.text);
    functions.removeIf([](const Declaration *found) { return found->kind != Declaration::Kind::Function; });
    if (const TextureFunction *read = findTextureFunction(call.text); read && functions.isEmpty())
        return checkedRead(*read, std::move(call), context);
    if (call.text.startsWith('.'))
        return checkedMethod(std::move(call), context);
    if (functions.size() == 1 && !functions[0]->isOfEffect && takesTextures(*functions[0]))
        functions = {&instanceFor(call, *functions[0], context)};
    if (context.isHlsl() && functions.isEmpty() && !hlslType(call.text) && !findIntrinsic(call.text)
        && call.text != "mul" && call.text != "clip")
        context.failUnknown(call.at, "function", call.text);

    for (Expression &argument : call.operands)
        argument = checked(std::move(argument), context);
    // An effect may add to a built-in function, and still call the original.
    const auto isMeant = [&](const Declaration *function) {
        return !findIntrinsic(call.text) || findIntrinsic(call.text)->isHideable
               || (callCost(call, *function, context).value_or(INT_MAX) < resizingCost
                   && function != context.unfinishedFunction);
    };
    if (std::ranges::any_of(functions, isMeant)
        || (!functions.isEmpty()
            && findIntrinsic(call.text)->parameters.size() != qsizetype(call.operands.size())))
        return functionCall(std::move(call), functions, context);
    if (const std::optional<Type> type = context.plainTypeNamed(call.text))
        return constructed(*type, std::move(call), context);
    if (call.text == "mul")
        return product(std::move(call), context);
    if (call.text == "clip")
        context.fail(call.at, "clip takes one value, and is a statement of its own");
    if (!findIntrinsic(call.text))
        context.failUnknown(call.at, "function", call.text);
    return builtinCall(call.text, call.at, std::move(call.operands), context);
}

Expression preludeCall(const QString &name, const Position &at, std::vector<Expression> arguments,
                       const Context &context)
{
    return functionCall({Kind::Call, at, name, std::move(arguments)}, context.options().prelude->value(name),
                        context);
}

Expression builtinCall(const QString &name, const Position &at, std::vector<Expression> arguments,
                       const Context &context)
{
    const Intrinsic &intrinsic = *findIntrinsic(name);
    Expression call{.kind = Kind::Intrinsic,
                    .at = at,
                    .text = name,
                    .operands = std::move(arguments),
                    .intrinsic = &intrinsic};
    const std::optional<Type> type = workingType(call);
    if (!type)
        context.fail(at, QString("%1(%2) cannot be called with (%3)")
                             .arg(name, intrinsic.parameters.join(", "), argumentTypes(call)));
    if (name == "dot" && type->isVector() && commonType(call.operands[0].type, call.operands[1].type).isInteger())
        return integerDot(call, context);
    if (type->columns > 0)
        return transposed(call.operands[0], context);
    if (name == "abs" && type->base == Base::Uint)
        return call.operands[0];
    call.type = intrinsic.shape == Shape::Scalar ? floatType() : *type;

    unsigned scalars = intrinsic.shape == Shape::Refract ? 0b100 : intrinsic.scalarArguments;
    for (size_t i = 0; i < call.operands.size(); ++i) {
        if ((intrinsic.scalarArguments >> i & 1) != 0 && !call.operands[i].type.isScalar())
            scalars = 0;
    }
    for (size_t i = 0; i < call.operands.size(); ++i)
        call.operands[i] =
            converted(std::move(call.operands[i]), (scalars >> i & 1) != 0 ? Type{type->base} : *type);

    // Godot would take these ints for floats.
    if (call.type.isInteger() && isSpeltOut(call))
        return literal(call.type, evaluateConstant(call));
    if (!context.options().isOurs)
        keepInDomain(call, context);
    if (intrinsic.replacement.isEmpty() || !context.options().prelude)
        return call;
    return name == "pow" ? power(std::move(call), context)
                         : preludeCall(intrinsic.replacement, at, std::move(call.operands), context);
}

Expression constructed(const Type &type, Expression parts, const Context &context)
{
    if (context.isHlsl() && parts.operands.size() == 1)
        return convertedOrFail(std::move(parts.operands[0]), type, context);
    if (type.structure)
        context.fail(parts.at, "declare the struct, which starts as zeros, and then set its members");
    if (parts.operands.size() == 1 && conversionCost(parts.operands[0].type, type))
        return converted(std::move(parts.operands[0]), type);

    int count = 0;
    for (const Expression &part : parts.operands) {
        if (!part.type.isPlain())
            context.fail(part.at, QString("a %1 cannot be made from a %2").arg(type.name(), part.type.name()));
        count += part.type.size;
    }
    if (type.size == 1 || count != type.numberCount())
        context.fail(
            parts.at,
            QString("a %1 is made of %2 numbers, not %3").arg(type.name()).arg(type.numberCount()).arg(count));
    for (Expression &part : parts.operands) {
        const Type partType{type.base, part.type.size};
        part = converted(std::move(part), partType);
    }
    parts.kind = Kind::Construct;
    parts.type = type;
    return parts;
}

} // namespace glint::language
