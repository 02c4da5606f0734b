#pragma once

#include "core/language/context.h"

namespace glint::language {

/// Each takes an expression as parsed and gives it back checked.
Expression checked(Expression expression, const Context &context);
/// Checks an expression and converts it to a type. A list in braces is allowed.
Expression checkedAs(Expression expression, const Type &type, const Context &context);
/// An expression that stands as a statement: here alone it may be an assignment.
Expression checkedAction(Expression expression, const Context &context);

} // namespace glint::language
