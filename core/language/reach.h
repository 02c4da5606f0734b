#pragma once

#include "core/language/tokens.h"

#include <QSet>

namespace glint::language {

/// Preprocessed HLSL, cut into its declarations but not parsed. A program is made only of the declarations that it
/// reaches, so the others cost no time, and may use what Glint cannot run.
class Reach
{
public:
    /// The tokens end with an End token.
    explicit Reach(const QList<Token> &tokens) { append(tokens); }
    void append(const QList<Token> &tokens);

    bool declares(const QString &name) const { return m_itemsByName.contains(name); }
    /// The declarations of these names and of all that those mention, in their order, and the End token. Text that
    /// declares nothing is a mistake, and is among them so that the parser reports it.
    QList<Token> from(const QStringList &roots) const;

private:
    struct Item
    {
        qsizetype from = 0;
        qsizetype to = 0;
    };

    qsizetype addItem(qsizetype from);

    QList<Token> m_tokens;
    QList<Item> m_items;
    QHash<QString, QList<qsizetype>> m_itemsByName; ///< Those that declare nothing are under the empty name.
};

} // namespace glint::language
