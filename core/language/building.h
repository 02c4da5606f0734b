#pragma once

#include "core/language/syntax.h"

#include <QHash>

namespace glint::language {

// Checked code, made from checked parts whose types already fit.

Expression nameOf(const Declaration &variable);
Expression callOf(const Declaration &function, std::vector<Expression> arguments);
Expression intrinsicOf(const Intrinsic &intrinsic, std::vector<Expression> arguments, const Type &type);
Expression binaryOf(const QString &symbol, Expression left, Expression right);
Expression memberOf(Expression whole, const Declaration &member);
/// An array's element, a matrix's row or a vector's component.
Expression elementOf(Expression whole, int index);
Expression swizzleOf(Expression vector, const QString &letters);

/// A statement that declares a local variable with that value.
Statement declarationOf(const QString &name, Expression value);
Statement assignmentOf(Expression target, const QString &symbol, Expression value);

/// A copy of a declaration, parsed or checked. Its code names its own parameters and locals, and the same globals.
std::unique_ptr<Declaration> copyOf(const Declaration &original);

/// Variables, each with the one that stands for it in a copy of some code.
using Copies = QHash<const Declaration *, const Declaration *>;

/// A copy of a statement that names those variables. The ones that it declares are added to them.
Statement copyOf(const Statement &original, Copies &copies);

} // namespace glint::language
