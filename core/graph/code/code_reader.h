#pragma once

#include "core/graph/code/statements.h"
#include "core/graph/code/variables.h"

namespace glint::graph {

/// A statement that stays text, with the places that it reads and writes. Where its words leave doubt, it is
/// taken to do both.
Step readCode(const QString &text, const QList<Token> &tokens, const Symbols &symbols, const Variables &variables,
              Body &body);

} // namespace glint::graph
