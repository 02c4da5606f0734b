// The part of Symbols that gives calls and operators their types.

#include "core/graph/code/symbols.h"
#include "core/language/conversions.h"
#include "core/language/intrinsics.h"
#include "core/language/texture_checker.h"

namespace glint::graph {
namespace {

using language::floatType;

Type commonOf(const QList<Type> &types)
{
    Type common = types.value(0);
    for (const Type &type : types) {
        if (!type.isPlain())
            return {};
        common = language::commonType(common, type);
    }
    return common;
}

Signature intrinsicSignature(const language::Intrinsic &intrinsic, const QList<Type> &arguments)
{
    using enum language::Intrinsic::Shape;
    const Type common = commonOf(arguments);
    Signature made{.result = intrinsic.shape == Scalar                          ? floatType()
                             : intrinsic.shape == Vector3                       ? floatType(3)
                             : intrinsic.shape == Matrix                        ? arguments.value(0)
                             : intrinsic.shape == SameOrInt || common == Type() ? common
                                                                                : floatType(common.size)};
    if (intrinsic.name == "dot" && common.isInteger() && common.isVector())
        made.result = {common.base};
    for (const QString &name : intrinsic.parameters)
        made.parameters.append({name, intrinsic.shape == Vector3 ? floatType(3) : Type()});
    return made;
}

Signature readSignature(const language::TextureFunction &read)
{
    const Type place = floatType(read.texture == Base::Cube ? 3 : 2);
    const QHash<QString, Type> types{
        {"texture", {read.texture}}, {"sampler", {Base::Sampler}}, {"level", floatType()}, {"bias", floatType()}};
    Signature made{floatType(4)};
    for (const QString &name : read.parameters())
        made.parameters.append(name.contains('(') ? Parameter{"place", floatType(4)}
                                                  : Parameter{name, types.value(name, place)});
    return made;
}

Signature constructorSignature(const Type &type, const QList<Type> &arguments)
{
    Signature made{type};
    const bool hasOneEach = type.isVector() && arguments.size() == type.size;
    int done = 0;
    for (const Type &argument : arguments) {
        const int size = hasOneEach ? 1 : argument.size;
        const QString letters =
            type.isVector() && arguments.size() > 1 ? QString("xyzw").mid(done, size) : QString();
        made.parameters.append({letters, arguments.size() > 1 ? Type{type.base, size} : Type()});
        done += size;
    }
    return made;
}

Type productOf(const Type &a, const Type &b)
{
    if (a.isPlain() && b.isPlain())
        return a.isVector() && b.isVector() ? floatType() : language::commonType(a, b);
    if (a.isScalar() || b.isScalar())
        return a.isScalar() ? b : a;
    return a.isMatrix == b.isMatrix ? a : floatType(a.size);
}

Type operatorResult(const QString &symbol, const QList<Type> &operands)
{
    if (symbol == "?" && operands[0].isScalar() && operands[1] == operands[2])
        return operands[1];
    if (const auto matrix = std::ranges::find_if(operands, &Type::isOneMatrix); matrix != operands.end())
        return *matrix;
    const Type common = commonOf(symbol == "?" ? operands.sliced(1) : operands);
    if (common == Type())
        return {};
    if (symbol == "?")
        return {common.base, language::commonType(common, operands[0]).size};
    if (symbol == "!" || language::givesBool(symbol))
        return common.size == 1 ? language::boolType : floatType(common.size);
    return symbol == "<<" || symbol == ">>" ? Type{std::max(operands[0].base, Base::Int), common.size} : common;
}

} // namespace

std::optional<Signature> Symbols::declaredSignature(const QString &function, const QList<Type> &arguments) const
{
    constexpr int misfit = 1000;
    std::optional<Signature> best;
    int leastCost = INT_MAX;
    QList<QList<Parameter>> namesakes;
    for (const language::Declaration *declared : m_functions.value(function)) {
        const QList<Parameter> parameters = parametersOf(*declared);
        const bool hasRoom = arguments.size() == parameters.size()
                             || (arguments.size() < parameters.size() && parameters[arguments.size()].hasDefault);
        int cost = hasRoom ? 0 : misfit * misfit;
        for (qsizetype i = 0; hasRoom && i < arguments.size(); ++i)
            cost += language::conversionCost(arguments[i], parameters[i].type).value_or(misfit);
        if (hasRoom)
            namesakes.append(parameters);
        if (cost < std::exchange(leastCost, std::min(cost, leastCost)))
            best = {typeOf(*declared), parameters, declared};
    }
    const language::Intrinsic *intrinsic = language::findIntrinsic(function);
    if (!best
        || (intrinsic && !intrinsic->isHideable && leastCost >= language::resizingCost
            && intrinsic->parameters.size() == arguments.size()))
        return std::nullopt;
    if (namesakes.size() > 1 && arguments.contains(Type()))
        best->result = {};
    for (const QList<Parameter> &other : std::as_const(namesakes)) {
        for (qsizetype i = 0; i < arguments.size(); ++i) {
            if (other[i].type != best->parameters[i].type)
                best->parameters[i].type = {};
        }
    }
    return best;
}

std::optional<Signature> Symbols::signatureOf(const QString &function, const QList<Type> &arguments) const
{
    using language::TextureFunction;
    if (std::optional<Signature> declared = declaredSignature(function, arguments))
        return declared;
    if (const language::Intrinsic *intrinsic = language::findIntrinsic(function))
        return intrinsicSignature(*intrinsic, arguments);
    if (const TextureFunction *read = language::findTextureFunction(function))
        return readSignature(*read);
    if (function == "SAMPLE_TEXTURE2D") // these two are macros
        return readSignature({.layout = TextureFunction::Layout::AfterSampler});
    if (function == "UNITY_SAMPLE_TEX2D")
        return readSignature({});
    if (const std::optional<Type> type = typeNamed(function))
        return constructorSignature(*type, arguments);
    if (function == "mul")
        return Signature{productOf(arguments.value(0), arguments.value(1)), parametersNamed({"a", "b"})};
    return function == "clip" ? std::optional(Signature{{}, parametersNamed({"x"})}) : std::nullopt;
}

QList<Parameter> parametersNamed(const QStringList &names)
{
    QList<Parameter> parameters;
    for (const QString &name : names)
        parameters.append({name});
    return parameters;
}

QList<Type> operandTypes(const Body &body, TermId term)
{
    QList<Type> types;
    for (const TermId operand : body.terms[term].operands)
        types.append(body.terms[operand].type);
    return types;
}

Signature signatureOf(const Body &body, TermId call, const Symbols &symbols)
{
    if (body.terms[call].kind != Term::Kind::Call)
        return {};
    return symbols.signatureOf(body.terms[call].text, operandTypes(body, call)).value_or(Signature());
}

Type Symbols::resultOf(Term::Kind kind, const QString &text, const QList<Type> &operands) const
{
    const Type first = operands.value(0);
    switch (kind) {
    case Term::Kind::Operator:
        return operatorResult(text, operands);
    case Term::Kind::Call:
        return signatureOf(text, operands).value_or(Signature()).result;
    case Term::Kind::Cast:
        return typeNamed(text).value_or(Type());
    case Term::Kind::Select:
        return first.isPlain() && text.size() <= 4
                   ? Type{first.isInteger() && first != language::intType ? first.base : Base::Float,
                          int(text.size())}
                   : typeOfMember(first, text);
    case Term::Kind::Index:
        return first.length > 0 ? first.element() : Type{first.base, first.isMatrix ? first.size : 1};
    default:
        return {};
    }
}

} // namespace glint::graph
