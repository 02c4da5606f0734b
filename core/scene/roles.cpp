#include "core/scene/roles.h"

#include "core/base/spelling.h"
#include "core/scene/needs.h"

#include <algorithm>

namespace glint {
namespace {

struct RoleEntry
{
    Role role;
    QString name;
    PropertyType type;      ///< Float stands for any number.
    QStringList usualNames; ///< The likeliest first.
};

const QList<RoleEntry> &roleTable()
{
    using enum Role;
    constexpr PropertyType color = PropertyType::Color;
    constexpr PropertyType map = PropertyType::Texture;
    constexpr PropertyType number = PropertyType::Float;
    static const QList<RoleEntry> table{
        {None, "None", number, {}},
        {BaseColor, "BaseColor", color, {"_Color"}},
        {BaseMap, "BaseMap", map, {"_MainTex"}},
        {SpecularColor, "SpecularColor", color, {"_SpecColor"}},
        {SpecularMap, "SpecularMap", map, {"_SpecMap"}},
        {NormalMap, "NormalMap", map, {"_BumpMap"}},
        {NormalStrength, "NormalStrength", number, {"_BumpScale"}},
        {EmissionColor, "EmissionColor", color, {"_EmissionColor"}},
        {EmissionMap, "EmissionMap", map, {"_EmissionMap"}},
        {VertexColors, "VertexColors", number, {"_UseVertexColor"}},
        {Cutoff, "Cutoff", number, {"_Cutoff"}},
        {Exponent, "Exponent", number, {"_SpecPower"}},
        {Shininess, "Shininess", number, {"_Shininess"}},
        {Smoothness, "Smoothness", number, {"_Smoothness", "_Glossiness"}},
        {Roughness, "Roughness", number, {"_Roughness"}},
        {SmoothnessMap, "SmoothnessMap", map, {"_SmoothnessMap"}},
        {SmoothnessChannel, "SmoothnessChannel", number, {"_SmoothnessChannel"}},
        {MapIsRoughness, "MapIsRoughness", number, {"_MapIsRoughness"}},
        {SmoothnessShift, "SmoothnessShift", number, {"_SmoothnessShift"}},
        {Metallic, "Metallic", number, {"_Metallic"}},
        {MetallicMap, "MetallicMap", map, {"_MetallicMap"}},
        {MetallicChannel, "MetallicChannel", number, {"_MetallicChannel"}},
        {OcclusionMap, "OcclusionMap", map, {"_OcclusionMap"}},
        {OcclusionChannel, "OcclusionChannel", number, {"_OcclusionChannel"}},
        {OcclusionStrength, "OcclusionStrength", number, {"_OcclusionStrength"}},
        {ThinGlass, "ThinGlass", number, {"_ThinGlass"}},
        {EmissionStrength, "EmissionStrength", number, {"_EmissionStrength"}},
        {Ior, "Ior", number, {"_Ior"}},
        {SpecularWeight, "SpecularWeight", number, {"_SpecularWeight"}},
        {SpecularWeightMap, "SpecularWeightMap", map, {"_SpecularWeightMap"}},
        {SpecularTint, "SpecularTint", color, {"_SpecularTint"}},
        {SpecularTintMap, "SpecularTintMap", map, {"_SpecularTintMap"}},
        {Clearcoat, "Clearcoat", number, {"_Clearcoat"}},
        {ClearcoatMap, "ClearcoatMap", map, {"_ClearcoatMap"}},
        {ClearcoatRoughness, "ClearcoatRoughness", number, {"_ClearcoatRoughness"}},
        {ClearcoatRoughnessMap, "ClearcoatRoughnessMap", map, {"_ClearcoatRoughnessMap"}},
        {ClearcoatNormalMap, "ClearcoatNormalMap", map, {"_ClearcoatNormalMap"}},
        {ClearcoatNormalStrength, "ClearcoatNormalStrength", number, {"_ClearcoatNormalStrength"}},
        {SheenColor, "SheenColor", color, {"_SheenColor"}},
        {SheenColorMap, "SheenColorMap", map, {"_SheenColorMap"}},
        {SheenRoughness, "SheenRoughness", number, {"_SheenRoughness"}},
        {SheenRoughnessMap, "SheenRoughnessMap", map, {"_SheenRoughnessMap"}},
        {Anisotropy, "Anisotropy", number, {"_Anisotropy"}},
        {AnisotropyMap, "AnisotropyMap", map, {"_AnisotropyMap"}},
        {AnisotropyRotation, "AnisotropyRotation", number, {"_AnisotropyRotation"}},
        {Iridescence, "Iridescence", number, {"_Iridescence"}},
        {IridescenceMap, "IridescenceMap", map, {"_IridescenceMap"}},
        {FilmIor, "FilmIor", number, {"_FilmIor"}},
        {FilmThickness, "FilmThickness", number, {"_FilmThickness"}},
        {FilmThinnest, "FilmThinnest", number, {"_FilmThinnest"}},
        {FilmThicknessMap, "FilmThicknessMap", map, {"_FilmThicknessMap"}},
        {Transmission, "Transmission", number, {"_Transmission"}},
        {TransmissionMap, "TransmissionMap", map, {"_TransmissionMap"}},
        {Thickness, "Thickness", number, {"_Thickness"}},
        {ThicknessMap, "ThicknessMap", map, {"_ThicknessMap"}},
        {AttenuationColor, "AttenuationColor", color, {"_AttenuationColor"}},
        {AttenuationDistance, "AttenuationDistance", number, {"_AttenuationDistance"}},
        {Translucency, "Translucency", number, {"_Translucency"}},
        {TranslucencyMap, "TranslucencyMap", map, {"_TranslucencyMap"}},
        {TranslucencyColor, "TranslucencyColor", color, {"_TranslucencyColor"}},
        {TranslucencyColorMap, "TranslucencyColorMap", map, {"_TranslucencyColorMap"}},
        {TranslucencyWrap, "TranslucencyWrap", number, {"_TranslucencyWrap"}},
        {HeightMap, "HeightMap", map, {"_HeightMap"}},
        {SmoothnessLow, "SmoothnessLow", number, {"_SmoothnessLow"}},
        {SmoothnessHigh, "SmoothnessHigh", number, {"_SmoothnessHigh"}},
        {MetallicLow, "MetallicLow", number, {"_MetallicLow"}},
        {MetallicHigh, "MetallicHigh", number, {"_MetallicHigh"}},
        {HeightDepth, "HeightDepth", number, {"_HeightDepth"}},
        {DetailMap, "DetailMap", map, {"_DetailAlbedoMap"}},
        {DetailNeutral, "DetailNeutral", color, {"_DetailNeutral"}},
        {DetailStrength, "DetailStrength", number, {"_DetailStrength"}},
        {DetailNormalMap, "DetailNormalMap", map, {"_DetailNormalMap"}},
        {DetailNormalStrength, "DetailNormalStrength", number, {"_DetailNormalStrength"}},
        {DetailMask, "DetailMask", map, {"_DetailMask"}},
        {NoHighlights, "NoHighlights", number, {"_NoHighlights"}},
        {NoReflections, "NoReflections", number, {"_NoReflections"}},
        {KeepsReflections, "KeepsReflections", number, {"_KeepsReflections"}},
        {BacksOnly, "BacksOnly", number, {"_BacksOnly"}},
        {AlsoCutOut, "AlsoCutOut", number, {"_AlsoCutOut"}},
    };
    return table;
}

const RoleEntry &roleEntry(Role role)
{
    return *std::ranges::find(roleTable(), role, &RoleEntry::role);
}

bool suitsRole(const Property &property, const RoleEntry &entry)
{
    if (entry.type == PropertyType::Color)
        return std::holds_alternative<Color>(property.defaultValue);
    return entry.type == PropertyType::Float ? property.isNumber() : property.type == entry.type;
}

bool statesRole(const Property &property, Role role)
{
    return property.has("Role") && statedRole(property) == role;
}

} // namespace

QString roleName(Role role)
{
    return roleEntry(role).name;
}

QString usualName(Role role)
{
    return roleEntry(role).usualNames.value(0);
}

std::expected<Role, QString> statedRole(const Property &property)
{
    const QString stated = property.attribute("Role")->arguments.join(", ");
    const auto entry = std::ranges::find(roleTable(), stated, &RoleEntry::name);
    if (entry == roleTable().end()) {
        QStringList known;
        for (const RoleEntry &other : roleTable())
            known.append(other.name);
        return std::unexpected(QString("there is no role \"%1\"").arg(stated) + didYouMean(stated, known));
    }
    if (entry->role != Role::None && !suitsRole(property, *entry)) {
        return std::unexpected(
            QString("the role %1 is for a %2")
                .arg(stated, entry->type == PropertyType::Float ? "number" : typeName(entry->type)));
    }
    return entry->role;
}

Role roleOf(const Property &property)
{
    if (property.has("Role")) {
        if (const auto stated = statedRole(property))
            return *stated;
    }
    const auto entry = std::ranges::find_if(roleTable(), [&](const RoleEntry &one) {
        return one.usualNames.contains(property.name) && suitsRole(property, one);
    });
    return entry == roleTable().end() ? Role::None : entry->role;
}

const Property *propertyFor(const Effect &effect, std::initializer_list<Role> roles)
{
    for (const Role role : roles) {
        for (const Property &property : effect.properties) {
            if (statesRole(property, role))
                return &property;
        }
    }
    for (const Role role : roles) {
        for (const QString &name : roleEntry(role).usualNames) {
            if (const Property *named = effect.property(name); named && roleOf(*named) == role)
                return named;
        }
    }
    return nullptr;
}

const Property *propertyFor(const Effect &effect, Role role)
{
    return propertyFor(effect, std::initializer_list<Role>{role});
}

QString nameFor(const Effect &effect, Role role)
{
    const Property *property = propertyFor(effect, role);
    return property ? property->name : usualName(role);
}

Texture textureFor(const Look &look, Role role)
{
    const Property *property = propertyFor(look.effect, role);
    return property ? look.texture(property->name) : Texture();
}

TextureImage imageOf(const Property &slot, const Texture &texture)
{
    if (slot.textureKind == TextureKind::Cube || (texture.image.isGradient() && !texture.opacity.isSet()))
        return {texture.image};
    if (slot.has("Normal") && texture.image.isFile())
        return {texture.image, ImageUse::Normals, {}, texture.normalForm, texture.bumpDepth};
    if (slot.isSrgb(texture) || texture.opacity.isSet())
        return {texture.image, ImageUse::Colors, texture.opacity};
    return {texture.image, roleOf(slot) == Role::HeightMap ? ImageUse::Heights : ImageUse::Numbers};
}

std::optional<double> numberFor(const Look &look, Role role)
{
    const Property *property = propertyFor(look.effect, role);
    return property ? std::optional(std::get<double>(look.value(*property))) : std::nullopt;
}

std::optional<Color> colorFor(const Look &look, Role role)
{
    const Property *property = propertyFor(look.effect, role);
    return property ? std::optional(std::get<Color>(look.value(*property))) : std::nullopt;
}

const Property *channelListOf(const Effect &effect, Role map)
{
    const QString name = nameFor(effect, map);
    const auto found = std::ranges::find_if(effect.properties, [&](const Property &property) {
        return property.isNumber() && property.has("Enum") && property.needs() == name;
    });
    return found == effect.properties.end() ? nullptr : &*found;
}

std::optional<Channel> channelFor(const Look &look, Role map)
{
    const Property *list = channelListOf(look.effect, map);
    return list ? std::optional(Channel(std::clamp(std::round(std::get<double>(look.value(*list))), 0.0, 3.0)))
                : std::nullopt;
}

void setChannelFor(Look &look, Role map, Channel channel)
{
    if (const Property *list = channelListOf(look.effect, map))
        look.values.insert(list->name, double(channel));
}

void setValueFor(Look &look, Role role, const Value &value)
{
    look.values.insert(nameFor(look.effect, role), value);
}

void switchOnFor(Look &look, Role role)
{
    const Property *property = propertyFor(look.effect, role);
    for (const Property *needed : property ? neededBy(look.effect, *property) : QList<const Property *>()) {
        if (needed->isFeature() && (!look.values.contains(needed->name) || look.value(*needed) == Value(0.0)))
            look.values.insert(needed->name, 1.0);
    }
}

} // namespace glint
