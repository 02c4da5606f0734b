#include "core/scene/needs.h"

#include <algorithm>

namespace glint {

QList<const Property *> neededBy(const Effect &effect, const Property &property)
{
    constexpr qsizetype longestChain = 16;
    QList<const Property *> chain;
    for (const Property *link = &property; link->has("Needs") && chain.size() < longestChain;) {
        link = effect.property(link->needs());
        if (!link || link->name == property.name || chain.contains(link))
            break;
        chain.append(link);
    }
    return chain;
}

const Property *featureOf(const Effect &effect, const Property &property)
{
    const QList<const Property *> chain = neededBy(effect, property);
    const auto feature = std::ranges::find_if(chain, &Property::isFeature);
    return feature == chain.end() ? nullptr : *feature;
}

bool areNeedsMet(const Look &look, const Property &property)
{
    const QList<const Property *> chain = neededBy(look.effect, property);
    const auto isReplaced = [&](const Property *one) {
        const Attribute *unless = one->attribute(QStringLiteral("Unless"));
        const Property *other = unless ? look.effect.property(unless->arguments.value(0)) : nullptr;
        return other && other->isFeature() && look.value(*other) != Value(0.0);
    };
    if (isReplaced(&property) || std::ranges::any_of(chain, isReplaced))
        return false;
    if (chain.isEmpty())
        return !property.has("Needs");
    return std::ranges::all_of(chain, [&](const Property *needed) {
        return needed->isFeature() ? look.value(*needed) != Value(0.0) : look.texture(needed->name).isSet();
    });
}

QList<const Property *> groupedByFeature(const Effect &effect)
{
    // A property's path is its features, the outermost first, and then itself. Addresses are in the list's order.
    std::vector<std::vector<const Property *>> paths;
    for (const Property &property : effect.properties) {
        auto &path = paths.emplace_back(1, &property);
        for (const Property *needed : neededBy(effect, property)) {
            if (needed->isFeature())
                path.insert(path.begin(), needed);
        }
    }
    std::ranges::sort(paths);
    QList<const Property *> grouped;
    for (const auto &path : paths)
        grouped.append(path.back());
    return grouped;
}

} // namespace glint
