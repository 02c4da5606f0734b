#include "core/editing/map_guessing.h"

#include "core/editing/settings.h"
#include "core/editing/shared_tiling.h"
#include "core/scene/needs.h"
#include "core/scene/texture_settings.h"

namespace glint {
namespace {

bool glowsAlready(const Look &look, const Property &property)
{
    return roleOf(property) == Role::EmissionColor
           && glm::dvec3(std::get<Color>(look.value(property))) != glm::dvec3(0);
}

std::optional<MapSlot> slotOfRole(MapPurpose purpose, Role role)
{
    const QList<MapSlot> offered = slotsFor(purpose);
    const auto found = std::ranges::find(offered, role, &MapSlot::role);
    return found == offered.end() ? std::nullopt : std::optional(*found);
}

/// For an image whose name does not speak of this role.
MapSlot plainSlot(Role role, GlossWord word)
{
    if (role == Role::SmoothnessMap)
        return slotsFor(word == GlossWord::Roughness ? MapPurpose::Roughness : MapPurpose::Smoothness).first();
    for (const MapPurposeInfo &info : mapPurposes()) {
        if (const std::optional<MapSlot> slot = slotOfRole(info.purpose, role))
            return *slot;
    }
    return {role};
}

void fillProperty(Scene &scene, Id material, const Property &map, const MapSlot &slot, const Texture &texture)
{
    const Look look = scene.material(material)->look;
    const auto set = [&](const QString &name, const Value &value) {
        require(write(scene, {Setting::Group::Property, material, name}, value));
    };
    set(map.name, texture);
    for (const auto &[role, value] : slot.values.asKeyValueRange()) {
        if (const Property *other = propertyFor(look.effect, role); other && !glowsAlready(look, *other))
            set(other->name, value);
    }
    if (const Property *list = channelListOf(look.effect, slot.role))
        set(list->name, double(slot.channel));
    if (const Property *feature = featureOf(look.effect, map); feature && look.value(*feature) == Value(0.0))
        set(feature->name, 1.0);
}

} // namespace

QList<MapSlot> slotsFor(MapPurpose purpose)
{
    using enum Channel;
    using P = MapPurpose;
    const auto rough = [](Channel channel) {
        return MapSlot{Role::SmoothnessMap, channel, {{Role::MapIsRoughness, 1.0}, {Role::Smoothness, 0.0}}};
    };
    const auto smooth = [](Channel channel) {
        return MapSlot{Role::SmoothnessMap, channel, {{Role::MapIsRoughness, 0.0}, {Role::Smoothness, 1.0}}};
    };
    const auto metal = [](Channel channel) {
        return MapSlot{Role::MetallicMap, channel, {{Role::Metallic, 1.0}}};
    };
    const auto occlusion = [](Channel channel) { return MapSlot{Role::OcclusionMap, channel}; };
    static const QMap<MapPurpose, QList<MapSlot>> table{
        {P::Color, {{Role::BaseMap}}},
        {P::Normal, {{Role::NormalMap}}},
        {P::NormalDirectX, {{Role::NormalMap}}},
        {P::Bump, {{Role::NormalMap}}},
        {P::Height, {{Role::HeightMap}}},
        {P::Roughness, {rough(Red)}},
        {P::Smoothness, {smooth(Red)}},
        {P::Metallic, {metal(Red)}},
        {P::Occlusion, {occlusion(Green)}},
        {P::Specular, {{Role::SpecularMap}}},
        {P::Emission, {{Role::EmissionMap, Red, {{Role::EmissionColor, Color(1)}}}}},
        {P::OcclusionRoughnessMetallic, {occlusion(Red), rough(Green), metal(Blue)}},
        {P::RoughnessMetallicOcclusion, {rough(Red), metal(Green), occlusion(Blue)}},
        {P::MetallicRoughnessOcclusion, {metal(Red), rough(Green), occlusion(Blue)}},
        {P::OcclusionRoughness, {occlusion(Red), rough(Green)}},
        {P::MetallicRoughness, {rough(Green), metal(Blue)}},
        {P::MetallicSmoothness, {metal(Red), smooth(Alpha)}},
        {P::SpecularSmoothness, {{Role::SpecularMap}, smooth(Alpha)}},
        {P::HdrpMask, {metal(Red), occlusion(Green), smooth(Alpha)}},
        {P::Clearcoat, {{Role::ClearcoatMap}}},
        {P::Anisotropy, {{Role::AnisotropyMap}}},
        {P::Iridescence, {{Role::IridescenceMap}}},
        {P::Transmission, {{Role::TransmissionMap}}},
        {P::Translucency, {{Role::TranslucencyMap}}},
        {P::Thickness, {{Role::ThicknessMap}}}};
    return table.value(purpose);
}

Texture withFile(Texture texture, const QString &file)
{
    texture.scale *= tileScaleOf(file) / tileScaleOf(texture.image.file);
    texture.image = {file};
    return texture;
}

Result<void> fillSlot(Scene &scene, Id material, const MapSlot &slot, const Texture &texture)
{
    const Property map = *propertyFor(scene.material(material)->look.effect, slot.role);
    return attempt([&] { fillProperty(scene, material, map, slot, texture); });
}

Result<void> applyImage(Scene &scene, const Setting &slot, const QString &file, GlossWord word)
{
    const auto old = std::get<Texture>(read(scene, slot));
    Texture texture = withFile(old, file);
    if (slot.group != Setting::Group::Property)
        return write(scene, slot, texture);
    const Look look = scene.material(slot.owner)->look;
    if (!slot.part.isEmpty()) { // an opacity map, which an opaque material would not show
        return write(scene, slot, texture).and_then([&] {
            return look.alphaMode == AlphaMode::Opaque
                       ? write(scene, {Setting::Group::Material, slot.owner, "alphaMode"}, QString("cutout"))
                       : Result<void>();
        });
    }

    const Property &map = *look.effect.property(slot.name);
    const MapName name = readMapName(file);
    if (name.statesGreen && map.has("Normal"))
        texture.flipGreen = name.purpose == MapPurpose::NormalDirectX;
    std::optional<MapSlot> named = slotOfRole(name.purpose.value_or(MapPurpose::Unused), roleOf(map));
    if (!old.isSet())
        return attempt([&] {
            fillProperty(scene, slot.owner, map, named.value_or(plainSlot(roleOf(map), word)),
                         withSharedTiling(look, map, texture));
        });
    // What was tuned stays, unless the map now means the opposite.
    const Value meaning = numberFor(look, Role::MapIsRoughness).value_or(0);
    if (named && named->values.value(Role::MapIsRoughness, meaning) == meaning)
        named->values.clear();
    return named ? attempt([&] { fillProperty(scene, slot.owner, map, *named, texture); })
                 : write(scene, slot, texture);
}

} // namespace glint
