#include "core/language/tiling.h"

#include <QSet>
#include <ranges>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

bool isPairOf(const Expression &e, const Declaration &vector, int first)
{
    return e.kind == Kind::Swizzle && e.operands[0].declaration == &vector && e.text.size() == 2
           && componentOf(e.text[0]) == first && componentOf(e.text[1]) == first + 1;
}

/// Where `e` joins something with two components of a vector, in either order: that something.
const Expression *besidePair(const Expression &e, const QString &symbol, const Declaration &vector, int first)
{
    if (e.kind != Kind::Binary || e.text != symbol)
        return nullptr;
    if (isPairOf(e.operands[1], vector, first))
        return &e.operands[0];
    return isPairOf(e.operands[0], vector, first) ? &e.operands[1] : nullptr;
}

/// The operands that a place is made of. A texel is a new value, and what is subtracted or divided by takes a
/// tiling out rather than putting it in.
size_t formingOperands(const Expression &e)
{
    if (e.kind == Kind::Sample)
        return 0;
    return e.kind == Kind::Binary && (e.text == "-" || e.text == "/") ? 1 : e.operands.size();
}

/// If `e` is the `uv` of one of Glint's structs: that struct's `uv2`.
const Declaration *secondUvBeside(const Expression &e)
{
    static const QStringList owners{"Surface", "Vertex", "Varyings"};
    const Declaration *owner = e.kind == Kind::Member && e.text == "uv" ? e.operands[0].type.structure : nullptr;
    if (!owner || !isFilledByGlint(*owner) || !owners.contains(owner->name))
        return nullptr;
    const auto found = std::ranges::find(owner->parts, "uv2", [](const auto &member) { return member->name; });
    return found == owner->parts.end() ? nullptr : found->get();
}

/// Visits the expressions that a place is made of, also through variables and functions. `visit` is told whether
/// an expression stands in the place itself, and gives whether to look into it.
void traceSources(const Expression &place, const Writes &writes,
                  const std::function<bool(const Expression &, bool isDirect)> &visit)
{
    QList<const Expression *> parts{&place};
    QList<const Declaration *> sources;
    QSet<const Declaration *> seen{nullptr};
    for (bool isDirect = true; !parts.isEmpty() || !sources.isEmpty(); isDirect &= !parts.isEmpty()) {
        if (!parts.isEmpty()) {
            const Expression &part = *parts.takeLast();
            if (!visit(part, isDirect))
                continue;
            sources.append(part.declaration);
            for (const Expression &operand : part.operands | std::views::take(formingOperands(part)))
                parts.append(&operand);
        } else if (const Declaration *source = sources.takeLast(); !seen.contains(source)) {
            seen.insert(source);
            for (const Write &write : writes.to(*source)) {
                sources.append(write.parameter);
                if (write.value && write.kind != Write::Kind::Subtract && write.kind != Write::Kind::Divide)
                    parts.append(write.value);
            }
        }
    }
}

} // namespace

Expression withoutTiling(Expression place, const Declaration &tiling)
{
    const Expression *scaled = besidePair(place, "+", tiling, 2);
    const Expression *plain = scaled ? besidePair(*scaled, "*", tiling, 0) : nullptr;
    if (plain && plain->type == place.type)
        return *plain;
    return place;
}

bool isTiledTwice(const Expression &sample, const Writes &writes)
{
    const Declaration *tiling = sample.declaration->sampling.tiling;
    if (!tiling)
        return false;
    const Expression &tiledCall = sample.operands[0];
    bool isFound = false;
    traceSources(tiledCall.operands[0], writes, [&](const Expression &part, bool) {
        isFound |= part.declaration == tiling;
        return true;
    });
    return isFound;
}

void useSecondUv(Expression &place)
{
    if (const Declaration *second = secondUvBeside(place)) {
        place.text = second->name;
        place.declaration = second;
    }
    if (place.kind != Kind::Sample) // another texture has its own UV set
        std::ranges::for_each(place.operands, useSecondUv);
}

bool getsUvIndirectly(const Expression &sample, const Writes &writes)
{
    if (!sample.declaration->sampling.tiling)
        return false;
    const Expression &tiledCall = sample.operands[0];
    bool isFound = false;
    QSet<const Expression *> direct;
    traceSources(tiledCall.operands[0], writes, [&](const Expression &part, bool isDirect) {
        if (isDirect)
            direct.insert(&part); // a call's argument is met again, as the value of its parameter
        isFound |= !direct.contains(&part) && secondUvBeside(part);
        return part.kind != Kind::Member || !isFilledByGlint(*part.operands[0].type.structure);
    });
    return isFound;
}

} // namespace glint::language
