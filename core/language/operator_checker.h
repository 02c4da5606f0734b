#pragma once

#include "core/language/context.h"

namespace glint::language {

// Operators and conversions, on expressions that are checked already.

Expression convertedOrFail(Expression value, const Type &type, const Context &context);
Expression binary(const QString &symbol, const Position &at, Expression left, Expression right,
                  const Context &context);
/// A value that is 1 in each component where `value` is not 0.
Expression nonZero(Expression value, const Context &context);
void requireWritable(const Expression &target, const Context &context);
/// For what one language evaluates and another may skip.
void requireNoOutputs(const Expression &expression, const Context &context);
/// For what is about to be written out once for each of its components.
void requireRepeatable(const Expression &expression, const Context &context);
/// An operation on each component of some plain values, where a number stands for all of its components.
std::vector<Expression> forEachComponent(const std::vector<Expression> &values, const Context &context,
                                         const std::function<Expression(std::vector<Expression>)> &operation);

} // namespace glint::language
