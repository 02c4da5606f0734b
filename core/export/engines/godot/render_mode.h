#pragma once

#include "core/export/engines/stand_in.h"

namespace glint::engines {

/// The words of a pass's `render_mode`. It throws a Rejection, at the pass's line, at a state that Godot lacks.
/// A late pass is one that must be drawn after the opaque meshes.
QStringList renderModesOf(const Pass &pass, bool isLate);

/// The state that Godot would draw a shader with.
PassState godotStateOf(const ExportedText &shader);

} // namespace glint::engines
