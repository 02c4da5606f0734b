#pragma once

#include "core/language/context.h"

namespace glint::language {

// What can be known about how checked statements run.

/// Whether a loop with a checked header counts from a constant towards a bound, in constant steps.
bool isCounting(const Statement &loop);

/// What each round adds to the counter; 0 unless that is a constant.
double strideOf(const Statement &loop);

/// Proves that a counting loop ends, adding a limit to its condition where it must, and sets its rounds and its
/// counter's range.
void boundLoop(Statement &loop, const Context &context);

/// Changes the limit of a loop that has one.
void setRoundLimit(Statement &loop, double rounds);

/// The comparison of a loop's counter with its bound, without a limit that boundLoop() added.
const Expression &writtenCondition(const Statement &loop);

/// Roughly how many operations the statements take at worst, with every loop and call written out.
double costOf(const std::vector<Statement> &statements);
double costOf(const Expression &expression);

bool alwaysReturns(const std::vector<Statement> &statements);

/// Whether a function gives its out parameter a whole value before anything can read it or return.
bool assignsFirst(const Declaration &function, const Declaration &parameter);

} // namespace glint::language
