#pragma once

#include "core/language/bounds.h"

#include <QSet>

namespace glint::language {

/// The most rounds that a checked loop would take if Glint set it no limit; infinity where nothing tells.
double roundsNeeded(const Statement &loop, Bounds &bounds);

/// Sets the limits of a checked module's loops, so that each runs to its end while the sliders stay in their
/// ranges, as far as maxCost allows. The functions in `settled` have given constants, and keep their limits.
/// Brings each function's cost up to date.
void fitRoundLimits(Declarations &module, const QSet<const Declaration *> &settled);

} // namespace glint::language
