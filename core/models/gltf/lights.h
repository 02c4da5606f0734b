#pragma once

#include "core/models/gltf/nodes.h"

namespace glint::gltf {

/// Adds the scene's punctual lights and its cameras to a model that has its geometry. One that is damaged gets a
/// warning, since the model draws without it.
void addLightsAndCameras(Model &model, const NodeTree &tree, File &file);

} // namespace glint::gltf
