#include "core/editing/roughness.h"

#include "core/scene/roles.h"

#include <cmath>

namespace glint {

std::optional<Property> asRoughness(const Property &property)
{
    const Role role = roleOf(property);
    if (role != Role::Smoothness && role != Role::SmoothnessShift)
        return std::nullopt;
    const auto reversed = [&](const Interval &span) {
        return Interval{reversedGloss(property, span.max), reversedGloss(property, span.min)};
    };
    const bool isShift = role == Role::SmoothnessShift;
    return Property{.name = property.name + '.' + roughnessPart,
                    .label = isShift ? "Roughness shift" : "Roughness",
                    .type = property.type,
                    .defaultValue = reversedGloss(property, std::get<double>(property.defaultValue)),
                    .tooltip = isShift ? "Makes the whole surface smoother or rougher than its map: -1 is a "
                                         "mirror, 1 chalk."
                                       : "How rough the surface is: 0 is a mirror, 1 chalk.",
                    .slider = reversed(property.slider),
                    .limits = property.limits.transform(reversed)};
}

double reversedGloss(const Property &property, double value)
{
    constexpr double steps = 1e12; // or 1 - 0.9 would be saved as 0.09999999999999998
    const double reversed = (roleOf(property) == Role::SmoothnessShift ? 0 : 1) - value;
    return std::abs(reversed) < 1000 ? std::round(reversed * steps) / steps : reversed;
}

Setting worded(const Scene &scene, Setting setting, GlossWord word)
{
    const Material *material = setting.group == Setting::Group::Property ? scene.material(setting.owner) : nullptr;
    const Property *property = material ? material->look.effect.property(setting.name) : nullptr;
    if (property && asRoughness(*property))
        setting.part = word == GlossWord::Roughness ? QString(roughnessPart) : QString();
    return setting;
}

const Property *glossShift(const Look &look)
{
    const bool isMapped = !look.unity && textureFor(look, Role::SmoothnessMap).isSet();
    return isMapped ? propertyFor(look.effect, Role::SmoothnessShift) : nullptr;
}

} // namespace glint
