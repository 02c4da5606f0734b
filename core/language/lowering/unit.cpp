#include "core/language/lowering/unit.h"

#include "core/language/building.h"

namespace glint::language {

const Declaration *Unit::include(const Declaration *original)
{
    return original ? m_roots.emplaceBack(copyWithUses(original)) : nullptr;
}

const Declaration *Unit::copyWithUses(const Declaration *original)
{
    original = m_replacements.value(original, original);
    if (!original
        || (original->kind != Declaration::Kind::Function && original->kind != Declaration::Kind::Constant))
        return original;
    if (m_extent == Extent::Effect && !original->isOfEffect)
        return original;
    if (const Declaration *known = m_copies.value(original))
        return known;
    std::unique_ptr<Declaration> copy = copyOf(*original);
    editEach(*copy, [&](Expression &e) { e.declaration = copyWithUses(e.declaration); });
    m_copies.insert(original, copy.get());
    return &adopt(std::move(copy));
}

const Declaration &Unit::preludeFunction(const QString &name, const Type &first)
{
    const QList<const Declaration *> namesakes = m_prelude[name];
    return *copyWithUses(
        *std::ranges::find(namesakes, first, [](const Declaration *one) { return one->parts[0]->type; }));
}

Declaration &Unit::adopt(std::unique_ptr<Declaration> function)
{
    return *m_declarations.emplace_back(std::move(function));
}

QList<Declaration *> Unit::declarations() const
{
    QList<Declaration *> all;
    for (const auto &declared : m_declarations)
        all.append(declared.get());
    return all;
}

} // namespace glint::language
