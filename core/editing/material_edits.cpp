#include "core/base/file_formats.h"
#include "core/base/text.h"
#include "core/editing/edits.h"
#include "core/editing/entities.h"
#include "core/editing/own_effects.h"
#include "core/editing/references.h"
#include "core/materials/material_files.h"

#include <QSet>

namespace glint {
namespace {

void takeOff(Node &node, Id material)
{
    node.changeMaterials([&](Id id) { return id == material ? Id::None : id; });
}

void changePiece(Scene &scene, Id node, const QString &piece, const std::function<void(PieceChange &)> &change)
{
    changeNode(scene, node, [&](Node &changed) {
        change(changed.pieces[piece]);
        if (changed.pieces[piece] == PieceChange())
            changed.pieces.remove(piece);
    });
}

} // namespace

Result<Id> linkMaterialFile(Scene &scene, const QString &file, Problems &warnings)
{
    for (const Material &material : std::as_const(scene.materials)) {
        if (material.isInOwnFile() && material.file == file)
            return material.id;
    }
    return readMaterialFile(file, warnings).transform([&](Material material) {
        material.home = Home::UnlistedFile;
        return scene.addMaterial(std::move(material));
    });
}

void listMaterial(Scene &scene, Id id)
{
    if (scene.material(id)->home == Home::Model)
        unlinkMaterial(scene, id);
    else if (scene.material(id)->home == Home::UnlistedFile)
        scene.editMaterial(id)->home = Home::File;
}

void unlinkMaterial(Scene &scene, Id material)
{
    if (!scene.material(material) || scene.material(material)->home == Home::Scene)
        return;
    scene.editMaterial(material)->makeLocal();
    touchEntitiesUsing(scene, material);
}

void wearLook(Scene &scene, Id id, Look look)
{
    const Scene before = scene;
    unlinkMaterial(scene, id);
    look.extras.comments = scene.material(id)->look.extras.comments;
    scene.editMaterial(id)->look = std::move(look);
    keepOwnEffects(scene, before);
}

void renameMaterial(Scene &scene, Id material, const QString &name)
{
    if (!scene.material(material) || name.trimmed().isEmpty() || name == scene.material(material)->name)
        return;
    const QString old = scene.material(material)->name;
    const QString unique = uniqueName(name.trimmed(), [&](const QString &other) {
        // A node could not tell a name that ends like a file from that file.
        return other != old && (scene.material(other) || kindOfFile(other) == FileKind::Material);
    });
    renameMaterialInSweeps(scene, old, unique);
    if (scene.variants.contains(old))
        scene.variants.insert(unique, scene.variants.take(old));
    if (scene.exportSettings.material == old)
        scene.exportSettings.material = unique;
    for (Comment &comment : scene.extras.comments) {
        if (comment.path == QStringList{"materials", old})
            comment.path.last() = unique;
    }
    scene.editMaterial(material)->name = unique;
    if (scene.material(material)->home != Home::UnlistedFile)
        touchEntitiesUsing(scene, material);
    listMaterial(scene, material);
    editSnapshots(scene, [&](Scene &pinned) {
        if (const Material *same = pinned.material(old); same && !pinned.material(unique))
            renameMaterial(pinned, same->id, unique);
    });
}

void removeMaterial(Scene &scene, Id material)
{
    if (!scene.material(material))
        return;
    const Scene before = scene;
    touchEntitiesUsing(scene, material);
    updateEntities(scene, [&](Entity &entity) {
        takeOff(entity.prototype, material);
        editEachNode(entity.prototype.children, [&](Node &node) { takeOff(node, material); });
    });
    editEachNode(scene.nodes, [&](Node &node) { takeOff(node, material); });
    scene.variants.remove(before.material(material)->name);
    scene.materials.removeIf([&](const Material &other) { return other.id == material; });
    followKeys(scene, before);
}

void assignMaterial(Scene &scene, Id node, Id material, Id replaced)
{
    if (!scene.node(node) || material == replaced || (material != Id::None && !scene.material(material)))
        return;
    if (material != Id::None && scene.material(material)->home == Home::Model)
        unlinkMaterial(scene, material);
    const Scene before = scene;
    changeNode(scene, node, [&](Node &changed) {
        if (replaced == Id::None)
            changed.material = material;
        else
            changed.changeMaterials([&](Id id) { return id == replaced ? material : id; });
    });
    dropUnusedMaterials(scene);
    followKeys(scene, before);
}

void assignPieceMaterial(Scene &scene, Id node, const QString &piece, Id material)
{
    if (material != Id::None && scene.material(material)->home == Home::Model)
        unlinkMaterial(scene, material);
    changePiece(scene, node, piece, [&](PieceChange &change) { change.material = material; });
    dropUnusedMaterials(scene);
}

void showPiece(Scene &scene, Id node, const Piece &piece, bool isVisible)
{
    changePiece(scene, node, piece.name, [&](PieceChange &change) {
        change.isVisible = isVisible == piece.isVisible ? std::nullopt : std::optional(isVisible);
    });
}

QList<Id> materialsOf(const Node &node)
{
    QList<Id> named = node.material == Id::None ? node.partMaterials.values() : QList{node.material};
    for (const PieceChange &piece : node.pieces)
        named.append(piece.material);
    QList<Id> materials;
    for (const Id material : std::as_const(named)) {
        if (material != Id::None && !materials.contains(material))
            materials.append(material);
    }
    return materials;
}

void dropUnusedMaterials(Scene &scene)
{
    QSet<Id> used;
    forEachNodeAndPrototype(scene.nodes, [&](const Node &node) {
        for (const Id material : materialsOf(node))
            used.insert(material);
    });
    const QList<Material> materials = scene.materials;
    for (const Material &material : materials) {
        if (used.contains(material.id) || material.isListed())
            continue;
        if (material.isEdited()) {
            listMaterial(scene, material.id);
            continue;
        }
        // A part may still name it, under a material that covers the whole node.
        const auto forget = [&](Node &node) { takeOff(node, material.id); };
        updateEntities(scene, [&](Entity &entity) {
            forget(entity.prototype);
            editEachNode(entity.prototype.children, forget);
        });
        editEachNode(scene.nodes, forget);
        scene.materials.removeIf([&](const Material &other) { return other.id == material.id; });
    }
}

} // namespace glint
