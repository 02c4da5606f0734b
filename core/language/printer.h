#pragma once

#include "core/language/names.h"
#include "core/language/usage.h"

namespace glint::language {

/// Whether the code has `#line` directives, so that a compiler's messages name the effect's own lines.
enum class LineMarks { None, Effect };

/// With those marks, Glint's own code has this line or a later one.
constexpr int firstOwnLine = 1'000'000;

/// Prints the structs, constants and functions that are in use, with their comments. Their names must have been
/// added. Uniforms and external functions are left to the target's template.
QString print(const Usage &usage, Names &names, LineMarks marks = LineMarks::None);

/// A float as source text in any target, with a decimal point or an exponent.
QString floatText(double number);

} // namespace glint::language
