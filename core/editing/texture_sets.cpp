#include "core/editing/texture_sets.h"

#include "core/base/udim.h"
#include "core/editing/edits.h"
#include "core/editing/map_guessing.h"
#include "core/editing/settings.h"
#include "core/editing/shared_tiling.h"
#include "core/images/conversions.h"
#include "core/models/assembly/materials.h"
#include "core/scene/texture_settings.h"
#include "core/scene/unity_link.h"
#include "core/shading/effect_catalog.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace glint {
namespace {

struct NamedMap
{
    SetMap map;
    MapName name;
};

/// Whether its whole name is what the names of other maps start with.
bool namesItsSet(const NamedMap &one, const QList<NamedMap> &maps)
{
    return std::ranges::any_of(maps, [&](const NamedMap &other) {
        return &other != &one && other.name.purpose && other.name.set == one.name.whole;
    });
}

bool fills(const TextureSet &set, Role role)
{
    return std::ranges::any_of(set, [&](const SetMap &map) {
        return std::ranges::contains(slotsFor(map.purpose), role, &MapSlot::role);
    });
}

/// The tiles of a UDIM texture count as one file.
QStringList withTilesJoined(QStringList files)
{
    for (QString &file : files) {
        if (const QString pattern = udimPathOf(file); udimTiles(pattern).size() > 1)
            file = pattern;
    }
    files.removeDuplicates();
    files.sort();
    return files;
}

/// Substance names a set "Mesh_Material". The longest of the materials' names that ends it wins.
Id materialOfSet(const QString &set, const Scene &scene)
{
    static const QRegularExpression gaps(R"([\W_]+)", QRegularExpression::UseUnicodePropertiesOption);
    const QString wanted = QString(set).remove(' ');
    Id best = Id::None;
    qsizetype bestSize = 0;
    for (const Material &material : scene.materials) {
        if (const QString name = material.name.toLower().remove(gaps);
            name.size() > bestSize && wanted.endsWith(name))
            std::tie(best, bestSize) = std::pair(material.id, name.size());
    }
    return best;
}

/// With several colour maps, there are several sets. Those that no material is named after compete for the target.
void sendToMaterials(QList<NamedMap> &maps, const Scene &scene)
{
    QStringList sets;
    for (const NamedMap &one : std::as_const(maps)) {
        if (one.name.purpose == MapPurpose::Color && !sets.contains(one.name.set))
            sets.append(one.name.set);
    }
    if (sets.size() < 2)
        return;
    const bool isAnyNamed =
        std::ranges::any_of(sets, [&](const QString &set) { return materialOfSet(set, scene) != Id::None; });
    for (NamedMap &one : maps) {
        one.map.material = materialOfSet(one.name.set, scene);
        if (isAnyNamed ? one.map.material == Id::None : one.name.set != sets.first())
            one.map.purpose = MapPurpose::Unused;
    }
}

/// Where a name's last word may mean something else, the other names and the texels decide.
void settleDoubts(QList<NamedMap> &maps, Assets &assets)
{
    for (NamedMap &one : maps) {
        if (!one.name.isDoubtful)
            continue;
        const auto isColored = [&] { return !assets.texture({{one.map.file}}).transform(isGrey).value_or(true); };
        const bool hasRival = std::ranges::any_of(maps, [&](const NamedMap &other) {
            return &other != &one && other.name.purpose == MapPurpose::Color && other.name.set == one.name.set;
        });
        if (one.name.purpose == MapPurpose::Color ? hasRival || !(one.name.isUnreals || isColored())
                                                  : maps.size() == 1 && isColored()) {
            one.name.purpose.reset();
            one.map.purpose = MapPurpose::Unused;
        }
    }
}

/// "wall.png" is the colour beside "wall_normal.png", or alone; but it never replaces another.
void guessColor(QList<NamedMap> &maps, const Material *target)
{
    const bool isAlone = maps.size() == 1;
    if (std::ranges::any_of(maps, [](const NamedMap &one) { return one.map.purpose == MapPurpose::Color; })
        || (isAlone && target && textureFor(target->look, Role::BaseMap).image.isSet()))
        return;
    for (NamedMap &one : maps) {
        if (namesItsSet(one, maps) || (isAlone && !one.name.purpose)) {
            one.map.purpose = MapPurpose::Color;
            return;
        }
    }
}

void settleGreen(QList<NamedMap> &maps, Assets &assets)
{
    const bool isForUnreal = std::ranges::any_of(maps, [](const NamedMap &one) {
        return one.name.isUnreals || one.map.file.contains("_OcclusionRoughnessMetallic");
    });
    for (NamedMap &one : maps) {
        if (one.map.purpose != MapPurpose::Normal || one.name.statesGreen)
            continue;
        const Result<QImage> image = assets.texture({{one.map.file}, ImageUse::Normals});
        if ((image ? hasGreenDown(*image) : std::nullopt).value_or(isForUnreal))
            one.map.purpose = MapPurpose::NormalDirectX;
    }
}

/// Packs offer the same thing in several forms. The earlier purpose wins: OpenGL's normals, and roughness.
void dropRivals(TextureSet &set)
{
    std::ranges::stable_sort(set, {}, [](const SetMap &map) { return std::pair(map.material, map.purpose); });
    QSet<Id> metallics; // beside roughness or metalness, a specular map is for other renderers
    for (const SetMap &map : std::as_const(set)) {
        if (map.purpose == MapPurpose::Roughness || fills({map}, Role::MetallicMap))
            metallics.insert(map.material);
    }
    QMap<Id, TextureSet> kept;
    for (SetMap &map : set) {
        TextureSet &earlier = kept[map.material];
        const bool isTaken = std::ranges::all_of(slotsFor(map.purpose),
                                                 [&](const MapSlot &slot) { return fills(earlier, slot.role); });
        const bool isSpare = map.purpose == MapPurpose::Specular && metallics.contains(map.material);
        if (isSpare
            || (map.purpose == MapPurpose::Opacity ? std::ranges::contains(earlier, map.purpose, &SetMap::purpose)
                                                   : isTaken))
            map.purpose = MapPurpose::Unused;
        earlier.append(map);
    }
    std::ranges::stable_partition(set, [](const SetMap &map) { return map.purpose != MapPurpose::Unused; });
}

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

QStringList imagesInFolder(const QString &folder)
{
    QStringList patterns{"*.exr"};
    for (const QString &ending : endingsOf(FileKind::Image))
        patterns.append("*." + ending);
    QStringList files;
    for (const QString &place : QStringList{"."} + QDir(folder).entryList({"textures"}, QDir::Dirs)) {
        for (const QFileInfo &file :
             files.isEmpty() ? QDir(folder + '/' + place).entryInfoList(patterns, QDir::Files) : QFileInfoList())
            files.append(QDir::cleanPath(file.absoluteFilePath()));
    }
    return files;
}

TextureSet sortTextureSet(const QStringList &files, const Scene &scene, Id target, Assets &assets)
{
    QList<NamedMap> maps;
    for (const QString &file : withTilesJoined(files)) {
        const MapName name = readMapName(file);
        maps.append({{file, name.purpose.value_or(MapPurpose::Unused)}, name});
    }
    // "Metal032.png" beside "Metal032_Color.png" is a picture of the set, whatever its words suggest.
    for (NamedMap &one : maps) {
        if (namesItsSet(one, maps))
            one.map.purpose = MapPurpose::Unused;
    }
    settleDoubts(maps, assets);
    guessColor(maps, scene.material(target));
    sendToMaterials(maps, scene);
    settleGreen(maps, assets);
    TextureSet set;
    std::ranges::transform(maps, std::back_inserter(set), &NamedMap::map);
    dropRivals(set);
    return set;
}

void readTextureSet(const TextureSet &set, Assets &assets)
{
    QList<TextureImage> images;
    for (const SetMap &map : set) {
        if (map.purpose == MapPurpose::Opacity)
            images.append({.opacity = {map.file}});
        else if (fills({map}, Role::MetallicMap))
            images.append({{map.file}, ImageUse::Numbers});
    }
    assets.readAhead(images);
}

void setPurpose(TextureSet &set, qsizetype map, MapPurpose purpose)
{
    const SetMap chosen{set[map].file, purpose, set[map].material};
    for (SetMap &other : set) {
        const QList<MapSlot> own = slotsFor(other.purpose);
        const bool isRival = !own.isEmpty() && std::ranges::all_of(own, [&](const MapSlot &slot) {
            return fills({chosen}, slot.role);
        });
        if (other.material == chosen.material && (isRival || other.purpose == purpose))
            other.purpose = MapPurpose::Unused;
    }
    set[map] = chosen;
}

bool isWholeSet(const TextureSet &set)
{
    return std::ranges::count_if(set, [](const SetMap &map) { return map.purpose != MapPurpose::Unused; }) > 1;
}

bool holdsMetal(const TextureSet &set, Assets &assets)
{
    return std::ranges::any_of(set, [&](const SetMap &map) {
        const QList<MapSlot> filled = slotsFor(map.purpose);
        const auto metal = std::ranges::find(filled, Role::MetallicMap, &MapSlot::role);
        if (metal == filled.end())
            return false;
        const QImage image = assets.texture({{map.file}, ImageUse::Numbers}).value_or(QImage());
        for (qsizetype at = int(metal->channel); at < image.sizeInBytes(); at += 4) {
            if (image.constBits()[at] > 127)
                return true;
        }
        return false;
    });
}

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
