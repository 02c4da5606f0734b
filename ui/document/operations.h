#pragma once

#include "ui/document/document.h"

namespace glint {

// What menus, panels and drops have in common. Each is one undo step, and selects what it makes.

/// A material on a mesh. Either may be None.
struct MaterialUse
{
    Id node = Id::None;
    Id material = Id::None;
    QString piece; ///< If it is set, only that piece of the node's model is meant.
};

/// The material being tuned, on the selected mesh, else on the first that has it, else on the first of all.
MaterialUse currentTarget(const Document &document);

/// Adds a built-in shape, a model or an entity, and brings it into view.
bool addObject(Document &document, const QString &source, double aspect);

/// Gives a node another mesh, sized and placed like the old one so that the camera and lights still suit it.
void swapMesh(Document &document, Id node, const QString &mesh);

/// Chooses an effect or switches a feature, and suits the distances that this reveals to the model's size.
void setAndFitToSize(Document &document, const Setting &setting, const Value &value);

/// Adds a material and puts it on the target.
void addMaterialTo(Document &document, const MaterialUse &target, const QString &stepName,
                   const Material &material);

/// Puts a .gmaterial on the target, linked to its file.
void linkMaterial(Document &document, MaterialUse target, const QString &file);

/// Changes the target's material, which is made first if there is none.
void editMaterialOf(Document &document, const MaterialUse &target, const QString &stepName,
                    const std::function<Result<void>(Scene &, Id material)> &change);

/// Selects a piece of a node's model, with the material that it is drawn in.
void selectPiece(Document &document, Id node, const QString &piece);

/// Lights the scene with a built-in sky or a panorama's file. One that cannot be read changes nothing.
void applySky(Document &document, const QString &image);

/// Has a light cast shadows beside those that do, even if they do so only by default.
void addShadowCaster(Document &document, Id light);

/// With the shadows that make a mesh stand on it.
void showGround(Document &document);

/// Points every use of a missing image at `found`, and other missing images at their namesakes beside it.
void relinkImage(Document &document, const QString &missing, const QString &found);
/// Points the nodes at a missing model's new place, and at those of others that are found beside it.
void relinkModel(Document &document, const QString &missing, const QString &found);

} // namespace glint
