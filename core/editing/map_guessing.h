#pragma once

#include "core/editing/roughness.h"

namespace glint {

/// Puts an image in the slot that its name suggests: "wall_normal.png" is a normal map. A slot that was empty also
/// gets the values without which its map would not show.
Result<void> applyImage(Scene &scene, Id material, const QString &file);

/// The same for a slot that the user chose. An image whose name does not tell is the kind of smoothness map that
/// `word` names.
Result<void> applyImage(Scene &scene, const Setting &slot, const QString &file, GlossWord word);

} // namespace glint
