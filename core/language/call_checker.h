#pragma once

#include "core/language/context.h"

namespace glint::language {

/// Checks a call as parsed: of a function, a built-in one or a type's name.
Expression checkedCall(Expression call, const Context &context);

/// A call of a built-in function with checked arguments.
Expression builtinCall(const QString &name, const Position &at, std::vector<Expression> arguments,
                       const Context &context);

/// A call of one of the prelude's functions with checked arguments, whatever the effect has called its own.
Expression preludeCall(const QString &name, const Position &at, std::vector<Expression> arguments,
                       const Context &context);

/// A value of a type, made from the checked operands of `parts`.
Expression constructed(const Type &type, Expression parts, const Context &context);

} // namespace glint::language
