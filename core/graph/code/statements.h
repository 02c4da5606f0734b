#pragma once

#include "core/graph/code/body.h"
#include "core/language/tokens.h"

namespace glint::graph {

using language::Token;

/// The tokens of a stretch of text, with no macro replaced. A directive's line is one token, whose text is its "#"
/// and its word.
QList<Token> rawTokens(const QString &text, Span span);

qsizetype endOf(const Token &token);

/// Splits a body's tokens into its statements. A loop, a branch, or all from an #if to its #endif, is one.
QList<QList<Token>> statementsOf(const QList<Token> &tokens);

/// Nothing unless the tokens are one expression.
std::optional<language::Expression> expressionOf(QList<Token> tokens);

} // namespace glint::graph
