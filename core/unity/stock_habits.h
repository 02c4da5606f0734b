#pragma once

#include "core/scene/roles.h"
#include "core/scene/unity_link.h"

namespace glint::unity {

/// A number that the shader itself has, and no leftover.
std::optional<double> liveNumber(const UnityLink &link, const QString &name);
/// Recognition files its drives under the roles' usual names. The source is empty where there is no drive.
Drive driveFor(const UnityLink &link, Role role);
bool hasImage(const UnityLink &link, Role map);

/// Whether the shader is Standard, URP's Lit or HDRP's.
bool isStockPhysical(const UnityLink &link);

// These need a look that has a UnityLink.

/// Does to the driven values what the code of Unity's own physical shaders does.
void applyStockHabits(Look &look);
/// Unity's own shaders keep their render state in properties. This follows those that are `changed`.
void applyModes(Look &look, const QStringList &changed);
/// What one of Unity's own shaders would draw and the preview does not.
QStringList undrawnStockFeatures(const UnityLink &link);

} // namespace glint::unity
