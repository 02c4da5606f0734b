#pragma once

#include "core/language/syntax.h"

namespace glint::language {

/// A loop stops after this many rounds if nothing tells how many it needs.
constexpr int maxOpenRounds = 256;

/// Whether a loop was made by OpenLoop::counted().
bool countsLaps(const Statement &loop);

/// A while, a do, or a for that does more than count, as parsed.
struct OpenLoop
{
    Position at;
    std::vector<Statement> start;
    std::optional<Expression> condition;
    std::vector<Expression> steps;
    std::vector<Statement> body;
    bool testsFirst = true;

    /// False if nothing in it leaves it or can change its condition.
    bool canEnd() const;
    /// The loop as a block with a for that counts its rounds, which no GPU can hang on.
    Statement counted() &&;
};

inline constexpr QLatin1StringView
    endlessLoop("this loop would never end; count, as in for (int i = 0; i < 8; i++), "
                "or leave it with break");

} // namespace glint::language
