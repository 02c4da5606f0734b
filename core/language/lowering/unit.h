#pragma once

#include "core/language/checker.h"

namespace glint::language {

/// One program's own copy of the functions and constants that it uses, which the lowering steps rewrite.
/// Structs and uniforms are not copied.
class Unit
{
public:
    enum class Extent {
        Whole,
        Effect, ///< Glint's own functions and constants are not copied, so that a later unit has each of them
                ///< once.
    };

    explicit Unit(const Scope &prelude, Extent extent = Extent::Whole) : m_prelude(prelude), m_extent(extent) {}

    /// Makes all that is included from now on call `other` in place of `function`.
    void replace(const Declaration &function, const Declaration &other)
    {
        m_replacements.insert(&function, &other);
    }
    /// The copy of a checked declaration, made along with copies of all that it uses; null for null.
    const Declaration *include(const Declaration *original);
    /// The copy of the prelude's function of that name whose first parameter has that type.
    const Declaration &preludeFunction(const QString &name, const Type &first);
    /// Takes in a new function, which calls only what is in the unit already.
    Declaration &adopt(std::unique_ptr<Declaration> function);

    /// The copies so far, each after those that it used when it was made.
    QList<Declaration *> declarations() const;
    /// What include() was asked for. Once code is folded away, these may no longer reach every copy.
    const QList<const Declaration *> &roots() const { return m_roots; }

private:
    const Declaration *copyWithUses(const Declaration *original);

    const Scope &m_prelude;
    Extent m_extent;
    Declarations m_declarations;
    QList<const Declaration *> m_roots;
    QHash<const Declaration *, const Declaration *> m_copies;
    QHash<const Declaration *, const Declaration *> m_replacements;
};

} // namespace glint::language
