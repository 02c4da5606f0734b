#pragma once

#include "core/language/dialect.h"
#include "core/language/lowering/unit.h"

namespace glint::language {

/// Uniforms that a program has as constants.
using FixedValues = QHash<const Declaration *, Numbers>;

struct LoweringOptions
{
    QString effectFile; ///< For a refusal.
    FixedValues fixedValues;
    QSet<const Declaration *> colors; ///< The uniforms and textures that hold colours.
};

/// Rewrites a unit into what a dialect's compilers take, with the same results. It throws a Rejection at the line
/// of what the dialect cannot do.
void lower(Unit &unit, const Dialect &dialect, const LoweringOptions &options);

} // namespace glint::language
