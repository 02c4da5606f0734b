#pragma once

#include "core/language/expression_parser.h"
#include "core/language/mistakes.h"

namespace glint::language {

/// Whether each brace has its partner. If not, nothing tells where a statement or a function was meant to end.
bool bracesMatch(const QList<Token> &tokens);

/// Where the parser gave up on a statement or a declaration.
struct Breakdown
{
    qsizetype tokensRead = 0;
    bool lacksSemicolon = false; ///< At the end of a line, so that the next line begins something new.
};

/// Moves from the start of a broken statement or declaration to behind it, and doubts what it may have declared.
void skipBroken(ExpressionParser &parser, const Breakdown &breakdown, Mistakes &mistakes);

} // namespace glint::language
