#pragma once

#include "core/glb/textures.h"
#include "core/models/gltf/nodes.h"

namespace glint::glb {

/// Carries what a scene has changed about a glTF model into a copy of its file: materials, hidden pieces and the
/// chosen variant. Of a material that was edited, only the values that differ are written.
void editSource(const gltf::NodeTree &tree, const Scene &scene, const Node &node, const Model &model,
                Document &document, TextureWriter &textures);

} // namespace glint::glb
