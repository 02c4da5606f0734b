#pragma once

#include "core/models/gltf/file.h"

namespace glint::gltf {

/// Refuses a file that requires an extension which Glint lacks, and warns of each other one that it lacks.
void checkExtensions(const File &file);

} // namespace glint::gltf
