#pragma once

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace glint::authoring {

// An effect is built in, or has a file that all of its materials follow, or is carried by the scene under a name.

bool isBuiltIn(const Look &look);

/// Fails with the mistake in the draft, if there is one.
Result<void> checkDraft(const Look &look);
/// Every material that has this draft goes back to its last good text.
void dropDraft(Scene &scene, const QString &text);

/// Gives new text to every material that shares this one's effect. `checked` is what parseEffect() made of it:
/// text with a mistake is kept as a draft beside the last that had none. A built-in effect is copied first.
void writeText(Scene &scene, Id material, const QString &text, const Result<Effect> &checked);

/// Gives a property's value, and the sweeps of it, its new name.
void followRenamedProperty(Scene &scene, Id material, const QString &old, const QString &name);

/// Gives one material an effect that the scene carries. Its values stay.
void carryEffect(Look &look, const Effect &effect);
void copyEffect(Scene &scene, Id material);

/// What "New Effect" starts from.
Effect templateEffect(const QString &name);

/// Gives a material the effect in a file. One with a mistake comes as a draft, so that it can be mended.
Result<void> openEffectFile(Scene &scene, Id material, const QString &file);

/// Links the materials that share this one's effect to the file that its written text has just gone into. With a
/// draft they carry the effect instead.
void followSavedEffect(Scene &scene, Id material, const QString &file, const FileVersion &version);

} // namespace glint::authoring
