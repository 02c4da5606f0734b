#pragma once

#include "core/language/context.h"

namespace glint::language {

/// Each takes an expression as parsed and gives it back checked.
Expression checked(Expression expression, const Context &context);
/// The same, converted to a type. A list in braces is allowed.
Expression checkedAs(Expression expression, const Type &type, const Context &context);
/// An expression that stands as a statement: here alone it may be an assignment.
Expression checkedAction(Expression expression, const Context &context);

// The rest take checked expressions.

Expression convertedOrFail(Expression value, const Type &type, const Context &context);
Expression binary(const QString &symbol, const Position &at, Expression left, Expression right,
                  const Context &context);
void requireWritable(const Expression &target, const Context &context);
/// For what one language evaluates and another may skip.
void requireNoOutputs(const Expression &expression, const Context &context);
/// For what is about to be written out once for each of its components.
void requireRepeatable(const Expression &expression, const Context &context);
/// An operation on each component of some plain values, where a number stands for all of its components.
std::vector<Expression> forEachComponent(const std::vector<Expression> &values, const Context &context,
                                         const std::function<Expression(std::vector<Expression>)> &operation);

} // namespace glint::language
