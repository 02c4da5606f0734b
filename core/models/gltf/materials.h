#pragma once

#include "core/models/assembly/materials.h"
#include "core/models/gltf/textures.h"

namespace glint::gltf {

constexpr double usualIor = 1.5;

/// One of the file's materials with all of its extensions, as `ggx` or `unlit`. A lobe that would change nothing
/// stays off, and a value that is wrong gets a warning. The mesh keeps the first two of `uvSets`.
SourceMaterial readMaterial(File &file, int index, const QList<int> &uvSets, Textures &textures);

} // namespace glint::gltf
