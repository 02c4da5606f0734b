#include "core/editing/texture_sets.h"

#include "core/base/udim.h"
#include "core/editing/map_guessing.h"
#include "core/images/conversions.h"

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

/// The first material of each name, by that name's letters and digits.
QHash<QString, Id> materialsByName(const Scene &scene)
{
    static const QRegularExpression gaps(R"([\W_]+)", QRegularExpression::UseUnicodePropertiesOption);
    QHash<QString, Id> materials;
    for (const Material &material : scene.materials)
        materials.tryInsert(material.name.toLower().remove(gaps), material.id);
    return materials;
}

/// Substance names a set "Mesh_Material". The longest of the materials' names that ends it wins.
Id materialOfSet(const QString &set, const QHash<QString, Id> &materials)
{
    for (QString end = QString(set).remove(' '); !end.isEmpty(); end.removeFirst()) {
        if (materials.contains(end))
            return materials[end];
    }
    return Id::None;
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
    const QHash<QString, Id> materials = materialsByName(scene);
    const bool isAnyNamed =
        std::ranges::any_of(sets, [&](const QString &set) { return materialOfSet(set, materials) != Id::None; });
    for (NamedMap &one : maps) {
        one.map.material = materialOfSet(one.name.set, materials);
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

} // namespace

bool fills(const TextureSet &set, Role role)
{
    return std::ranges::any_of(set, [&](const SetMap &map) {
        return std::ranges::contains(slotsFor(map.purpose), role, &MapSlot::role);
    });
}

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

} // namespace glint
