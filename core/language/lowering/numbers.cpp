#include "core/language/interpreter.h"
#include "core/language/lowering/steps.h"
#include "core/language/printer.h"

#include <cmath>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

double fitted(double number, const Dialect::NumberRange &range)
{
    return number == 0 ? 0 : std::copysign(std::clamp(std::abs(number), range.smallest, range.largest), number);
}

/// A bound or a guard does its job at another size; a factor does not.
void requireFittingFactors(const Expression &e, const Dialect::NumberRange &range, const QString &effectFile)
{
    const bool multiplies =
        (e.kind == Kind::Binary || e.kind == Kind::Assign) && (e.text.startsWith('*') || e.text.startsWith('/'));
    for (size_t i = 0; multiplies && e.type.base == Base::Float && i < 2; ++i) {
        for (const double number : isConstant(e.operands[i]) ? evaluateConstant(e.operands[i]) : Numbers()) {
            // Compilers divide by a constant by multiplying with its inverse.
            const double factor = i == 1 && e.text.startsWith('/') && number != 0 ? 1 / number : number;
            if (fitted(factor, range) != factor) {
                reject(placeOf(effectFile, e.at),
                       QString("%1 loses a constant factor that is not between %2 and %3; make it a property")
                           .arg(range.keeper, floatText(range.smallest), floatText(range.largest)));
            }
        }
    }
}

} // namespace

void fitNumbers(Unit &unit, const Dialect &dialect, const QString &effectFile)
{
    if (!dialect.numbers)
        return;
    const Dialect::NumberRange &range = *dialect.numbers;
    for (Declaration *declared : unit.declarations()) {
        if (declared->isOfEffect)
            editEach(*declared, [&](const Expression &e) { requireFittingFactors(e, range, effectFile); });
        editEach(*declared, [&](Expression &e) {
            if (e.kind == Kind::Number && e.type.base == Base::Float)
                e.number = fitted(e.number, range);
        });
    }
}

} // namespace glint::language
