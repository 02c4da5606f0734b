#pragma once

#include "core/language/syntax.h"

namespace glint::language {

// HLSL converts silently where GLSL refuses. These make each such conversion a node of its own.

/// The least that a conversion costs if it changes how many numbers there are.
constexpr int resizingCost = 8;

/// 0 for the same type, more for each change; nothing if HLSL would not convert.
std::optional<int> conversionCost(const Type &from, const Type &to);

/// The conversion must exist.
Expression converted(Expression value, const Type &to);

/// What two plain types are both converted to when they meet: the shorter vector, and at least an int.
Type commonType(const Type &a, const Type &b);

/// An expression that spells out a value.
Expression literal(const Type &type, const Numbers &numbers);
/// A literal that is marked as Expression::isFixed.
Expression fixedLiteral(const Type &type, const Numbers &numbers);
Expression zeroOf(const Type &type);

} // namespace glint::language
