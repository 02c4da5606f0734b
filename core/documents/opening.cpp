#include "core/documents/documents.h"
#include "core/documents/json/scene_reader.h"
#include "core/documents/showcase.h"
#include "core/editing/edits.h"
#include "core/looks/look_json.h"
#include "core/models/models.h"
#include "core/scene/limits.h"
#include "core/shading/effects.h"
#include "core/unity/reading.h"

#include <QFileInfo>

namespace glint {
namespace {

void openScene(Scene &scene, Assets &assets, Problems &warnings)
{
    scene.link = {require(readVersion(scene.file))};
    const Json json = parseVersionedJson(std::exchange(scene.link.version.text, {}), scene.file, warnings);
    SceneReader(scene, assets, warnings).readScene({&json, scene.file});
}

void openEntity(Scene &scene, Assets &assets, Problems &warnings)
{
    scene.link = {require(readVersion(scene.file))};
    // The node itself and no instance of it, so that saving the scene as a .gentity writes it again.
    Node node = SceneReader(scene, assets, warnings).readEntity(scene.file, scene.link.version).prototype;
    scene.nodes.append(std::move(node));
    require(checkLimits(scene));
    frameAndLight(scene, assets);
}

void openMaterial(Scene &scene, Problems &warnings)
{
    Material material = require(readMaterialFile(scene.file, warnings));
    scene.link = material.link;
    showMaterial(scene, std::move(material));
}

/// What belongs to a Unity project is shown in that project's colour space.
void takeColorSpace(Scene &scene)
{
    if (std::ranges::any_of(std::as_const(scene.materials), [](const Material &material) {
            return material.look.unity && material.look.unity->isGamma;
        }))
        scene.colorSpace = ColorSpace::Gamma;
}

void openEffect(Scene &scene)
{
    const Effect effect = require(loadEffect(scene.file));
    scene.link = effect.link;
    showMaterial(scene, {.name = QFileInfo(scene.file).completeBaseName(), .look = {.effect = effect}});
}

void openModel(Scene &scene, Assets &assets, Problems &warnings)
{
    const Id node = require(addMesh(scene, scene.file, assets, warnings));
    if (scene.materials.isEmpty())
        assignMaterial(scene, node, scene.addMaterial({.name = "Material", .look = defaultLook()}));
    frameAndLight(scene, assets);
}

void open(Scene &scene, Assets &assets, Problems &warnings)
{
    switch (kindOfFile(scene.file)) {
    case FileKind::Scene:
        return openScene(scene, assets, warnings);
    case FileKind::Material:
        return openMaterial(scene, warnings);
    case FileKind::Entity:
        return openEntity(scene, assets, warnings);
    case FileKind::Effect:
        return openEffect(scene);
    case FileKind::Model:
        return openModel(scene, assets, warnings);
    case FileKind::Image:
    case FileKind::Unknown:
        reject(
            {scene.file},
            QFileInfo::exists(scene.file)
                ? "Glint does not open this kind of file; it opens scenes (.glint), materials "
                  "(.gmaterial), entities (.gentity), effects (.geffect), Unity files (.shader, .mat) and models"
                : "there is no such file");
    }
}

} // namespace

QStringList endingsOf(FileKind kind)
{
    switch (kind) {
    case FileKind::Scene:
        return {"glint"};
    case FileKind::Material:
        return {"gmaterial", "mat", "shader"};
    case FileKind::Entity:
        return {"gentity"};
    case FileKind::Effect:
        return {"geffect"};
    case FileKind::Model:
        return modelEndings();
    case FileKind::Image:
        return {"png", "jpg", "jpeg", "tga", "bmp", "tif", "tiff", "webp", "gif"};
    case FileKind::Unknown:
        return {};
    }
    std::unreachable();
}

FileKind kindOfFile(const QString &path)
{
    const QString ending = QFileInfo(path).suffix().toLower();
    for (const FileKind kind :
         {FileKind::Scene, FileKind::Material, FileKind::Entity, FileKind::Effect, FileKind::Image}) {
        if (endingsOf(kind).contains(ending))
            return kind;
    }
    return isModelEnding(ending) ? FileKind::Model : FileKind::Unknown;
}

Result<Scene> openFile(const QString &path, Assets &assets, Problems &warnings)
{
    return attempt([&] {
        Scene scene{.file = resolvePath(path, {})};
        open(scene, assets, warnings);
        if (kindOfFile(scene.file) != FileKind::Scene)
            takeColorSpace(scene);
        return scene;
    });
}

Result<Material> readMaterialFile(const QString &path, Problems &warnings)
{
    return attempt([&] {
        const QString file = resolvePath(path, {});
        Material material{.name = QFileInfo(file).completeBaseName(), .home = Home::File, .file = file};
        if (unity::isUnityFile(file)) {
            material.look = unity::readUnityFile(file, warnings);
            material.settleAs(unity::originOf(material.look)->version);
        } else {
            const FileVersion version = require(readVersion(file));
            const Json json = parseVersionedJson(version.text, file, warnings);
            material.look = readLook({&json, file}, warnings);
            material.settleAs(version);
        }
        return material;
    });
}

} // namespace glint
