#include "core/base/udim.h"
#include "core/compare/cells.h"
#include "core/compare/swept_files.h"
#include "core/documents/documents.h"
#include "core/editing/edits.h"
#include "core/editing/entities.h"
#include "core/editing/model_rig.h"
#include "core/editing/variant_edits.h"
#include "core/images/cube_faces.h"
#include "core/images/images.h"
#include "core/materials/material_json.h"
#include "core/models/models.h"
#include "core/scene/roles.h"
#include "core/scene/shadow_caster.h"
#include "core/scene/shapes.h"
#include "core/sky/prefiltered_sky.h"
#include "core/unity/reading.h"
#include "core/unity/running.h"

#include <QFileInfo>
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
                  const std::function<void(const Material &, const Property &, const TextureImage &)> &visit)
{
    for (const Material &material : scene.materials) {
        const bool runs = runsCode(material.look);
        const Look drawn = runs ? unity::valuesForCode(*material.look.unity, scene.colorSpace) : material.look;
        for (const Property &property : drawn.effect.properties) {
            if (const Texture texture = drawn.texture(property.name); texture.isSet())
                visit(material, property, imageOf(property, texture));
        }
    }
}

QList<TextureImage> imagesOf(const Scene &scene)
{
    QList<TextureImage> images;
    forEachImage(scene,
                 [&](const Material &, const Property &, const TextureImage &image) { images.append(image); });
    return images;
}

/// Edits that are not yet saved give way only to a file that really changed.
void takeOriginal(Material &material, const Look &look, const QString &holder)
{
    const auto spelt = [&](const Look &which) { return printJson(lookJson(which, holder, true)); };
    if (material.original && spelt(*material.original) == spelt(look))
        return;
    material.look = look;
    material.settleAs({});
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
        if (material.home != Home::Model || material.file != path || material.isEdited())
            continue;
        const auto own = std::ranges::find(model->materials, ownNames.value(material.id), &Material::name);
        if (own == model->materials.end())
            removeMaterial(scene, material.id);
        else
            takeOriginal(*scene.editMaterial(material.id), own->look, path);
    }
    require(bindModelMaterials(scene, assets, warnings));
}

/// Any model may depend on the file: even an image decides whether a material blends.
void reloadModels(Scene &scene, const QString &path, Assets &assets, Problems &warnings)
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
        return material && (material->home != Home::Model || material->isEdited())
               && std::ranges::any_of(material->look.effect.properties, [&](const Property &property) {
                      return property.type == PropertyType::Texture
                             && material->look.texture(property.name).isSet();
                  });
    };
    Problems problems;
    QSet<QString> checked;
    forEachNode(scene.nodes, [&](const Node &node) {
        if (node.mesh.isEmpty() || isBuiltinMesh(node.mesh) || checked.contains(node.mesh)
            || std::ranges::none_of(node.namedMaterials(), bringsTextures)) {
            return;
        }
        checked.insert(node.mesh);
        if (const auto model = assets.model(node.mesh); model && !hasUvs(**model))
            problems.append(warning({node.mesh}, "the model has no UVs, so textures cannot show on it"));
    });
    return problems;
}

/// As with missingUvs(), a model tells of its own materials itself.
Problems missingSecondUvs(const Scene &scene, Assets &assets)
{
    QHash<Id, QString> users; // the first property of each material that reads the second set
    forEachImage(scene, [&](const Material &material, const Property &property, const TextureImage &) {
        if (material.look.texture(property.name).uvSet == UvSet::Second
            && (material.home != Home::Model || material.isEdited()))
            users.tryInsert(material.id, material.name + '.' + property.name);
    });
    Problems problems;
    forEachNode(scene.nodes, [&](const Node &node) {
        for (const Id id : users.isEmpty() || node.mesh.isEmpty() ? QList<Id>() : materialsOf(node)) {
            const auto model =
                users.contains(id) ? assets.model(node.mesh, node.segments).value_or(nullptr) : nullptr;
            if (model && model->secondUvs.empty()) {
                problems.append(
                    warning({.file = scene.file, .path = users.take(id)},
                            QString("\"%1\" has no second UV set, so the texture uses the first").arg(node.name)));
            }
        }
    });
    return problems;
}

/// A model may have been exported again with other names.
Problems unknownNames(const Scene &scene, Assets &assets)
{
    Problems problems;
    forEachNode(scene.nodes, [&](const Node &node) {
        const auto model = node.pieces.isEmpty() && node.variant.isEmpty() ? nullptr : assets.modelSource()(node);
        const auto lacks = [&](const char *kind, const QString &name) {
            problems.append(warning({.file = scene.file, .path = node.name},
                                    QString("the model has no %1 \"%2\"").arg(kind, name)));
        };
        if (model && !node.variant.isEmpty()
            && !std::ranges::contains(model->variants, node.variant, &Variant::name))
            lacks("variant", node.variant);
        for (const QString &name : model ? node.pieces.keys() : QStringList()) {
            if (!std::ranges::contains(model->pieces, name, &Piece::name))
                lacks("part", name);
        }
    });
    return problems;
}

