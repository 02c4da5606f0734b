#include "core/models/assembly/materials.h"

#include "core/base/text.h"
#include "core/scene/color.h"
#include "core/scene/gloss.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effects.h"

#include <QFileInfo>

namespace glint {
namespace {

class MaterialConverter
{
public:
    MaterialConverter(const StatedMaterial &stated, Import &import) : m_stated(stated), m_import(import) {}

    Look convert()
    {
        if (m_stated.isPhysical())
            m_look = {.effect = builtinEffect(effectNameFor(LightingModel::Physical))};
        setColorAndMap(Role::BaseColor, m_stated.diffuse, Role::BaseMap, m_stated.diffuseMap);
        setColorAndMap(Role::EmissionColor, m_stated.emission, Role::EmissionMap, m_stated.emissionMap);
        if (m_stated.isPhysical())
            setPhysical();
        else
            setHighlight();
        setOpacity();
        setBumps();
        return m_look;
    }

private:
    void set(Role role, Value value, bool isLinear = false)
    {
        if (auto *color = std::get_if<Color>(&value);
            color && isLinear && propertyFor(m_look.effect, role)->isSrgb())
            *color = pickedColor(*color);
        setValueFor(m_look, role, value);
        switchOnFor(m_look, role);
    }

    /// Exporters write black beside a map that replaces the colour; multiplied, it would hide the map.
    void setColorAndMap(Role colorRole, std::optional<glm::dvec3> color, Role mapRole, const Texture &map)
    {
        if (map.isSet()) {
            set(mapRole, map);
            if (!color || *color == glm::dvec3(0))
                color = glm::dvec3(1);
        }
        if (color)
            set(colorRole, Color(glm::max(*color, 0.0), 1),
                m_stated.hasLinearColors && colorRole != Role::SpecularColor);
    }

    /// Gives whether there is a map.
    bool setGreyMap(Role role, const Texture &map)
    {
        if (map.isSet()) {
            set(role, map);
            setChannelFor(m_look, role, Channel::Red);
        }
        return map.isSet();
    }

    void setHighlight()
    {
        setColorAndMap(Role::SpecularColor, m_stated.specular, Role::SpecularMap, m_stated.specularMap);
        if (m_stated.exponent)
            set(Role::Exponent, std::max(*m_stated.exponent, 0.0));
        // An exponent of 0 is how files say "matt". Taken at its word, it spreads the highlight over everything.
        if (m_stated.exponent ? *m_stated.exponent <= 0 : !m_stated.specular && !m_stated.specularMap.isSet())
            set(Role::SpecularColor, Color(0, 0, 0, 1));
    }

    void setPhysical()
    {
        const double byExponent =
            m_stated.exponent ? fromBlinn(Gloss::Smoothness, std::max(*m_stated.exponent, 0.0)) : 0.5;
        const double smoothness = std::clamp(m_stated.roughness ? 1 - *m_stated.roughness : byExponent, 0.0, 1.0);
        set(Role::Smoothness, roundToDigits(smoothness, 6));
        if (setGreyMap(Role::SmoothnessMap, m_stated.roughnessMap)) {
            set(Role::MapIsRoughness, 1.0);
            set(Role::Smoothness, 0.0);
        } else if (setGreyMap(Role::SmoothnessMap, m_stated.glossMap)
                   && (m_stated.roughness || !m_stated.exponent)) {
            set(Role::Smoothness, 1.0); // an exponent, though, is what the map's white stands for
        }
        const bool hasMetalMap = setGreyMap(Role::MetallicMap, m_stated.metallicMap);
        set(Role::Metallic, hasMetalMap ? 1 : std::clamp(m_stated.metallic.value_or(0), 0.0, 1.0));
        setGreyMap(Role::OcclusionMap, m_stated.occlusionMap);
        if (m_stated.specularMap.isSet())
            set(Role::SpecularTintMap, m_stated.specularMap);
        // A map of gloss or occlusion is all that some classic materials have of the physical kind.
        if (m_stated.specular && m_stated.exponent && !m_stated.roughness && !m_stated.metallic && !hasMetalMap
            && !m_stated.roughnessMap.isSet()
            && (*m_stated.specular != glm::dvec3(0) || !m_stated.specularMap.isSet())) {
            const glm::dvec3 color = decodeSrgb(Color(glm::max(*m_stated.specular, 0.0), 1));
            set(Role::SpecularTint, Color(tintForHighlight(color, smoothness), 1), true);
        }
        for (const auto &[role, value] : m_stated.lobes.asKeyValueRange())
            set(role, value, true);
    }

