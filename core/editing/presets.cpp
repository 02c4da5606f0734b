#include "core/editing/presets.h"

#include "core/base/file_memo.h"
#include "core/base/files.h"
#include "core/base/own_folders.h"
#include "core/base/text.h"
#include "core/editing/edits.h"
#include "core/editing/size_fitting.h"
#include "core/json/reading.h"
#include "core/materials/material_files.h"
#include "core/scene/limits.h"
#include "core/scene/skies.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace glint {
namespace {

constexpr QLatin1StringView keptChoice("current");

QString folderName(PresetKind kind)
{
    return std::array{"materials", "skies", "rigs", "scenes"}[int(kind)];
}

QString endingOf(PresetKind kind)
{
    return kind == PresetKind::Material ? ".gmaterial" : ".glint";
}

QDir usersFolder(PresetKind kind)
{
    return dataFolder() + "/presets/" + folderName(kind);
}

/// "wet-stone" is "Wet stone". The user's own are called what the user typed.
QString titleOf(const QFileInfo &file)
{
    QString name = file.completeBaseName();
    if (!isPresetPath(file.filePath()))
        return name;
    name.replace('-', ' ').replace("xna", "XNA");
    return capitalized(name);
}

void sortIntoGroups(QList<Preset> &materials)
{
    QStringList order;
    QHash<QString, QString> groups;
    for (const QJsonValue group : QJsonDocument::fromJson(presetText("groups/materials.json").toUtf8()).array()) {
        for (const QJsonValue name : group["materials"].toArray())
            groups.insert(order.emplaceBack(resolvePath("preset:materials/" + name.toString() + ".gmaterial", {})),
                          group["name"].toString());
    }
    for (Preset &material : materials)
        material.group = material.isUsers() ? QObject::tr("Yours") : groups.value(material.file);
    std::ranges::stable_sort(materials, {},
                             [&](const Preset &material) { return std::ranges::find(order, material.file); });
}

void readLights(const QList<JsonAt> &nodes, Scene &rig, Id parent, Problems &warnings)
{
    for (const JsonAt &at : nodes) {
        ObjectReader object(at, warnings);
        if (object.take("entity"))
            reject(at.place(), "a light rig cannot hold an entity; save the lighting as a preset first");
        Node node{.name = object.takeString("name")};
        object.takeFields(node);
        if (const std::optional<JsonAt> light = object.take("light"); light && !light->is(Json::Type::Null))
            node.light = readFields<Light>(*light, warnings);
        if (node.light && node.name.isEmpty())
            node.name = lightLabel(node.light->type);
        const QList<JsonAt> children = object.takeList("children");
        if (node.light || !children.isEmpty())
            readLights(children, rig, rig.addNode(node, parent), warnings);
    }
}

PresetKind kindOfSetting(const Setting &setting)
{
    return setting.group == Setting::Group::Scene ? PresetKind::Rig : PresetKind::Material;
}

QString choiceOf(const Preset &preset)
{
    return preset.isUsers() ? preset.file : QFileInfo(preset.file).completeBaseName();
}

QList<Preset> readPresetList(PresetKind kind)
{
    QList<Preset> presets;
    for (const QDir &folder : {QDir(":/presets/" + folderName(kind)), usersFolder(kind)}) {
        for (const QFileInfo &file :
             folder.entryInfoList({'*' + endingOf(kind)}, QDir::Files, QDir::Name | QDir::IgnoreCase))
            presets.append({kind, titleOf(file), file.filePath()});
    }
    if (kind == PresetKind::Material)
        sortIntoGroups(presets);
    return presets;
}

} // namespace

bool Preset::isUsers() const
{
    return isUserFile(file);
}

QList<Preset> listPresets(PresetKind kind)
{
    // A sweep asks at every step of a drag.
    static FileMemo<QList<Preset>> lists(8);
    if (kind != PresetKind::Sky)
        return lists.get(usersFolder(kind).path(), [&] { return readPresetList(kind); });
    QList<Preset> presets;
    for (const Choice &sky : builtinSkies())
        presets.append({kind, sky.label, sky.name});
    return presets;
}

Result<Look> presetLook(const QString &file, const PlacedMeshes &meshes, Id material, Problems &warnings)
{
    return readMaterialFile(file, warnings).transform([&](Material preset) {
        if (!isUserFile(file)) // the user's own were tuned at some size already
            fitToSize(preset.look, sizeOfUsers(meshes, material));
        return preset.look;
    });
}

QString usersPresetFile(PresetKind kind, const QString &name)
{
    return usersFolder(kind).filePath(name + endingOf(kind));
}

Result<Scene> readRig(const QString &file, Problems &warnings)
{
    return attempt([&] {
        const Json json = parseVersionedJson(require(readText(file)), file, warnings);
        ObjectReader object({&json, file}, warnings);
        Scene rig;
        object.takeFields(rig);
        if (const std::optional<JsonAt> sky = object.take("sky"))
            rig.sky = readSky(*sky, warnings);
        readLights(object.takeList("nodes"), rig, Id::None, warnings);
        require(checkLimits(rig));
        return rig;
    });
}

bool isPresetSetting(const Setting &setting)
{
    return (setting.group == Setting::Group::Scene && setting.name == "rig")
           || (setting.group == Setting::Group::Material && setting.name == "preset");
}

Property presetProperty(const Setting &setting)
{
    const bool isRig = kindOfSetting(setting) == PresetKind::Rig;
    Property property{.name = setting.name,
                      .label = isRig ? "Light rig" : "Preset",
                      .type = PropertyType::Choice,
                      .defaultValue = QString(keptChoice),
                      .choices = {{keptChoice, "As it is"}},
                      .fileKind = isRig ? FileKind::Scene : FileKind::Material};
    for (const Preset &preset : listPresets(kindOfSetting(setting)))
        property.choices.append({choiceOf(preset), preset.name});
    return property;
}

Result<void> applyPresetNamed(Scene &scene, const Setting &setting, const QString &name,
                              const PlacedMeshes &meshes)
{
    if (name == keptChoice)
        return {};
    const QList<Preset> presets = listPresets(kindOfSetting(setting));
    const auto listed = std::ranges::find(presets, name, choiceOf);
    const QString file = listed == presets.end() ? name : listed->file;
    Problems warnings;
    return attempt([&] {
        if (kindOfSetting(setting) == PresetKind::Rig)
            applyLightRig(scene, require(readRig(file, warnings)), meshes.bounds);
        else
            wearLook(scene, setting.owner, require(presetLook(file, meshes, setting.owner, warnings)));
    });
}

} // namespace glint
