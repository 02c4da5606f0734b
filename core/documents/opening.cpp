#include "core/documents/documents.h"
#include "core/documents/json/scene_reader.h"
#include "core/documents/showcase.h"
#include "core/editing/edits.h"
#include "core/editing/try_edit.h"
#include "core/json/reading.h"
#include "core/materials/material_files.h"
#include "core/scene/limits.h"
#include "core/scene/unity_link.h"
#include "core/shading/effects.h"
#include "core/sky/prefiltered_sky.h"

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

/// "scenes (.glint), materials (.gmaterial) and models"
QString formatsThatOpen()
{
    QStringList names;
    for (const FileFormat &format : fileFormats()) {
        if (!format.has(FileCapability::Read) || format.kind == FileKind::Image)
            continue;
        const bool hasFewEndings = format.endings.size() <= 3;
        names.append(hasFewEndings ? QString("%1 (.%2)").arg(format.name, format.endings.join(", ."))
                                   : format.name);
    }
    const QString last = names.takeLast();
    return names.join(", ") + " and " + last;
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
    case FileKind::Sky:
        require(assets.sky(scene.file, SunIs::InImage, &warnings));
        return showSky(scene, scene.file);
    case FileKind::Image:
    case FileKind::Unknown:
        reject({scene.file}, QFileInfo::exists(scene.file)
                                 ? "Glint does not open this kind of file; it opens " + formatsThatOpen()
                                 : "there is no such file");
    }
}

} // namespace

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

Result<Id> addEntity(Scene &scene, const QString &file, Assets &assets, Problems &warnings)
{
    return tryOn(scene, [&](Scene &edited) {
        const std::shared_ptr<const Entity> entity = SceneReader(edited, assets, warnings).entity(file);
        Node instance = entity->prototype;
        instance.entity = entity;
        instance.extras = {};
        return edited.addNode(std::move(instance));
    });
}

} // namespace glint
