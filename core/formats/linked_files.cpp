#include "core/editing/edits.h"
#include "core/editing/entities.h"
#include "core/formats/documents.h"
#include "core/formats/images/images.h"
#include "core/formats/json/look_json.h"
#include "core/formats/json/scene_reader.h"
#include "core/formats/models/models.h"
#include "core/formats/shared_files.h"
#include "core/formats/swept_files.h"
#include "core/formats/unity/save_back.h"
#include "core/scene/limits.h"
#include "core/scene/shadow_caster.h"
#include "core/scene/shapes.h"
#include "core/shading/effects.h"

#include <QSet>

namespace glint {
namespace {

QStringList modelsOf(const Scene &scene)
{
    QStringList models;
    forEachNode(scene.nodes, [&](const Node &node) {
        if (!node.mesh.isEmpty() && !isBuiltinMesh(node.mesh))
            models.append(node.mesh);
    });
    models.removeDuplicates();
    return models;
}

void forEachImage(const Scene &scene,
                  const std::function<void(const Material &, const Property &, const ImageRef &)> &visit)
{
    for (const Material &material : scene.materials) {
        for (const Property &property : material.look.effect.properties) {
            if (const Texture texture = material.look.texture(property.name); texture.isSet())
                visit(material, property, texture.image);
        }
    }
}

QList<ImageRef> imagesOf(const Scene &scene)
{
    QList<ImageRef> images;
    forEachImage(scene, [&](const Material &, const Property &, const ImageRef &image) { images.append(image); });
    return images;
}

/// Edits that are not yet saved give way only to a file that really changed.
void takeStored(Material &material, const Look &look, const QString &holder)
{
    const auto spelt = [&](const Look &which) { return printJson(lookJson(which, holder, true)); };
    if (material.stored && spelt(*material.stored) == spelt(look))
        return;
    material.look = look;
    material.stored = std::make_shared<const Look>(look);
}

void reloadMaterial(Scene &scene, const QString &path, Problems &warnings)
{
    const Look look = require(readMaterialFile(path, warnings)).look;
    for (Material &material : scene.materials) {
        if (material.isInOwnFile() && material.file == path)
            takeStored(material, look, path);
    }
}

/// Edits stay, over what Unity has changed. The file may also be a material's shader or parent.
void reloadUnityFile(Scene &scene, const QString &path, Problems &warnings)
{
    for (Material &material : scene.materials) {
        const unity::Origin *origin = material.isInOwnFile() ? unity::originOf(material.look) : nullptr;
        if (!origin || (material.file != path && !origin->sources.contains(path)))
            continue;
        const Look fresh = unity::readUnityFile(material.file, warnings);
        material.look = unity::merged(material, fresh).look;
        material.stored = std::make_shared<const Look>(fresh);
    }
}

void reloadEffect(Scene &scene, const QString &path)
{
    const Effect effect = require(loadEffect(path));
    const auto follows = [&](const Look &look) {
        return look.effect.name == path && !carriesEffectText(look) && look.effect != effect;
    };
    for (Material &material : scene.materials) {
        if (material.look.effect.name == path && !carriesEffectText(material.look))
            setEffectDraft(material.look, std::nullopt);
        if (follows(material.look))
            material.look.effect = effect;
        if (material.stored && follows(*material.stored)) {
            Look stored = *material.stored;
            stored.effect = effect;
            material.stored = std::make_shared<const Look>(std::move(stored));
        }
    }
}

void reloadEntity(Scene &scene, const QString &path, Assets &assets, Problems &warnings)
{
    const Id lastId = scene.lastId;
    const Entity fresh = SceneReader(scene, assets, warnings).readEntity(path);
    if (entitiesOf({fresh.prototype}).contains(path))
        reject({path}, "an entity cannot include itself");
    const auto old = entitiesOf(scene.nodes).value(path);
    if (old && isSameNode(old->prototype, fresh.prototype)
        && (scene.materials.isEmpty() || scene.materials.constLast().id <= lastId)) {
        scene.lastId = lastId;
        return;
    }
    updateEntities(scene, [&](Entity &entity) {
        if (entity.file == path)
            entity = fresh;
    });
    dropUnusedMaterials(scene);
    require(checkLimits(scene));
}

/// The model's materials follow the file unless they were edited.
void reloadModel(Scene &scene, const QString &path, Assets &assets, Problems &warnings)
{
    const std::shared_ptr<const Model> model = require(assets.model(path, 0, &warnings));
    QHash<Id, QString> ownNames;
    forEachNode(scene.nodes, [&](const Node &node) {
        for (const auto [name, id] : node.partMaterials.asKeyValueRange()) {
            if (node.mesh == path)
                ownNames.insert(id, name);
        }
    });
    const QList<Material> materials = scene.materials;
    for (const Material &material : materials) {
        if (material.home != Home::Model || material.file != path || material.differsFromFile())
            continue;
        const auto own = std::ranges::find(model->materials, ownNames.value(material.id), &Material::name);
        if (own == model->materials.end())
            removeMaterial(scene, material.id);
        else
            takeStored(*scene.editMaterial(material.id), own->look, path);
    }
    require(bindModelMaterials(scene, assets, warnings));
}

/// Any model may depend on the file: even an image decides whether a bump map is used.
void reloadAsset(Scene &scene, const QString &path, Assets &assets, Problems &warnings)
{
    for (const QString &model : modelsOf(scene)) {
        Problems old;
        const bool isAffected = model == path || assets.companionsOf(model).contains(path);
        if (isAffected || assets.model(model))
            reloadModel(scene, model, assets, isAffected ? warnings : old);
    }
}

/// The model itself notes where its own materials lack UVs; this is for the textures that the scene gives it.
Problems missingUvs(const Scene &scene, Assets &assets)
{
    const auto bringsTextures = [&](Id id) {
        const Material *material = scene.material(id);
        return material && (material->home != Home::Model || material->differsFromFile())
               && std::ranges::any_of(material->look.effect.properties, [&](const Property &property) {
                      return property.type == PropertyType::Texture
                             && material->look.texture(property.name).isSet();
                  });
    };
    Problems problems;
    QSet<QString> checked;
    forEachNode(scene.nodes, [&](const Node &node) {
        if (node.mesh.isEmpty() || isBuiltinMesh(node.mesh) || checked.contains(node.mesh)
            || !(bringsTextures(node.material) || std::ranges::any_of(node.partMaterials, bringsTextures))) {
            return;
        }
        checked.insert(node.mesh);
        if (const auto model = assets.model(node.mesh); model && !hasUvs(**model))
            problems.append(warning({node.mesh}, "the model has no UVs, so textures cannot show on it"));
    });
    return problems;
}

} // namespace

QStringList filesUsedBy(const Scene &scene, const Assets &assets)
{
    QStringList files = entitiesOf(scene.nodes).keys();
    for (const QString &model : modelsOf(scene))
        files += QStringList{model} + assets.companionsOf(model);
    for (const Material &material : scene.materials) {
        if (material.isInOwnFile())
            files.append(material.file);
        if (material.isInOwnFile() && unity::originOf(material.look))
            files += unity::originOf(material.look)->sources;
        if (!carriesEffectText(material.look))
            files.append(material.look.effect.name);
    }
    for (const ImageRef &image : imagesOf(scene))
        files.append(image.file);
    for (const Sweep &sweep : scene.comparison.sweeps) {
        for (const QString &value : sweep.values)
            files.append(sweptFile(sweep.key, value));
    }
    for (const Snapshot &snapshot : scene.snapshots)
        files += snapshot.scene ? filesUsedBy(*snapshot.scene, assets) : QStringList{snapshot.picture};
    files.removeIf(std::not_fn(isUserFile));
    files.removeDuplicates();
    return files;
}

Result<void> reloadFile(Scene &scene, const QString &path, Assets &assets, Problems &warnings)
{
    return attempt([&] {
        Scene edited = scene;
        const FileKind kind = kindOfFile(path);
        if (unity::isUnityFile(path))
            reloadUnityFile(edited, path, warnings);
        else if (kind == FileKind::Material)
            reloadMaterial(edited, path, warnings);
        else if (kind == FileKind::Effect)
            reloadEffect(edited, path);
        else if (kind == FileKind::Entity)
            reloadEntity(edited, path, assets, warnings);
        else
            reloadAsset(edited, path, assets, warnings);
        scene = std::move(edited);
    });
}

bool areAssetsReady(const Scene &scene, const Assets &assets)
{
    const auto isReady = [&](const auto &asset) { return assets.isReady(asset); };
    return std::ranges::all_of(modelsOf(scene), isReady) && std::ranges::all_of(imagesOf(scene), isReady);
}

Problems assetProblems(const Scene &scene, Assets &assets)
{
    Problems problems;
    for (const QString &mesh : modelsOf(scene)) {
        if (const auto model = assets.model(mesh, 0, &problems); !model)
            problems.append(model.error());
    }
    assets.readAhead(imagesOf(scene));
    forEachImage(scene, [&](const Material &material, const Property &property, const ImageRef &image) {
        if (const Result<QImage> read = assets.image(image); !read)
            problems.append({{.file = image.file, .path = material.name + '.' + property.name},
                             read.error().cause,
                             isOutOfMemory(read) ? Severity::Error : Severity::Warning});
    });
    return problems + missingUvs(scene, assets) + shadowWarnings(scene);
}

} // namespace glint