/// The image, if the property can use it.
Result<QImage> usableImage(const Property &property, const TextureImage &image, Assets &assets)
{
    return assets.texture(image).and_then([&](const QImage &read) -> Result<QImage> {
        if (property.textureKind != TextureKind::Cube)
            return read;
        return checkCubeShape(read.size(), {image.image.file}).transform([&] { return read; });
    });
}

Problems skyProblems(const Scene &scene, Assets &assets)
{
    Problems problems;
    if (!scene.sky.showsImage())
        return problems;
    const auto sky = assets.sky(scene.sky.image, SunIs::InImage, &problems);
    if (!sky) {
        problems.append({{.file = sky.error().place.file, .path = "sky.image"},
                         sky.error().cause,
                         sky.error().cause == noMemoryForImage ? Severity::Error : Severity::Warning});
    }
    assets.lightOf(scene.sky);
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
        if (material.look.linksEffect())
            files.append(material.look.effect.name);
    }
    for (const TextureImage &texture : imagesOf(scene)) {
        for (const QString &path : {texture.image.file, texture.opacity.file})
            files += QStringList{path} + filesOfImage(path);
    }
    files += filesOfVariants(scene);
    files.append(scene.sky.image);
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

QStringList inputsOf(const Scene &scene, Assets &assets)
{
    QStringList files = filesUsedBy(scene, assets) << scene.file;
    QList<Material> materials = scene.materials;
    for (const QString &mesh : modelsOf(scene)) {
        if (const auto model = assets.model(mesh))
            materials += (*model)->materials;
    }
    for (const Material &material : std::as_const(materials)) {
        const QMap<QString, Value> own =
            material.look.unity ? material.look.unity->values : QMap<QString, Value>();
        for (const Value &value : material.look.values.values() + own.values()) {
            if (const auto *texture = std::get_if<Texture>(&value))
                files += filesOfImage(texture->image.file) + filesOfImage(texture->opacity.file);
        }
    }
    for (const Decision &decision : scene.decisions)
        files += filesUsedBy({.comparison = decision.comparison}, assets);
    files.removeIf(std::not_fn(isUserFile));
    return files;
}

Result<void> reloadAsset(Scene &scene, const QString &path, Assets &assets, Problems &warnings)
{
    return attempt([&] {
        Scene edited = scene;
        reloadModels(edited, path, assets, warnings);
        scene = std::move(edited);
    });
}

bool areAssetsReady(const Scene &scene, const Assets &assets)
{
    const auto isReady = [&](const auto &asset) { return assets.isReady(asset); };
    return std::ranges::all_of(modelsOf(scene), isReady) && std::ranges::all_of(imagesOf(scene), isReady)
           && isReady(scene.sky);
}

bool areShownSnapshotsReady(const Scene &scene, const Assets &assets)
{
    const auto isReady = [&](const QString &name) {
        const Snapshot *snapshot = scene.snapshot(name);
        return !snapshot
               || (snapshot->picture.isEmpty() ? areAssetsReady(*snapshot->scene, assets)
                                               : assets.isReady(TextureImage{{snapshot->picture}}));
    };
    return scene.comparison.mode != CompareMode::Snapshots || std::ranges::all_of(scene.comparison.shown, isReady);
}

void readComparedFiles(const Scene &scene, Assets &assets)
{
    if (scene.comparison.mode == CompareMode::Single)
        return;
    for (const Cell &cell : makeCells(scene, assets).value_or(Cells()).list) {
        if (cell.picture.isEmpty())
            assetProblems(cell.scene, assets);
        else
            std::ignore = assets.image({cell.picture});
    }
}

Problems assetProblems(const Scene &scene, Assets &assets)
{
    Problems problems;
    for (const QString &mesh : modelsOf(scene)) {
        if (const auto model = assets.model(mesh, 0, &problems); !model)
            problems.append(QFileInfo::exists(mesh) ? model.error() : warning({mesh}, "there is no such file"));
    }
    assets.readAhead(imagesOf(scene), scene.sky);
    forEachImage(scene, [&](const Material &material, const Property &property, const TextureImage &image) {
        if (const Result<QImage> read = usableImage(property, image, assets); !read)
            problems.append({{.file = read.error().place.file, .path = material.name + '.' + property.name},
                             read.error().cause,
                             isOutOfMemory(read) ? Severity::Error : Severity::Warning});
    });
    return problems + skyProblems(scene, assets) + missingUvs(scene, assets) + missingSecondUvs(scene, assets)
           + unknownNames(scene, assets) + unusedRigWarnings(scene, assets) + shadowWarnings(scene);
}

} // namespace glint
