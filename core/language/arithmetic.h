#pragma once

#include "core/language/type.h"

namespace glint::language {

// Single numbers, worked out as a GPU would, but with floats in double precision. Integers wrap round at 32 bits.

/// A binary operator whose result has that base.
double operate(QStringView symbol, double a, double b, Base result);

/// A float loses its fraction, and an integer keeps its bits.
double castNumber(double number, Base from, Base to);

} // namespace glint::language
