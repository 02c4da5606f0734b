#pragma once

#include "core/language/lowering/lowering.h"

namespace glint::language {

// The steps of lower(), in its order.

/// Works out what follows from the fixed values and from textures that have no image.
void foldFixedValues(Unit &unit, const FixedValues &values);

/// Refuses what no rewriting can give the dialect: a kind of texture, or shader model 3's missing integers.
void refuseUnsupported(const Unit &unit, const Dialect &dialect, const QString &effectFile);

/// FXC cannot write to a vector's component by a variable index, nor, in shader model 3, to an array's element.
/// There it cannot read a long array's element either. Refuses an array that would not fit that model's registers.
void lowerIndices(Unit &unit, const Dialect &dialect, const QString &effectFile);

/// Reads images and colours as the dialect's engine stores them: turns V over, unpacks normals, decodes colours.
void lowerEngineInputs(Unit &unit, const Dialect &dialect, const QSet<const Declaration *> &colors);

/// A derivative is undefined in a loop that neighbouring pixels go through differently, and FXC unrolls such a
/// loop or gives up. So each is taken before the loop, of the value that the loop's first round would have.
void hoistDerivatives(Unit &unit, const Dialect &dialect);

/// FXC makes invalid code of some returns inside a loop, so they move behind it. In shader model 3 it takes a
/// loop's step twice after a `continue`, so that becomes a condition, and it can count only so many rounds.
void lowerJumps(Unit &unit, const Dialect &dialect);

/// Moves a bound that the dialect would lose to the nearest number that it keeps, and refuses any other number.
void fitNumbers(Unit &unit, const Dialect &dialect, const QString &effectFile);

} // namespace glint::language
