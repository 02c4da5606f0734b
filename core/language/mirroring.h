#pragma once

#include "core/language/syntax.h"

#include <QSet>

namespace glint::language {

/// Whether checked functions can tell the world from its mirror image in X or in Z. `worldVectors` are the members
/// of their parameters that a mirror turns over.
///
/// False is a proof: given mirrored vectors, each function discards the same pixels, leaves those members mirrored
/// and leaves every other number as it was. True only says that no proof was found.
bool dependsOnAxes(const QList<const Declaration *> &functions, const QSet<const Declaration *> &worldVectors);

} // namespace glint::language
