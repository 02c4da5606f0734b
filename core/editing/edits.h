#pragma once

#include "core/assets/assets.h"

namespace glint {

// Changes to a scene's structure. Each leaves names unique, and sweeps and snapshots pointing at the same things.

/// A built-in shape or a model file, with the model's own materials, scaled to metres.
Result<Id> addMesh(Scene &scene, const QString &mesh, Assets &assets, Problems &warnings);
/// Gives a node another mesh. A model's own materials come with it.
Result<void> replaceMesh(Scene &scene, Id node, const QString &mesh, Assets &assets, Problems &warnings);
/// Brings in the own materials of models that have none bound, as after a change to "mesh" or "material".
Result<void> bindModelMaterials(Scene &scene, Assets &assets, Problems &warnings);
/// Sets the mesh alone, dropping the materials of the old one's parts.
void setMesh(Node &node, const QString &mesh);
/// What a new node is called: "Sphere", or a model file's name; "Point light".
QString meshLabel(const QString &mesh);
QString lightLabel(LightType type);
/// Placed and sized to light what is in `bounds`. Fails past maxLights.
Result<Id> addLight(Scene &scene, LightType type, const Box &bounds);

/// Edits a node. If it is an entity's instance, what it does not override changes in every instance.
void changeNode(Scene &scene, Id node, const std::function<void(Node &)> &change);
Result<Id> duplicateNode(Scene &scene, Id node);
void renameNode(Scene &scene, Id node, const QString &name);
void removeNode(Scene &scene, Id node);
/// Makes it the `row`th child of `parent` (None: the top), where it stands in the world. Refuses a cycle.
bool moveNode(Scene &scene, Id node, Id parent, int row);

/// The scene's material that is kept in this .gmaterial. If it has none, it is added as Home::UnlistedFile.
Result<Id> linkMaterialFile(Scene &scene, const QString &file, Problems &warnings);
/// Only a material that the scene lists has a name or a place of its own in the scene's file.
void listMaterial(Scene &scene, Id id);
/// Gives a material another look, as a preset does. It keeps its comments, and rewrites no shared file.
void wearLook(Scene &scene, Id id, Look look);
/// Material::makeLocal(), for a material that is in a scene.
void unlinkMaterial(Scene &scene, Id material);
/// Drops the materials that only came with a node or a model that no longer uses them. Edited ones stay.
void dropUnusedMaterials(Scene &scene);
void renameMaterial(Scene &scene, Id material, const QString &name);
/// What had it falls back to its model's own, or the default.
void removeMaterial(Scene &scene, Id material);
/// Gives `material` to the parts of a node that now have `replaced`, or with None to the whole node.
void assignMaterial(Scene &scene, Id node, Id material, Id replaced = Id::None);
/// With None, the piece goes back to what the rest of the node has.
void assignPieceMaterial(Scene &scene, Id node, const QString &piece, Id material);
void showPiece(Scene &scene, Id node, const Piece &piece, bool isVisible);
/// The materials that a node's own mesh is drawn with.
QList<Id> materialsOf(const Node &node);

/// Replaces the scene's lights, ambient and sky with those of a rig that was made for a ball of radius 1 at the
/// origin, seen from +Z: moved, sized and turned to suit `bounds` and the camera.
void applyLightRig(Scene &scene, const Scene &rig, const Box &bounds);
/// Adds a rig's lights, and leaves the scene's own and its sky.
void addRigLights(Scene &scene, const Scene &rig, const Box &bounds);
/// The inverse of applyLightRig(): a scene's lighting as a rig.
Scene lightRigOf(const Scene &scene, const Box &bounds);

} // namespace glint
