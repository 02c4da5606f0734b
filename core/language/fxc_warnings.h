#pragma once

#include "core/language/usage.h"

namespace glint::language {

// FXC warns of some code that is sound, and that cannot be written otherwise with the same result.

/// The lines that switch off those of these warnings that the code would draw. Empty for most effects.
QString fxcPragmas(const Usage &usage);

/// The pragmas that any code may need.
QString allFxcPragmas();

} // namespace glint::language
