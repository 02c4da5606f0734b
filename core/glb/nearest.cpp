#include "core/glb/nearest.h"

#include "core/base/text.h"
#include "core/scene/color.h"
#include "core/scene/gloss.h"
#include "core/scene/needs.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effects.h"

namespace glint::glb {
namespace {

/// Nothing for an effect that has no highlight, or none that it gives a role.
std::optional<double> smoothnessOf(const Look &look)
{
    const Gloss exponent = modelOf(look.effect) == LightingModel::Phong ? Gloss::Phong : Gloss::Blinn;
    const std::pair<Role, Gloss> kinds[] = {{Role::Smoothness, Gloss::Smoothness},
                                            {Role::Roughness, Gloss::Roughness},
                                            {Role::Exponent, exponent},
                                            {Role::Shininess, Gloss::Shininess}};
    for (const auto &[role, gloss] : kinds) {
        if (const std::optional<double> value = numberFor(look, role))
            return std::clamp(fromBlinn(Gloss::Smoothness, toBlinn(gloss, *value)), 0.0, 1.0);
    }
    return std::nullopt;
}

void takeHighlight(Look &physical, const Look &classic)
{
    const std::optional<double> smoothness = smoothnessOf(classic);
    const glm::dvec3 color = decodeSrgb(colorFor(classic, Role::SpecularColor).value_or(Color(0)));
    setValueFor(physical, Role::Smoothness, roundToDigits(smoothness.value_or(0), 4));
    if (smoothness && propertyFor(classic.effect, Role::Metallic)) // it is physical in its own way
        return;
    if (!smoothness || color == glm::dvec3(0)) {
        setValueFor(physical, Role::SpecularWeight, 0.0);
        return;
    }
    setValueFor(physical, Role::SpecularTint, Color(tintForHighlight(color, *smoothness), 1));
    if (const Texture map = textureFor(classic, Role::SpecularMap); map.isSet())
        setValueFor(physical, Role::SpecularTintMap, map);
}

/// Keeps all that has the same role in both effects.
Look asPhysical(const Look &look)
{
    Look physical{.effect = builtinEffect(effectNameFor(LightingModel::Physical)),
                  .alphaMode = look.alphaMode,
                  .twoSided = look.twoSided};
    takeHighlight(physical, look);
    const QList<Role> taken = propertyFor(look.effect, Role::Metallic)
                                  ? QList{Role::None, Role::Smoothness}
                                  : QList{Role::None, Role::Smoothness, Role::SpecularColor, Role::SpecularMap};
    for (const Property &property : std::as_const(physical.effect.properties)) {
        const Role role = roleOf(property);
        if (taken.contains(role) || !isInUse(look, role))
            continue;
        setValueFor(physical, role, look.value(*propertyFor(look.effect, role)));
        switchOnFor(physical, role);
        if (const std::optional<Channel> channel = channelFor(look, role))
            setChannelFor(physical, role, *channel);
    }
    return physical;
}

/// The specular colour multiplies all that `ggx` reflects, and glTF's only what a non-metal reflects head on.
Look withSpecularAsTint(Look look)
{
    using enum Role;
    const Color color = decodeSrgb(colorFor(look, SpecularColor).value_or(Color(1)));
    const Texture map = textureFor(look, SpecularMap);
    if (glm::dvec3(color) == glm::dvec3(1) && !map.isSet())
        return look;
    if (!isInUse(look, SpecularTint)) {
        for (const Role role : {Ior, SpecularWeight, SpecularWeightMap, SpecularTint, SpecularTintMap})
            look.values.remove(nameFor(look.effect, role));
    }
    switchOnFor(look, SpecularTint);
    setValueFor(look, SpecularTint, colorFor(look, SpecularTint).value_or(Color(1)) * color);
    if (!textureFor(look, SpecularTintMap).isSet())
        setValueFor(look, SpecularTintMap, map);
    return look;
}

QStringList lossesOf(const Look &look, bool isUnlit)
{
    using enum Role;
    const auto differs = [&](const Property *property) {
        return property && areNeedsMet(look, *property) && look.value(*property) != property->defaultValue;
    };
    QStringList losses;
    const QList<Role> roles =
        isUnlit ? QList{EmissionColor, BacksOnly, AlsoCutOut}
                : QList{HeightMap,     DetailMap,        DetailNormalMap, ThinGlass, NoHighlights,
                        NoReflections, KeepsReflections, BacksOnly,       AlsoCutOut};
    for (const Role role : roles) {
        if (const Property *property = propertyFor(look.effect, role); differs(property))
            losses.append(property->label);
    }
    if (!isUnlit
        && (differs(propertyFor(look.effect, SpecularColor)) || differs(propertyFor(look.effect, SpecularMap))))
        losses.append("its specular colour on metal and at grazing angles");
    if (glm::any(glm::greaterThan(colorFor(look, BaseColor).value_or(Color(1)), Color(1))))
        losses.append("a colour above 1");
    if (differs(propertyFor(look.effect, TranslucencyWrap)))
        losses.append("the wrap of its translucency");
    if (look.shading == ShadingRate::Vertex)
        losses.append("shading at the vertices");
    if (look.clampLighting)
        losses.append("clamped lighting");
    return losses;
}

} // namespace

bool isInUse(const Look &look, Role role)
{
    const Property *property = propertyFor(look.effect, role);
    return property && areNeedsMet(look, *property);
}

NearestLook nearestInGltf(const Look &look)
{
    const LightingModel model = modelOf(look.effect);
    if (model == LightingModel::Unlit)
        return {look, lossesOf(look, true)};
    const Look physical = model == LightingModel::Physical ? look : asPhysical(look);
    return {withSpecularAsTint(physical), lossesOf(physical, false), model == LightingModel::Physical};
}

} // namespace glint::glb
