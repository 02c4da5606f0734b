#pragma once

#include "core/scene/scene.h"

namespace glint {

/// Edits the sweeps of the comparison and of the decisions.
void editSweeps(Scene &scene, const std::function<void(Sweep &)> &edit);

/// Keeps the sweeps of the comparison and the decisions on the settings that they named in `before`. A live sweep
/// of something that is gone is dropped.
void followKeys(Scene &scene, const Scene &before);

/// Rewrites the sweeps that name a material, in a key or as a value. Call it before the material is renamed.
void renameMaterialInSweeps(Scene &scene, const QString &from, const QString &to);

/// Replaces each snapshot's scene with a changed copy, where `change` changes it.
void editSnapshots(Scene &scene, const std::function<void(Scene &)> &change);

} // namespace glint
