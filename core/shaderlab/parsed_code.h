#pragma once

#include "core/language/parser.h"
#include "core/language/reach.h"

namespace glint::unity {

/// What some functions reach of a pass's code, parsed but not checked. It throws a Rejection.
class ParsedCode
{
public:
    ParsedCode(const language::Reach &code, const QStringList &functions);

    const language::Declarations &declarations() const { return m_module.declarations; }
    /// The definitions of that name: the user's, or else the library's.
    QList<const language::Declaration *> functions(const QString &name) const;
    /// The last of them. `cause` is where it is asked for.
    const language::Declaration &function(const QString &name, const language::Position &cause) const;
    /// Null if the name is no struct's.
    const language::Declaration *structure(const QString &name) const;
    /// Whether the code has `.name` anywhere.
    bool mentionsMember(const QString &name) const { return m_members.contains(name); }

private:
    QList<const language::Declaration *> named(const QString &name, language::Declaration::Kind kind) const;

    language::Module m_module;
    QSet<QString> m_members;
};

} // namespace glint::unity
