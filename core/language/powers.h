#pragma once

#include "core/language/context.h"

namespace glint::language {

// pow() of a negative number is undefined on a GPU, yet compilers multiply out a whole exponent that they can
// see, and effects rely on that. So a whole exponent always gives the real power here, and any other gives 0.

/// The prelude's function for a checked call of pow().
Expression power(Expression call, const Context &context);

/// Drops the care for a negative base from each power in a checked module whose base cannot be negative.
void simplifyPowers(Declarations &module, const Context &context);

} // namespace glint::language
