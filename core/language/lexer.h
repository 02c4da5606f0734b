#pragma once

#include "core/language/properties_block.h"

namespace glint::language {

struct Token
{
    enum class Kind {
        Name,
        Integer,
        Unsigned, ///< An integer with the suffix "u".
        Decimal,
        Symbol,
        Unreadable, ///< `text` says what is wrong.
        End,
    };
    Kind kind = Kind::End;
    QString text; ///< A number's has no suffix.
    Position at;
    Remarks remarks;
    bool startsLine = false;
};

/// A name that a directive mentions.
struct Mention
{
    QString name;
    Position at;
};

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
