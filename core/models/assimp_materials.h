#pragma once

#include "core/models/materials.h"

struct aiScene;

namespace glint {

/// The formats whose numbers Assimp passes on with a meaning of their own.
enum class Dialect { Gltf, Fbx, Collada, Studio3ds, Bare, Other };

SourceMaterial convertMaterial(const aiScene &scene, unsigned material, Dialect dialect, Import &import);

/// The numbers of the file's UV sets that the material's textures use, each once. Glint keeps the first two. The
/// normal map's comes first, because tangents follow the first set, and then the colour map's.
QList<unsigned> uvSetsOf(const aiScene &scene, unsigned material);

/// Each as an image file's bytes.
QList<QByteArray> embeddedImagesOf(const aiScene &scene);

} // namespace glint
