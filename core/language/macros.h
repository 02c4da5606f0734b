#pragma once

#include "core/language/tokens.h"

#include <QHash>

namespace glint::language {

struct Macro
{
    /// Nothing for one that is used without brackets. The last may be __VA_ARGS__, which takes all that are left.
    std::optional<QStringList> parameters;
    QList<Token> body;
};

using Macros = QHash<QString, Macro>;

/// Replaces each use of a macro, as C does. What comes out of a macro's body is placed at its use. `made` counts
/// the work for a whole text, which has a limit.
QList<Token> expandMacros(const QString &file, QList<Token> tokens, const Macros &macros, qsizetype &made);

} // namespace glint::language
