#include "core/base/udim.h"
#include "core/editing/edits.h"
#include "core/editing/map_guessing.h"
#include "core/editing/settings.h"
#include "core/editing/shared_tiling.h"
#include "core/editing/texture_sets.h"
#include "core/images/conversions.h"
#include "core/models/assembly/materials.h"
#include "core/scene/texture_settings.h"
#include "core/scene/unity_link.h"
#include "core/shading/effect_catalog.h"

namespace glint {
namespace {

/// Unity's shaders fix the channel that holds each thing, and keep several things in one image.
bool fitsUnity(const Look &look, const SetMap &map)
{
    const QList<MapSlot> offered = slotsFor(map.purpose);
    return map.purpose != MapPurpose::Opacity && std::ranges::all_of(offered, [&](const MapSlot &slot) {
               const Drives &drives = look.unity->drives;
               const QString source = drives.value(nameFor(look.effect, slot.role)).source;
               const Value meaning = numberFor(look, Role::MapIsRoughness).value_or(0);
               const auto isSpoilt = [&](const QString &name) {
                   const Property *other = drives[name].source == source ? look.effect.property(name) : nullptr;
                   return other && !std::ranges::contains(offered, roleOf(*other), &MapSlot::role)
                          && channelFor(look, roleOf(*other)) != Channel::Alpha;
               };
               return source.isEmpty()
                      || (channelFor(look, slot.role).value_or(slot.channel) == slot.channel
                          && slot.values.value(Role::MapIsRoughness, meaning) == meaning
                          && std::ranges::none_of(drives.keys(), isSpoilt));
           });
}

/// Gives one material its maps, none of which is unused.
class SetApplier
{
public:
    SetApplier(Scene &scene, Id material, TextureSet maps, Assets &assets)
        : m_scene(scene), m_id(material), m_maps(std::move(maps)), m_assets(assets)
    {
    }

    void apply()
    {
        if (look().unity
            && !std::ranges::all_of(m_maps, [&](const SetMap &map) { return fitsUnity(look(), map); })) {
            unlinkMaterial(m_scene, m_id);
            m_scene.editMaterial(m_id)->look.unity = {};
        }
        m_tiling =
            withSharedTiling(look(), *propertyFor(look().effect, Role::BaseMap), {.image = {m_maps.first().file}});
        m_tiling.image = {};
        m_tiling.scale /= tileScaleOf(textureFor(look(), Role::BaseMap).image.file);
        if (needsPhysical())
            set({Setting::Group::Material, m_id, "effect"}, effectNameFor(LightingModel::Physical));
        if (m_maps.size() > 1 && fills(m_maps, Role::BaseMap))
            startAfresh();
        // A map of one thing wins over a channel of a packed one.
        std::ranges::stable_sort(m_maps, std::greater(),
                                 [](const SetMap &map) { return slotsFor(map.purpose).size(); });
        for (const SetMap &map : std::as_const(m_maps)) {
            if (map.purpose == MapPurpose::Opacity)
                applyOpacity(map.file);
            for (const MapSlot &slot : slotsFor(map.purpose))
                fill(suited(slot), map);
        }
    }

private:
    const Look &look() const { return m_scene.material(m_id)->look; }
    void set(const Setting &setting, const Value &value) { require(write(m_scene, setting, value)); }

    void set(Role role, const Value &value)
    {
        if (const Property *property = propertyFor(look().effect, role);
            property && look().value(*property) != value)
            set({Setting::Group::Property, m_id, property->name}, value);
    }

    /// A stylised effect stays if it can show the set. So does a plain one, for one map or for a specular set.
    bool needsPhysical() const
    {
        const bool lacksSlot = std::ranges::any_of(m_maps, [&](const SetMap &map) {
            return std::ranges::any_of(slotsFor(map.purpose), [&](const MapSlot &slot) {
                return !propertyFor(look().effect, suited(slot).role);
            });
        });
        const bool isPlain = QList{LightingModel::Matt, LightingModel::Phong, LightingModel::Blinn}.contains(
            modelOf(look().effect));
        return lacksSlot || (isPlain && m_maps.size() > 1 && !fills(m_maps, Role::SpecularMap) && !look().unity);
    }

    MapSlot suited(const MapSlot &slot) const
    {
        if (slot.role == Role::HeightMap && !fills(m_maps, Role::NormalMap)
            && !textureFor(look(), Role::NormalMap).isSet()
            && (m_maps.size() > 1 || !propertyFor(look().effect, Role::HeightMap)))
            return {Role::NormalMap}; // with no normal map, only bumps would show it
        // Beside a map of smoothness, a specular map holds how much is reflected.
        if (slot.role == Role::SpecularMap && fills(m_maps, Role::SmoothnessMap) && !look().unity)
            return {Role::SpecularTintMap, Channel::Red, {{Role::Ior, mirrorIor}, {Role::SpecularTint, Color(1)}}};
        if (slot.role == Role::HeightMap && m_maps.size() > 1) // more would tear a prop's maps at their seams
            return {Role::HeightMap, Channel::Red, {{Role::HeightDepth, 0.01}}};
        return slot;
    }

    void startAfresh()
    {
        if (look().unity || !catalogEntry(look().effect.name) || modelOf(look().effect) == LightingModel::Other) {
            set(Role::BaseColor, Color(1));
            return;
        }
        const QList<Property> properties = look().effect.properties;
        for (const Property &property : properties) {
            const bool isKept = roleOf(property) == Role::Exponent || roleOf(property) == Role::Cutoff;
            if (!isKept)
                m_scene.editMaterial(m_id)->look.values.remove(property.name);
        }
    }

    Texture textureOf(Role role, const QString &file) const
    {
        const Texture old = textureFor(look(), role);
        return withFile(old.isSet() ? old : m_tiling, file);
    }

    void fill(const MapSlot &slot, const SetMap &map)
    {
        Texture texture = textureOf(slot.role, map.file);
        if (slot.role == Role::NormalMap) {
            texture.flipGreen = map.purpose == MapPurpose::NormalDirectX;
            texture.normalForm = NormalForm::Automatic;
        }
        require(fillSlot(m_scene, m_id, slot, texture));
    }

    void applyOpacity(const QString &file)
    {
        Texture base = textureFor(look(), Role::BaseMap);
        if (!base.image.isSet())
            base.scale = textureOf(Role::BaseMap, file).scale;
        base.opacity = {file};
        set(Role::BaseMap, base);
        const Transparency found =
            m_assets.texture({.opacity = {file}}).transform(transparencyOf).value_or(Transparency::Hard);
        if (found != Transparency::None)
            set({Setting::Group::Material, m_id, "alphaMode"},
                QString(found == Transparency::Soft ? "blend" : "cutout"));
    }

    Scene &m_scene;
    Id m_id;
    TextureSet m_maps;
    Assets &m_assets;
    Texture m_tiling;
};

} // namespace

Result<void> applyTextureSet(Scene &scene, Id target, const TextureSet &set, Assets &assets)
{
    QMap<Id, TextureSet> byMaterial;
    for (const SetMap &map : set) {
        if (map.purpose != MapPurpose::Unused)
            byMaterial[map.material == Id::None ? target : map.material].append(map);
    }
    return attempt([&] {
        for (const auto &[material, maps] : byMaterial.asKeyValueRange())
            SetApplier(scene, material, maps, assets).apply();
    });
}

} // namespace glint
