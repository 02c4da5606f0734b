#pragma once

#include "core/glb/document.h"
#include "core/models/gltf/file.h"

namespace glint::glb {

/// Makes an empty document a copy of a glTF file, with every buffer and image inside it. All numbers but those of
/// the buffers stay as they are, and compressed data stays compressed.
void copySource(gltf::File &file, Document &document);

} // namespace glint::glb
