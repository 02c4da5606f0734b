#pragma once

#include "core/language/checker.h"
#include "core/language/macros.h"

namespace glint::language {

/// The `#if`s that are open at one place in a text.
class Conditionals
{
public:
    /// Whether a directive's word is `if`, `ifdef`, `ifndef`, `elif`, `else` or `endif`.
    static bool isWord(const QString &word);

    /// Whether the text here is read, rather than left out.
    bool isActive() const { return m_open.isEmpty() || m_open.last().isActive; }
    /// Takes in such a directive. `test` reads its condition, and is called only if that matters.
    void follow(const QString &word, const Place &place, const std::function<bool()> &test);
    void requireClosed() const;

private:
    struct Group
    {
        Place place;
        bool isActive = false;
        bool isSettled = false; ///< No later branch can be taken.
        bool hasElse = false;
    };

    QList<Group> m_open;
};

/// Works out the condition of an `#if`, whose tokens end with an End token. A name that is no macro counts as 0,
/// and is added to `undefined`. `made` is that of expandMacros().
bool conditionHolds(const QString &file, const QList<Token> &condition, const Macros &macros,
                    QList<Mention> &undefined, qsizetype &made);

/// Why `#if` cannot test something that differs between materials.
QString untestableCause(const QString &name);

/// Notes a mistake for each `#if` that tests a property, or a keyword that Unity would set from one.
void checkTestedNames(Module &module, const Scope &imports);

} // namespace glint::language
