#include "core/models/materials.h"

#include "core/scene/roles.h"
#include "core/shading/effects.h"

namespace glint {
namespace {

/// Exporters write black beside a map that replaces the colour; multiplied, it would hide the map.
void setColorAndMap(Look &look, Role colorRole, std::optional<glm::dvec3> color, Role mapRole, const Texture &map)
{
    if (map.isSet()) {
        setValueFor(look, mapRole, map);
        if (!color || *color == glm::dvec3(0))
            color = glm::dvec3(1);
    }
    if (color)
        setValueFor(look, colorRole, Color(glm::max(*color, 0.0), 1));
}

void setHighlight(Look &look, const ClassicMaterial &classic)
{
    setColorAndMap(look, Role::SpecularColor, classic.specular, Role::SpecularMap, classic.specularMap);
    if (classic.exponent)
        setValueFor(look, Role::Exponent, std::max(*classic.exponent, 0.0));
    // An exponent of 0 is how files say "matt". Taken at its word, it spreads the highlight over everything.
    if (classic.exponent ? *classic.exponent <= 0 : !classic.specular && !classic.specularMap.isSet())
        setValueFor(look, Role::SpecularColor, Color(0, 0, 0, 1));
}

void setOpacity(Look &look, const ClassicMaterial &classic, Import &import)
{
    if (classic.opacityMap.isSet() && classic.opacityMap.image == classic.diffuseMap.image) {
        look.alphaMode = AlphaMode::Cutout;
    } else if (classic.opacityMap.isSet()) {
        import.warn(QString("the opacity map of \"%1\" is not used: put it in the colour texture's alpha")
                        .arg(classic.name));
    }
    const double opacity = classic.opacity.value_or(1);
    // Exporters disagree on whether 0 is clear or solid, and nobody models what cannot be seen.
    if (opacity <= 0 && !classic.opacityMap.isSet()) {
        import.warn(QString("\"%1\" has an opacity of 0, and is shown opaque").arg(classic.name));
    } else if (opacity > 0 && opacity < 1) {
        const auto color = std::get<Color>(look.value(*propertyFor(look.effect, Role::BaseColor)));
        setValueFor(look, Role::BaseColor, Color(glm::dvec3(color), opacity));
        look.alphaMode = AlphaMode::Blend;
    }
}

} // namespace

SourceMaterial standInMaterial(const QString &name)
{
    return {.name = name, .look = defaultLook(), .isStandIn = true};
}

SourceMaterial convertMaterial(const ClassicMaterial &classic, Import &import)
{
    Look look = defaultLook();
    setColorAndMap(look, Role::BaseColor, classic.diffuse, Role::BaseMap, classic.diffuseMap);
    setColorAndMap(look, Role::EmissionColor, classic.emission, Role::EmissionMap, classic.emissionMap);
    setHighlight(look, classic);
    setOpacity(look, classic, import);
    if (classic.normalMap.isSet()) {
        setValueFor(look, Role::NormalMap, classic.normalMap);
        if (classic.bumpScale)
            setValueFor(look, Role::NormalStrength, *classic.bumpScale);
    }
    return {classic.name, look};
}

} // namespace glint
