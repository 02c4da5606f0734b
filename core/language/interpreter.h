#pragma once

#include "core/language/syntax.h"

#include <span>

namespace glint::language {

/// Gives the value of a uniform.
using Inputs = std::function<Numbers(const Declaration &uniform)>;

/// Whether a checked expression can be worked out with no inputs and no variables, and without calling a
/// function that is too much work.
bool isConstant(const Expression &expression);
Numbers evaluateConstant(const Expression &expression);

/// Runs a checked function on the CPU, in double precision. Its out parameters are written back to `arguments`.
Numbers run(const Declaration &function, std::span<Numbers> arguments, const Inputs &inputs);

/// Where a member's numbers start within its struct's.
qsizetype offsetOf(const Declaration &structure, const QString &member);

} // namespace glint::language
