#pragma once

#include "core/scene/scene.h"

namespace glint {

// A scene's own effects are those that its materials carry, and its spare ones, which no material has now. Each is
// offered to every material until it is deleted.

/// Each once, by label.
QList<OwnEffect> ownEffects(const Scene &scene);

/// The own effect that a value of the setting "effect" names: by its name, or by a path with its file name where
/// there is no such file.
std::optional<OwnEffect> findOwnEffect(const Scene &scene, const QString &name);

/// A name that none of the scene's effects has: "Toon copy.geffect".
QString freeEffectName(const Scene &scene, const QString &label);

/// Gives a material a built-in effect, one of the scene's own, or the one in a file. The code that it had is kept.
Result<void> chooseEffect(Scene &scene, Id material, const QString &name);

/// Keeps as spare effects the code that materials had in `before`, and that is now in no material and no file.
void keepOwnEffects(Scene &scene, const Scene &before);

/// Deletes a spare effect.
void removeSpareEffect(Scene &scene, const QString &name);

} // namespace glint
