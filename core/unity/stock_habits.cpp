#include "core/unity/stock_habits.h"

#include "core/scene/color.h"
#include "core/unity/attributes.h"

namespace glint::unity {
namespace {

bool isHdrp(const UnityLink &link)
{
    return link.shaderName.startsWith("HDRP/");
}

/// Leaves no value behind for a switch that is off.
void setSwitch(Look &look, Role role, bool isOn)
{
    if (isOn)
        look.values.insert(usualName(role), 1.0);
    else
        look.values.remove(usualName(role));
}

/// A feature comes on by itself once any of its values is set, and drives set them all.
void setFeatureOf(Look &look, Role role, bool isOn)
{
    if (const Property *part = propertyFor(look.effect, role); part && look.unity->drives.contains(part->name))
        look.values.insert(part->needs(), isOn ? 1.0 : 0.0);
}

/// The detail's normal map takes the tiling of its colour map.
void applyDetail(Look &look)
{
    const UnityLink &link = *look.unity;
    if (!link.drives.contains(usualName(Role::DetailMap)))
        return;
    setFeatureOf(look, Role::DetailMap, hasImage(link, Role::DetailMap) || hasImage(link, Role::DetailNormalMap));
    Texture tiled = std::get<Texture>(link.values[driveFor(link, Role::DetailMap).source]);
    if (!link.shaderName.startsWith("Standard")) { // URP tiles the base map's UVs once more
        const Texture base = textureFor(look, Role::BaseMap);
        tiled.offset += base.offset * tiled.scale;
        tiled.scale *= base.scale;
    }
    for (const Role role : {Role::DetailMap, Role::DetailNormalMap}) {
        if (auto *texture = link.drives.contains(usualName(role))
                                ? std::get_if<Texture>(&look.values[usualName(role)])
                                : nullptr) {
            texture->scale = tiled.scale;
            texture->offset = tiled.offset;
            texture->uvSet = liveNumber(link, "_UVSec") == 1.0 ? UvSet::Second : UvSet::First;
        }
    }
    setChannelFor(look, Role::DetailMask, Channel::Alpha);
    // Standard multiplies by 2 in gamma, raised to the power 2.2 in linear. URP multiplies by 2 in both.
    const double linearNeutral = link.shaderName.startsWith("Standard") ? std::pow(0.5, 2.2) : 0.5;
    const double neutral =
        link.isGamma || !hasImage(link, Role::DetailMap) ? 0.5 : encodeSrgb(Color(linearNeutral)).r;
    look.values.insert(usualName(Role::DetailNeutral), Color(neutral, neutral, neutral, 1));
}

/// With a mask map, HDRP's ranges take the place of its two sliders. Without one, the ranges count for nothing.
void applyMask(Look &look)
{
    using enum Role;
    const UnityLink &link = *look.unity;
    const bool hasMask = hasImage(link, SmoothnessMap);
    for (const Role role : hasMask ? std::array{Metallic, Smoothness} : std::array{MetallicHigh, SmoothnessHigh})
        look.values.insert(usualName(role), 1.0);
    look.values.insert(usualName(OcclusionStrength), 1 - liveNumber(link, "_AORemapMin").value_or(0));
    setFeatureOf(look, Clearcoat, liveNumber(link, "_CoatMask") > 0);
}

} // namespace

std::optional<double> liveNumber(const UnityLink &link, const QString &name)
{
    const Property *property = link.property(name);
    if (!property || !property->isNumber() || property->has(leftoverAttribute))
        return std::nullopt;
    return std::get<double>(link.values[name]);
}

Drive driveFor(const UnityLink &link, Role role)
{
    return link.drives.value(usualName(role));
}

bool hasImage(const UnityLink &link, Role map)
{
    const Value value = link.values.value(driveFor(link, map).source);
    return std::holds_alternative<Texture>(value) && std::get<Texture>(value).isSet();
}

bool isStockPhysical(const UnityLink &link)
{
    return QStringList{"Standard", "Standard (Specular setup)", "Universal Render Pipeline/Lit", "HDRP/Lit"}
        .contains(link.shaderName);
}

void applyStockHabits(Look &look)
{
    const UnityLink &link = *look.unity;
    if (!isStockPhysical(link))
        return;
    if (driveFor(link, Role::SmoothnessMap).source == "_MaskMap")
        applyMask(look);
    applyDetail(look);
    setFeatureOf(look, Role::HeightMap, hasImage(link, Role::HeightMap));
    setSwitch(look, Role::NoHighlights, liveNumber(link, "_SpecularHighlights") == 0.0);
    setSwitch(look, Role::NoReflections,
              liveNumber(link, "_GlossyReflections") == 0.0 || liveNumber(link, "_EnvironmentReflections") == 0.0);
}

void applyModes(Look &look, const QStringList &changed)
{
    const UnityLink &link = *look.unity;
    const auto number = [&](const char *name) { return liveNumber(link, name).value_or(0); };
    const auto follows = [&](std::initializer_list<const char *> names) {
        return liveNumber(link, *names.begin())
               && std::ranges::any_of(names, [&](const char *name) { return changed.contains(name); });
    };
    const auto setSurface = [&](bool blends, bool clips, bool keepsReflections) {
        look.alphaMode = blends ? AlphaMode::Blend : clips ? AlphaMode::Cutout : AlphaMode::Opaque;
        setSwitch(look, Role::AlsoCutOut, blends && clips);
        setSwitch(look, Role::KeepsReflections, blends && keepsReflections && isStockPhysical(link));
    };
    if (follows({"_Mode"}) && link.shaderName.startsWith("Standard"))
        setSurface(number("_Mode") >= 2, number("_Mode") == 1, number("_Mode") == 3);
    if (follows({"_Surface", "_AlphaClip", "_Blend", "_BlendModePreserveSpecular"}))
        setSurface(number("_Surface") == 1, number("_AlphaClip") == 1,
                   number("_Blend") == 1 || number("_BlendModePreserveSpecular") == 1);
    if (follows({"_SurfaceType", "_AlphaCutoffEnable"}) && isHdrp(link))
        setSurface(number("_SurfaceType") == 1, number("_AlphaCutoffEnable") == 1,
                   number("_EnableBlendModePreserveSpecularLighting") == 1);
    if (follows({"_DoubleSidedEnable"}) && isHdrp(link))
        look.twoSided = number("_DoubleSidedEnable") == 1;
    if (follows({"_Cull"})) {
        look.twoSided = number("_Cull") == 0;
        setSwitch(look, Role::BacksOnly, number("_Cull") == 1);
    }
}

QStringList undrawnStockFeatures(const UnityLink &link)
{
    QStringList features;
    if (link.shaderName.startsWith("Universal Render Pipeline/") && liveNumber(link, "_Surface") == 1.0
        && liveNumber(link, "_Blend") >= 2)
        features.append(liveNumber(link, "_Blend") == 2.0 ? "additive blending" : "multiplied blending");
    if (liveNumber(link, "_SmoothnessTextureChannel") == 1.0
        && (liveNumber(link, "_Mode") > 0 || liveNumber(link, "_Surface") == 1.0))
        features.append("transparency that leaves the albedo's alpha to the smoothness");
    if (link.shaderName != "HDRP/Lit")
        return features;
    const auto differs = [&](const char *name, double usual) {
        return link.values.value(name, usual) != Value(usual);
    };
    const bool isTransparent = liveNumber(link, "_SurfaceType") == 1.0;
    const std::pair<bool, const char *> settings[] = {
        {differs("_MaterialID", 1), "its Material Type"},
        {differs("_UVBase", 0), "its Base UV Mapping"},
        {differs("_AORemapMax", 1) && hasImage(link, Role::OcclusionMap), "the top of its occlusion's range"},
        {isTransparent && differs("_BlendMode", 0), "its Blending Mode"},
        {isTransparent && differs("_RefractionModel", 0), "its refraction"}};
    for (const auto &[isSet, what] : settings) {
        if (isSet)
            features.append(what);
    }
    for (const char *name : {"_DetailMap", "_HeightMap", "_BentNormalMap", "_CoatMaskMap", "_NormalMapOS"}) {
        if (const Value value = link.values.value(name);
            std::holds_alternative<Texture>(value) && std::get<Texture>(value).isSet())
            features.append(name);
    }
    return features;
}

} // namespace glint::unity
