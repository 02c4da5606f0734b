#pragma once

#include "core/language/lowering/lowering.h"

namespace glint::language {

// The steps of lower(), in its order.

/// Works out what follows from the fixed values and from textures that have no image.
void foldFixedValues(Unit &unit, const FixedValues &values);

/// FXC cannot write to a vector's component by a variable index, nor, in shader model 3, to an array's element.
/// There it cannot read a long array's element either. Refuses an array that would not fit that model's registers.
void lowerIndices(Unit &unit, const Dialect &dialect, const QString &effectFile);

/// Reads images and colours as the dialect's engine stores them: turns V over, unpacks normals, decodes colours.
void lowerEngineInputs(Unit &unit, const Dialect &dialect, const QSet<const Declaration *> &colors);

/// A derivative is undefined in a loop that neighbouring pixels go through differently, and FXC unrolls such a
/// loop or gives up. So each is taken before the loop, of the value that the loop's first round would have.
void hoistDerivatives(Unit &unit, const Dialect &dialect, const QList<const Declaration *> &calledInLoops);

/// In shader model 3, a `continue` comes out of FXC with the step of its loop taken twice.
void lowerContinues(Unit &unit);

/// Moves a number that the dialect would lose to the nearest that it keeps, and refuses a factor of that size.
void fitNumbers(Unit &unit, const Dialect &dialect, const QString &effectFile);

} // namespace glint::language
