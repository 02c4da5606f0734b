#include "core/language/tiling.h"

#include <QSet>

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
    const Expression &tiledCall = sample.operands[0];
    QList<const Expression *> parts{&tiledCall.operands[0]};
    QList<const Declaration *> sources;
    QSet<const Declaration *> seen{nullptr};
    while (!parts.isEmpty() || !sources.isEmpty()) {
        if (!parts.isEmpty()) {
            const Expression &part = *parts.takeLast();
            sources.append(part.declaration);
            for (size_t i = 0; i < formingOperands(part); ++i)
                parts.append(&part.operands[i]);
        } else if (const Declaration *source = sources.takeLast(); !seen.contains(source)) {
            seen.insert(source);
            for (const Write &write : writes.to(*source)) {
                sources.append(write.parameter);
                if (write.value && write.kind != Write::Kind::Subtract && write.kind != Write::Kind::Divide)
                    parts.append(write.value);
            }
        }
    }
    return seen.contains(sample.declaration->sampling.tiling);
}

} // namespace glint::language
