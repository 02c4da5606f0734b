#pragma once

#include "core/language/lowering/lowering.h"

namespace glint::language {

// The steps of lower(), in its order.

/// Works out what follows from the fixed values and from textures that have no image.
void foldFixedValues(Unit &unit, const FixedValues &values);

/// FXC cannot write to a vector's component by a variable index, nor, in shader model 3, to an array's element.
void lowerIndexedWrites(Unit &unit, const Dialect &dialect, const QString &effectFile);

/// Turns V over, and unpacks normal maps, as the dialect's engine stores its images.
void lowerTextureReads(Unit &unit, const Dialect &dialect);

/// A derivative is undefined in a loop that neighbouring pixels go through differently, and FXC unrolls such a
/// loop or gives up. So each is taken before the loop, of the value that the loop's first round would have.
void hoistDerivatives(Unit &unit, const Dialect &dialect, const QList<const Declaration *> &calledInLoops);

/// Moves a number that the dialect would lose to the nearest that it keeps, and refuses a factor of that size.
void fitNumbers(Unit &unit, const Dialect &dialect, const QString &effectFile);

} // namespace glint::language
