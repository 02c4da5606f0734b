#include "core/language/lowering/lowering.h"

#include "core/language/lowering/steps.h"

namespace glint::language {

void lower(Unit &unit, const Dialect &dialect, const LoweringOptions &options)
{
    foldFixedValues(unit, options.fixedValues);
    refuseUnsupported(unit, dialect, options.effectFile);
    lowerIndices(unit, dialect, options.effectFile);
    lowerEngineInputs(unit, dialect, options.colors);
    hoistDerivatives(unit, dialect);
    lowerJumps(unit, dialect);
    fitNumbers(unit, dialect, options.effectFile);
}

} // namespace glint::language
