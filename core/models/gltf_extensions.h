#pragma once

#include "core/models/gltf_lobes.h"

#include <QHash>

struct aiScene;

namespace glint {

/// The extensions of a glTF's materials, by the numbers that the materials have in Assimp's scene. Assimp lacks
/// several and changes others, so they come from the file itself. Their embedded images are added to `images`.
QHash<unsigned, GltfLobes> readGltfExtensions(const aiScene &scene, QList<QByteArray> &images, Import &import);

} // namespace glint
