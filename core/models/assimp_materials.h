#pragma once

#include "core/models/materials.h"

struct aiScene;

namespace glint {

/// The formats whose numbers Assimp passes on with a meaning of their own.
enum class Dialect { Gltf, Fbx, Collada, Studio3ds, Bare, Other };

SourceMaterial convertMaterial(const aiScene &scene, unsigned material, Dialect dialect, Import &import);

/// The numbers, in the file, of the UV sets that a material's textures use. The colour map's comes first. Saved
/// scenes rely on that, as their own textures use the first set.
QList<unsigned> uvSetsOf(const aiScene &scene, unsigned material);
/// The one of those that the normal map uses.
UvSet tangentUvSetOf(const aiScene &scene, unsigned material);

/// Each as an image file's bytes.
QList<QByteArray> embeddedImagesOf(const aiScene &scene);

} // namespace glint
