#pragma once

#include "core/language/building.h"

namespace glint::language {

/// A statement that runs before some place in a loop's first round, or a loop that the place is in.
struct Predecessor
{
    const Statement *statement = nullptr;
    bool isEntered = false; ///< Of such a loop, only the counter's declaration has run.
};

/// Code that works out a value as it is at a place in a loop's first round, and changes nothing else.
struct FirstRound
{
    std::vector<Statement> statements;
    Expression value;
};

/// Copies those predecessors that the value depends on, without what would leave the round or drop the pixel.
/// `copies` holds variables that the code has its own copies of already; it copies any other that it writes to.
FirstRound firstRoundOf(const Expression &value, const QList<Predecessor> &predecessors, Copies copies = {});

} // namespace glint::language
