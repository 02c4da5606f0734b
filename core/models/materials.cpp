#include "core/models/materials.h"

#include "core/shading/effects.h"

namespace glint {
namespace {

/// Exporters write black beside a map that replaces the colour; multiplied, it would hide the map.
void setColorAndMap(Look &look, const QString &colorName, std::optional<glm::dvec3> color, const QString &mapName,
                    const Texture &map)
{
    if (map.isSet()) {
        look.values[mapName] = map;
        if (!color || *color == glm::dvec3(0))
            color = glm::dvec3(1);
    }
    if (color)
        look.values[colorName] = Color(glm::max(*color, 0.0), 1);
}

void setHighlight(Look &look, const ClassicMaterial &classic)
{
    setColorAndMap(look, "_SpecColor", classic.specular, "_SpecMap", classic.specularMap);
    if (classic.exponent)
        look.values["_SpecPower"] = std::max(*classic.exponent, 0.0);
    // An exponent of 0 is how files say "matt". Taken at its word, it spreads the highlight over everything.
    if (classic.exponent ? *classic.exponent <= 0 : !look.values.contains("_SpecColor"))
        look.values["_SpecColor"] = Color(0, 0, 0, 1);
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
        look.values["_Color"] = Color(glm::dvec3(std::get<Color>(look.values.value("_Color", Color(1)))), opacity);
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
    setColorAndMap(look, "_Color", classic.diffuse, "_MainTex", classic.diffuseMap);
    setColorAndMap(look, "_EmissionColor", classic.emission, "_EmissionMap", classic.emissionMap);
    setHighlight(look, classic);
    setOpacity(look, classic, import);
    if (classic.normalMap.isSet()) {
        look.values["_BumpMap"] = classic.normalMap;
        if (classic.bumpScale)
            look.values["_BumpScale"] = *classic.bumpScale;
    }
    return {classic.name, look};
}

} // namespace glint
