#pragma once

#include <QList>
#include <QString>

namespace glint::authoring {

/// A word, number, symbol, quotation or comment, as it stands in a text.
struct Lexeme
{
    enum class Kind {
        Name,
        Number, ///< With its suffix, if it has one.
        Quotation,
        Comment,
        Directive, ///< The word with its "#".
        Symbol,    ///< One character.
    };

    Kind kind = Kind::Symbol;
    qsizetype from = 0;
    QString text;

    qsizetype to() const { return from + text.size(); }
    /// Whether a comment goes on past the end of the text.
    bool isOpenComment() const;
};

using Lexemes = QList<Lexeme>;

/// Splits code of any language that looks like C. Unlike a compiler it takes anything: text that is being typed
/// is mostly wrong.
Lexemes lexemesOf(const QString &text);

/// A text's lexemes, without the comments.
Lexemes codeOf(const QString &text);

/// The lexeme that a cursor is in, else one that it touches, preferring a word to a symbol; or -1.
qsizetype lexemeAt(const Lexemes &lexemes, qsizetype offset);

/// The other half of a bracket of any shape, or -1.
qsizetype partnerOf(const Lexemes &lexemes, qsizetype bracket);

/// The innermost opening bracket that is still open before a lexeme, or -1.
qsizetype openerAround(const Lexemes &lexemes, qsizetype index);

} // namespace glint::authoring
