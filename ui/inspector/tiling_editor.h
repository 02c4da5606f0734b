#pragma once

#include "ui/inspector/row_editor.h"

namespace glint {

class Workbench;

/// The tiling that a material's maps share: U and V, a chain that keeps their proportion, and a pop-over with the
/// offset and the rotation.
RowEditor makeTilingEditor(Workbench &workbench, const Setting &setting, const Property &property);

} // namespace glint
