#include "ui/document/operations.h"

#include "core/documents/documents.h"
#include "core/documents/showcase.h"
#include "core/editing/edits.h"
#include "core/editing/mesh_fitting.h"
#include "core/editing/relinking.h"
#include "core/editing/size_fitting.h"
#include "core/editing/sky_edits.h"
#include "core/editing/variant_edits.h"
#include "core/materials/material_files.h"
#include "core/scene/shadow_caster.h"
#include "core/scene/shapes.h"
#include "core/scene/skies.h"
#include "core/shading/effects.h"
#include "core/sky/prefiltered_sky.h"
#include "ui/widgets/loading.h"

#include <QUndoStack>

namespace glint {
namespace {

/// Reads a model or an entity ahead of the edit that needs it, which then takes no time.
bool preload(Assets &assets, const QString &source)
{
    return isBuiltinMesh(source) || loadWithProgress(assets, source, [&](Assets &fork) {
               Problems warnings;
               if (const Result<Scene> scene = openFile(source, fork, warnings))
                   assetProblems(*scene, fork);
           });
}

void assign(Scene &scene, const MaterialUse &target, Id material)
{
    if (!target.piece.isEmpty())
        assignPieceMaterial(scene, target.node, target.piece, material);
    else if (target.node != Id::None)
        assignMaterial(scene, target.node, material, target.material);
}

Id placeMaterial(Scene &scene, const MaterialUse &target, const Material &material)
{
    const Id id = scene.addMaterial(material);
    assign(scene, target, id);
    return id;
}

void selectMaterial(Document &document, Id material)
{
    document.select({document.selection().node, material, document.selection().piece});
}

/// A target whose mesh does not have its material stands for the whole mesh.
MaterialUse onMesh(const Scene &scene, MaterialUse target)
{
    const Node *node = scene.node(target.node);
    if (node && !materialsOf(*node).contains(target.material))
        target.material = Id::None;
    return target;
}

} // namespace

MaterialUse currentTarget(const Document &document)
{
    const auto [selected, material, piece] = document.selection();
    MaterialUse target{Id::None, material, piece};
    int best = 0;
    forEachNode(document.scene().nodes, [&](const Node &node) {
        if (node.mesh.isEmpty())
            return;
        const bool mayBeFirst = best < 3; // asking every node for its materials would slow a slider down
        const int rank = node.id == selected                                  ? 4
                         : mayBeFirst && materialsOf(node).contains(material) ? 3
                         : node.enabled                                       ? 2
                                                                              : 1;
        if (rank > best) {
            best = rank;
            target.node = node.id;
        }
    });
    return target;
}

bool addObject(Document &document, const QString &source, double aspect)
{
    if (!preload(document.assets(), source))
        return false;
    const Box others = document.placedMeshes().bounds;
    const bool isShape = isBuiltinMesh(source);
    const auto add = !isShape && kindOfFile(source) == FileKind::Entity ? addEntity : addMesh;
    Problems warnings;
    Id id = Id::None;
    const bool isAdded = document.tryEdit(QObject::tr("Add Object"), [&](Scene &scene) {
        return add(scene, source, document.assets(), warnings).transform([&](Id added) {
            id = added;
            if (isShape)
                placeBeside(*scene.editNode(id), others);
            scene.camera.frame(placeMeshes(scene, document.assets().modelSource()).bounds, aspect);
        });
    });
    if (!isAdded)
        return false;
    document.trust(source);
    if (add == addMesh) { // a model leads to its Unity materials
        for (const Id material : materialsOf(*document.scene().node(id)))
            document.trust(document.scene().material(material)->file);
    }
    document.report(warnings);
    document.select({id, materialsOf(*document.scene().node(id)).value(0, Id::None)});
    return true;
}

void swapMesh(Document &document, Id node, const QString &mesh)
{
    const Node old = *document.scene().node(node);
    if (old.mesh == mesh || !preload(document.assets(), mesh))
        return;
    const QList<Id> materials = materialsOf(old);
    const Id tuned = document.selection().material;
    const Id kept = materials.contains(tuned) ? tuned : materials.value(0, Id::None);
    Problems warnings;
    document.tryEdit(QObject::tr("Change Mesh"), [&](Scene &scene) {
        if (const Material *material = scene.material(kept); material && material->home == Home::Model)
            unlinkMaterial(scene, kept); // or it would leave with its model
        return replaceMesh(scene, node, mesh, document.assets(), warnings).transform([&] {
            if (scene.material(kept))
                assignMaterial(scene, node, kept);
            if (!isBuiltinMesh(mesh) || !isBuiltinMesh(old.mesh))
                changeNode(scene, node, [&](Node &changed) { fitInto(changed, old, document.assets()); });
        });
    });
    document.report(warnings);
}

void setAndFitToSize(Document &document, const Setting &setting, const Value &value)
{
    const ObjectSize size = sizeOfUsers(document.placedMeshes(), setting.owner);
    document.beginGesture();
    if (document.set(setting, value))
        document.tryEdit(document.undoStack().undoText(),
                         [&](Scene &scene) { return fitDefaultsToSize(scene, setting.owner, size); });
    document.endGesture();
}

void addMaterialTo(Document &document, const MaterialUse &target, const QString &stepName,
                   const Material &material)
{
    Id id = Id::None;
    document.edit(stepName, [&](Scene &scene) { id = placeMaterial(scene, onMesh(scene, target), material); });
    selectMaterial(document, id);
}

void linkMaterial(Document &document, MaterialUse target, const QString &file)
{
    const QString stepName = QObject::tr("Assign Material");
    document.trust(file);
    const QList<Material> materials = document.scene().materials;
    const auto known = std::ranges::find(materials, file, &Material::file);
    if (known != materials.end()) {
        target = onMesh(document.scene(), target);
        if (target.node != Id::None)
            document.edit(stepName, [&](Scene &scene) { assign(scene, target, known->id); });
        selectMaterial(document, known->id);
        return;
    }
    Problems warnings;
    Result<Material> material;
    if (!loadWithProgress(document.assets(), file, [&](Assets &) { material = readMaterialFile(file, warnings); }))
        return;
    if (material)
        addMaterialTo(document, target, stepName, *material);
    document.report(material ? warnings : Problems{material.error()});
}

void editMaterialOf(Document &document, const MaterialUse &target, const QString &stepName,
                    const std::function<Result<void>(Scene &, Id)> &change)
{
    Id id = target.material;
    const bool isDone = document.tryEdit(stepName, [&](Scene &scene) {
        if (id == Id::None)
            id = placeMaterial(scene, target, {.name = QObject::tr("Material"), .look = defaultLook()});
        return change(scene, id);
    });
    if (isDone)
        selectMaterial(document, id);
}

void selectPiece(Document &document, Id node, const QString &piece)
{
    Selection selection{node, document.selection().material, piece};
    for (const Instance &instance : document.placedMeshes().instances) {
        if (instance.isPiece(node, piece))
            selection.material = instance.material;
    }
    document.select(selection);
}

void relinkModel(Document &document, const QString &missing, const QString &found)
{
    if (!preload(document.assets(), found))
        return;
    document.tryEdit(QObject::tr("Relink Model"), [&](Scene &scene) {
        return document.assets().model(found).transform(
            [&](const auto &) { relinkModels(scene, missing, found); });
    });
}

void applySky(Document &document, const QString &image)
{
    Result<void> read;
    const auto load = [&](Assets &fork) { read = fork.sky(image, SunIs::InImage).transform([](const auto &) {}); };
    if (!loadWithProgress(document.assets(), skyFile(image), load))
        return;
    document.trust(image);
    document.tryEdit(QObject::tr("Change Sky"),
                     [&](Scene &scene) { return read.transform([&] { useSkyImage(scene, image); }); });
}

void addShadowCaster(Document &document, Id light)
{
    document.tryEdit(QObject::tr("Cast Shadows"), [&](Scene &scene) {
        return attempt([&] {
            for (const Id id : shadowCasters(placeLights(scene)) << light)
                require(write(scene, {Setting::Group::Light, id, "shadows"}, true));
            scene.shadows.enabled = true;
        });
    });
}

void showGround(Document &document)
{
    document.edit(QObject::tr("Show Ground"), standOnGround);
}

void relinkImage(Document &document, const QString &missing, const QString &found)
{
    document.edit(QObject::tr("Relink Texture"), [&](Scene &scene) { relinkImages(scene, missing, found); });
}

} // namespace glint
