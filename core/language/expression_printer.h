#pragma once

#include "core/language/names.h"
#include "core/language/usage.h"

namespace glint::language {

/// Prints an expression whose place takes its type as it is: a statement, a condition, a value that is assigned.
/// A line that its author broke goes on after `continuation`.
QString printExpression(const Expression &expression, const Usage &usage, const Names &names,
                        const QString &continuation);

} // namespace glint::language
