#pragma once

#include "core/models/assimp_properties.h"

namespace glint {

SourceMaterial convertMaterial(const AssimpFile &file, unsigned material, Import &import);

/// The one of a material's UV sets that its normal map uses.
UvSet tangentUvSetOf(const aiScene &scene, unsigned material);

/// Each as an image file's bytes.
QList<QByteArray> embeddedImagesOf(const aiScene &scene);

} // namespace glint
