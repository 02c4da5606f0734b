#pragma once

#include "core/language/context.h"

namespace glint::language {

// What HLSL allows beyond the effect language, rewritten into what every printer takes. All operands are checked.

/// `m._m01`, `m._11_22`; nothing if the member's name is none of these.
std::optional<Expression> matrixElements(const Expression &member, const Context &context);

/// An operator on each element of one or two matrices, or a logical one on each component of vectors; nothing for
/// other operands.
std::optional<Expression> elementwise(const QString &symbol, const Expression &left, const Expression &right,
                                      const Context &context);

/// A matrix that is not square, with its rows and columns swapped.
Expression transposed(const Expression &matrix, const Context &context);

/// Cuts the larger operand of mul() down until they fit.
void fitFactors(Expression &left, Expression &right);

/// A conversion that conversionCost() does not know, if HLSL has it.
std::optional<Expression> convertedAsHlsl(const Expression &value, const Type &type, const Context &context);

/// A value of any type from a list in braces, as parsed. HLSL takes its numbers in order, however they are
/// grouped.
Expression fromList(Expression list, const Type &type, const Context &context);

/// How many numbers a list in braces holds, as parsed.
int numberCountOf(const Expression &list, const Context &context);

/// GLSL cannot write to a part of a matrix's row, so such an assignment gets the whole matrix for its target.
void widenMatrixAssignment(Expression &assignment, const Context &context);

} // namespace glint::language
