#pragma once

#include "core/language/dialect.h"
#include "core/language/syntax.h"

#include <QHash>

namespace glint::language {

/// Gives each declaration the name that it is printed under: its own, unless that would collide.
class Names
{
public:
    explicit Names(Dialect dialect);

    const Dialect &dialect() const { return m_dialect; }

    /// The earlier a declaration is added, the likelier it is to keep its name. Adding it again changes nothing.
    void addGlobal(const Declaration &declaration);
    /// Keeps its name whatever else is called, as a template relies on it.
    void addExact(const Declaration &declaration);
    /// For what the language has by itself under that name, so that it is not printed.
    void addKnown(const Declaration &declaration, const QString &name);
    bool isKnown(const Declaration &declaration) const { return m_known.contains(&declaration); }
    /// Locals never hide anything, as not every language lets them.
    void addLocal(const Declaration &declaration);
    /// For a loop's counter, before the loop's own scope is entered: FXC keeps it alive after the loop.
    void addCounter(const Declaration &declaration);
    void enterScope() { m_scopes.emplaceBack(); }
    void leaveScope() { m_scopes.removeLast(); }

    QString of(const Declaration &declaration) const { return m_names.value(&declaration); }
    QString of(const Type &type) const;
    /// Whether another function is printed under the same name.
    bool isOverloaded(const Declaration &function) const { return m_functions.count(of(function)) > 1; }

private:
    void addMembers(const Declaration &structure);
    void addFunction(const Declaration &function, const QString &wanted);
    bool isFree(const QString &name) const;
    void add(const Declaration &declaration, const QString &wanted, QSet<QString> &scope);

    Dialect m_dialect;
    QHash<const Declaration *, QString> m_names;
    QSet<QString> m_globals;
    QSet<const Declaration *> m_known;
    QMultiHash<QString, const Declaration *> m_functions; ///< By the name that each is printed under.
    QHash<QString, QString> m_firstFunctionNames;         ///< By the name that was wanted.
    QList<QSet<QString>> m_scopes;
};

} // namespace glint::language
