#pragma once

#include "ui/inspector/row_editor.h"

namespace glint {

/// The rows that a texture slot unfolds to: wrap, filter, rotation, UV set and sRGB, as far as they apply to
/// `slot`. It displays the whole texture.
RowEditor makeSamplingEditor(Document &document, const Setting &setting, const Property &slot);

/// Whether the slot has fields for scale, offset and rotation.
bool showsTiling(const Property &slot);

} // namespace glint
