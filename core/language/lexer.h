#pragma once

#include "core/language/properties_block.h"
#include "core/language/tokens.h"

namespace glint::language {

struct Tokens
{
    QList<Token> code; ///< Ends with an End token.
    QList<DeclaredProperty> properties;
    QList<Mention> includes;       ///< Files of Glint's library: "glint/noise.hlsl".
    QList<Mention> undefinedNames; ///< What an `#if` tests that is no macro.
};

/// Splits an effect into its Properties block and the tokens of its code.
Tokens tokenize(const QString &file, const QString &text);

} // namespace glint::language
