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

/// A classic highlight peaks at its colour, and GGX's at its reflectance over 4 alpha squared. More than twice the
/// usual reflectance would look like metal under a sky.
void takeHighlight(Look &physical, const Look &classic)
{
    const std::optional<double> smoothness = smoothnessOf(classic);
    const glm::dvec3 color = decodeSrgb(colorFor(classic, Role::SpecularColor).value_or(Color(0)));
    setValueFor(physical, Role::Smoothness, roundToDigits(smoothness.value_or(0), 4));
    if (!smoothness || color == glm::dvec3(0)) {
        setValueFor(physical, Role::SpecularWeight, 0.0);
        return;
    }
    const glm::dvec3 tint = color * 4.0 * std::pow(1 - *smoothness, 4) / 0.04;
    const double strongest = std::max({tint.r, tint.g, tint.b, 1e-9});
    const double wanted = std::clamp(strongest, std::max({color.r, color.g, color.b}), std::max(2.0, color.r));
    setValueFor(physical, Role::SpecularTint, Color(tint * wanted / strongest, 1));
    if (const Texture map = textureFor(classic, Role::SpecularMap); map.isSet())
        setValueFor(physical, Role::SpecularTintMap, map);
}

Look asPhysical(const Look &look)
{
    using enum Role;
    Look physical{.effect = builtinEffect(effectNameFor(LightingModel::Physical)),
                  .alphaMode = look.alphaMode,
                  .twoSided = look.twoSided};
    takeHighlight(physical, look);
    for (const Role role :
         {BaseColor, BaseMap, NormalMap, NormalStrength, EmissionColor, EmissionMap, VertexColors, Cutoff,
          Metallic, MetallicMap, MetallicChannel, OcclusionMap, OcclusionChannel, OcclusionStrength, SmoothnessMap,
          SmoothnessChannel, MapIsRoughness}) {
        if (const Property *property = propertyFor(look.effect, role))
            setValueFor(physical, role, look.value(*property));
    }
    return physical;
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
                : QList{SpecularColor, SpecularMap,   HeightMap,        DetailMap, DetailNormalMap, ThinGlass,
                        NoHighlights,  NoReflections, KeepsReflections, BacksOnly, AlsoCutOut};
    for (const Role role : roles) {
        if (const Property *property = propertyFor(look.effect, role); differs(property))
            losses.append(property->label);
    }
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
    if (model == LightingModel::Physical || model == LightingModel::Unlit)
        return {look, lossesOf(look, model == LightingModel::Unlit)};
    return {asPhysical(look), {}, false};
}

} // namespace glint::glb
