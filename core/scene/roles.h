#pragma once

#include "core/scene/material.h"

namespace glint {

/// What a property means, whatever its effect calls it. Importers, drops and tools ask for a role, not for a name.
enum class Role {
    None,
    BaseColor,
    BaseMap,
    SpecularColor,
    SpecularMap,
    NormalMap,
    NormalStrength,
    EmissionColor,
    EmissionMap,
    VertexColors,
    Cutoff,
    Exponent,
    Shininess, ///< The exponent over 128.
    Smoothness,
    Roughness,
    SmoothnessMap,
    SmoothnessChannel,
    MapIsRoughness,  ///< A switch: white in the smoothness map is rough.
    SmoothnessShift, ///< From -1 to 1: it makes a mapped surface rougher or smoother than its map.
    Metallic,
    MetallicMap,
    MetallicChannel,
    OcclusionMap,
    OcclusionChannel,
    OcclusionStrength,
    ThinGlass, ///< A feature: what shows through is blended in, and neither bent nor blurred.
    EmissionStrength,
    Ior,
    SpecularWeight,
    SpecularWeightMap,
    SpecularTint, ///< Of what a non-metal reflects head on.
    SpecularTintMap,
    Clearcoat,
    ClearcoatMap,
    ClearcoatRoughness,
    ClearcoatRoughnessMap,
    ClearcoatNormalMap,
    ClearcoatNormalStrength,
    SheenColor,
    SheenColorMap,
    SheenRoughness,
    SheenRoughnessMap,
    Anisotropy,
    AnisotropyMap,
    AnisotropyRotation, ///< In degrees.
    Iridescence,
    IridescenceMap,
    FilmIor,
    FilmThickness, ///< In nanometres, where its map is white.
    FilmThinnest,  ///< In nanometres, where that map is black.
    FilmThicknessMap,
    Transmission,
    TransmissionMap,
    Thickness, ///< In the mesh's own units.
    ThicknessMap,
    AttenuationColor,
    AttenuationDistance,
    Translucency,
    TranslucencyMap,
    TranslucencyColor,
    TranslucencyColorMap,
    TranslucencyWrap,
    HeightMap,
    SmoothnessLow, ///< What black in its map is read as.
    SmoothnessHigh,
    MetallicLow,
    MetallicHigh,
    HeightDepth,
    DetailMap, ///< A fine pattern that lightens and darkens the colour.
    DetailStrength,
    DetailNeutral, ///< The colour in the detail map that changes nothing.
    DetailNormalMap,
    DetailNormalStrength,
    DetailMask,
    NoHighlights, ///< Features, for what engines can switch.
    NoReflections,
    KeepsReflections, ///< Alpha fades the colour, but not what is reflected.
    BacksOnly,
    AlsoCutOut, ///< A blended material has holes too.
};

/// As [Role(...)] spells it: "Exponent".
QString roleName(Role role);
/// The name that gives a property the role without an attribute: "_SpecPower". The built-in effects use it.
QString usualName(Role role);

/// The role that a property's [Role] states, or the reason why it cannot have that role. It must have the
/// attribute.
std::expected<Role, QString> statedRole(const Property &property);
/// The stated role, else the one that goes with the property's name and type.
Role roleOf(const Property &property);

/// The effect's property for the first of `roles` that it has, or null. Stated roles come before usual names.
const Property *propertyFor(const Effect &effect, std::initializer_list<Role> roles);
const Property *propertyFor(const Effect &effect, Role role);
/// The name of the effect's property with the role, else the usual one, under which a value waits for an effect
/// that has the role.
QString nameFor(const Effect &effect, Role role);

/// What a texture property reads when it has this value.
TextureImage imageOf(const Property &slot, const Texture &texture);

/// Unset if the effect has no such map.
Texture textureFor(const Look &look, Role role);
/// What was set, else the default; nothing if the effect has no such property.
std::optional<double> numberFor(const Look &look, Role role);
std::optional<Color> colorFor(const Look &look, Role role);
void setValueFor(Look &look, Role role, const Value &value);
/// Switches on each feature that the role's property needs, directly or through another property.
void switchOnFor(Look &look, Role role);

enum class Channel { Red, Green, Blue, Alpha };

/// The list that chooses a map's channel, which is the one that needs the map; or null.
const Property *channelListOf(const Effect &effect, Role map);
/// Which channel of a map holds its one number; nothing if the effect offers no choice.
std::optional<Channel> channelFor(const Look &look, Role map);
void setChannelFor(Look &look, Role map, Channel channel);

} // namespace glint
