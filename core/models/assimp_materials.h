#pragma once

#include "core/models/materials.h"

struct aiScene;

namespace glint {

/// The formats whose numbers Assimp passes on with a meaning of their own.
enum class Dialect { Gltf, Fbx, Collada, Studio3ds, Bare, Other };

SourceMaterial convertMaterial(const aiScene &scene, unsigned material, Dialect dialect, Import &import);

/// Which of a mesh's UV sets the material's textures use. Glint keeps one.
unsigned uvSetOf(const aiScene &scene, unsigned material);

/// Each as an image file's bytes.
QList<QByteArray> embeddedImagesOf(const aiScene &scene);

} // namespace glint