    /// Whether it blends or cuts out is settled once its images have been read.
    void setOpacityMap()
    {
        const Texture &mask = m_stated.opacityMap;
        Texture base = m_stated.diffuseMap.isSet() ? m_stated.diffuseMap : mask;
        if (std::tie(base.scale, base.offset, base.uvSet) != std::tie(mask.scale, mask.offset, mask.uvSet))
            m_import.warn(
                QString("the opacity map of \"%1\" takes the tiling of its colour map").arg(m_stated.name));
        base.image = m_stated.diffuseMap.image;
        if (mask.image != base.image)
            base.opacity = mask.image;
        set(Role::BaseMap, base);
        m_look.alphaMode = AlphaMode::Blend;
    }

    void setOpacity()
    {
        if (m_stated.opacityMap.isSet())
            setOpacityMap();
        const double opacity = m_stated.opacity.value_or(1);
        // Exporters disagree on whether 0 is clear or solid, and nobody models what cannot be seen.
        if (opacity <= 0 && !m_stated.opacityMap.isSet()) {
            m_import.warn(QString("\"%1\" has an opacity of 0, and is shown opaque").arg(m_stated.name));
        } else if (opacity > 0 && opacity < 1) {
            set(Role::BaseColor, Color(glm::dvec3(colorFor(m_look, Role::BaseColor).value_or(Color(1))), opacity));
            m_look.alphaMode = AlphaMode::Blend;
        }
    }

    /// A height map alone makes bumps. Beside a normal map, which was usually made from it, it can add parallax.
    void setBumps()
    {
        const bool hasBoth = m_stated.normalMap.isSet() && m_stated.heightMap.isSet();
        if (const Texture &map = m_stated.normalMap.isSet() ? m_stated.normalMap : m_stated.heightMap;
            map.isSet()) {
            set(Role::NormalMap, map);
            if (m_stated.bumpScale)
                set(Role::NormalStrength, *m_stated.bumpScale);
        }
        if (!hasBoth || m_stated.heightMap.image == m_stated.normalMap.image)
            return;
        if (m_stated.isPhysical()) {
            set(Role::HeightMap, m_stated.heightMap);
            set(Role::HeightDepth, 0.005); // the file's depth is in other units, and too much tears the UVs' seams
        } else {
            warnOfUnused("height map " + QFileInfo(m_stated.heightMap.image.file).fileName(), m_stated.name,
                         m_import);
        }
    }

    const StatedMaterial &m_stated;
    Import &m_import;
    Look m_look = defaultLook();
};

} // namespace

SourceMaterial standInMaterial(const QString &name)
{
    return {.name = name, .look = defaultLook(), .isStandIn = true};
}

Color pickedColor(const Color &linear)
{
    Color picked = encodeSrgb(linear);
    for (int channel = 0; channel < 4; ++channel)
        picked[channel] = roundToDigits(picked[channel], 6);
    return picked;
}

bool StatedMaterial::isPhysical() const
{
    return roughness || metallic || roughnessMap.isSet() || glossMap.isSet() || metallicMap.isSet()
           || occlusionMap.isSet() || !lobes.isEmpty();
}

void StatedMaterial::setSpecularLevel(double level)
{
    const double tint = specularMap.isSet() ? 2 : 2 * std::clamp(level, 0.0, 12.5);
    if (std::abs(tint - 1) > 1e-3)
        lobes.insert(Role::SpecularTint, Color(tint, tint, tint, 1));
    if (specularMap.isSet())
        specularMap.isSrgb = false;
}

void StatedMaterial::setShininessMap(const Texture &map, bool isFromBlender)
{
    const bool isRoughness =
        isFromBlender || QFileInfo(map.image.file).fileName().contains("rough", Qt::CaseInsensitive);
    if (Texture &slot = isRoughness ? roughnessMap : glossMap; !slot.isSet())
        slot = map;
}

SourceMaterial convertMaterial(const StatedMaterial &stated, Import &import)
{
    return {stated.name, MaterialConverter(stated, import).convert()};
}

void warnOfUnused(const QString &what, const QString &material, Import &import, const Place &place)
{
    import.warn(QString("the %1 of \"%2\" is not drawn").arg(what, material), place);
}

} // namespace glint
