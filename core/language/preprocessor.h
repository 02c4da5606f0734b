#pragma once

#include "core/language/conditionals.h"

namespace glint::language {

/// Turns text into tokens as C's preprocessor does. It throws a Rejection at a mistake.
class Preprocessor
{
public:
    /// What depends on the kind of text. Only `include` is needed.
    struct Hooks
    {
        /// May call read(). `at` is the directive's place.
        std::function<void(const QString &name, const Position &at)> include;
        /// Gets what follows `#pragma`, without comments.
        std::function<void(const QString &text, const Position &at)> pragma;
        /// Sees each name that an `#if` tests and that is no macro.
        std::function<void(const Mention &)> undefinedName;
        /// Is asked before each token of code, and says whether it has read something else there.
        std::function<bool(Scanner &)> readsOther;
    };

    Preprocessor(QString file, Flavor flavor, Macros macros, Hooks hooks);

    /// Reads to the end of the scanner's text, in which every `#if` must be closed.
    void read(Scanner scanner);
    void define(const QString &name, const QString &value = "1");
    const Macros &macros() const { return m_macros; }
    /// All that has been read, and an End token.
    QList<Token> tokens() const { return m_code + QList{m_end}; }

private:
    Token tokenAfterSpace(Scanner &scanner);
    void directive(Scanner &scanner, Conditionals &conditionals);
    void obey(const QString &word, Scanner &scanner, const Scanner &start);
    bool holds(const QString &word, QList<Token> condition, const Position &end);
    void expandPending();

    QString m_file;
    Flavor m_flavor;
    Macros m_macros;
    Hooks m_hooks;
    QList<Token> m_pending; ///< Those since the last directive that could change a macro.
    QList<Token> m_code;
    Token m_end;
    qsizetype m_charactersRead = 0;
    qsizetype m_tokensMade = 0;
};

} // namespace glint::language
