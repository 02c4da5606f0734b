#pragma once

#include "core/language/scanner.h"

namespace glint::language {

/// Which rules a text follows.
enum class Flavor {
    Effect, ///< Glint's own, which refuse what not every target can do.
    Hlsl,   ///< Those of shaders that were written for Direct3D's compiler.
};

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
    QString spelling; ///< As written, where that is not `text`.

    const QString &written() const { return spelling.isEmpty() ? text : spelling; }
};

/// A name that a directive mentions.
struct Mention
{
    QString name;
    Position at;
};

/// Fills in the kind and text of the token that starts at the scanner, which must not be at its end.
void readToken(Scanner &scanner, Token &token);

} // namespace glint::language
