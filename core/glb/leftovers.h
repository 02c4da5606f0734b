#pragma once

#include "core/glb/document.h"

namespace glint::glb {

/// Takes out the meshes, materials, images and data that edits have left unused, so that what was hidden or
/// replaced is not handed on. `source` is the JSON that was copied; what nothing in it used stays.
void dropLeftovers(Document &document, const Js &source);

} // namespace glint::glb
