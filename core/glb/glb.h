#pragma once

#include "core/assets/assets.h"
#include "core/base/files.h"

namespace glint {

bool namesGlb(const QString &path);

/// The scene's meshes with their materials and images, as one GLB. If a model came from glTF, the file is a copy
/// of that with the scene's changes. `warnings` gets what glTF cannot hold.
Result<OutputFile> glbFile(const Scene &scene, const QString &path, Assets &assets, Problems &warnings);

} // namespace glint
