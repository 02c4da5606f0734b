#include "core/language/powers.h"

#include "core/language/bounds.h"
#include "core/language/call_checker.h"
#include "core/language/interpreter.h"

namespace glint::language {
namespace {

enum class Parity { Even, Odd, Fraction, Unknown };

Parity parityOf(double number)
{
    if (number != std::trunc(number))
        return Parity::Fraction;
    return std::fmod(number, 2) == 0 ? Parity::Even : Parity::Odd;
}

Parity parityOf(const Expression &exponent)
{
    if (!isConstant(exponent))
        return Parity::Unknown;
    const Numbers numbers = evaluateConstant(exponent);
    const Parity first = parityOf(numbers[0]);
    const bool areAlike = std::ranges::all_of(numbers, [&](double number) { return parityOf(number) == first; });
    return areAlike ? first : Parity::Unknown;
}

} // namespace

Expression power(Expression call, const Context &context)
{
    const Parity parity = parityOf(call.operands[1]);
    if (parity == Parity::Even)
        call.operands[0] = builtinCall("abs", call.at, {call.operands[0]}, context);
    // Glint's own code gives pow() no negative base.
    const bool testsExponent = parity == Parity::Unknown && !context.options().isOurs;
    const QString name = testsExponent ? "realPow" : parity == Parity::Odd ? "oddPow" : "safePow";
    return preludeCall(name, call.at, std::move(call.operands), context);
}

void simplifyPowers(Declarations &module, const Context &context)
{
    const Scope &prelude = *context.options().prelude;
    const QList<const Declaration *> general = prelude["realPow"] + prelude["oddPow"];
    const QList<const Declaration *> plain = prelude["safePow"];
    const Writes writes(module);
    // A value may be typed beyond its slider.
    Bounds bounds(writes, [](const Declaration &) { return anyNumber; });
    for (const auto &function : module) {
        editEach(function->body, [&](Expression &call) {
            if (general.contains(call.declaration) && bounds.of(call.operands[0]).min >= 0)
                call.declaration = *std::ranges::find(plain, call.type, &Declaration::type);
            if (plain.contains(call.declaration) && call.operands[0].kind == Expression::Kind::Intrinsic
                && call.operands[0].text == "abs" && bounds.of(call.operands[0].operands[0]).min >= 0)
                call.operands[0] = Expression(call.operands[0].operands[0]);
        });
    }
}

} // namespace glint::language
