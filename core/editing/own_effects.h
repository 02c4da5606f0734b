#pragma once

#include "core/scene/scene.h"

namespace glint {

// A scene's own effects are those that its materials carry, and its spare ones, which no material has now. Each is
// offered to every material until it is deleted.

/// Each once, by label.
QList<OwnEffect> ownEffects(const Scene &scene);

/// The value of the setting "effect" for a look. An own effect goes by its label, "Toon copy", which neither a
/// built-in effect nor a file can be mistaken for.
QString effectChoiceOf(const Look &look);
QString effectChoiceOf(const OwnEffect &own);

/// The value of that setting with which a Unity material is drawn by its shader's own code.
Choice ownCodeChoice();

/// A name that none of the scene's effects has: "Toon copy.geffect".
QString freeEffectName(const Scene &scene, const QString &label);

/// Gives a material a built-in effect, one of the scene's own, the one in a file, or its Unity shader's code. The
/// code that it had is kept.
Result<void> chooseEffect(Scene &scene, Id material, const QString &name);

/// Whether other text under an effect's name is what the user wanted, as in typing, or only came with something
/// else.
enum class TextChange { Meant, Incidental };

/// Keeps as spare effects the code that materials had in `before`, and that is now in no material and no file.
/// A Unity shader that only variants still need is kept with them.
void keepOwnEffects(Scene &scene, const Scene &before, TextChange change = TextChange::Meant);

/// Gives the unsaved edits of a linked effect to the materials that have come to link it since `before`.
void shareEffectEdits(Scene &scene, const Scene &before);

/// Deletes a spare effect.
void removeSpareEffect(Scene &scene, const QString &name);

} // namespace glint
