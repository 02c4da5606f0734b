#pragma once

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace glint {

/// Keeps the scene's camera under a name, in place of the one that had it.
void saveCamera(Scene &scene, const QString &name);

Result<Camera> savedCamera(const Scene &scene, const QString &name);

} // namespace glint
