#pragma once

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace glint {

/// Puts an image in the slot that its name suggests: "wall_normal.png" is a normal map. A slot that was empty also
/// gets the values without which its map would not show.
Result<void> applyImage(Scene &scene, Id material, const QString &file);

} // namespace glint
