#pragma once

#include "core/assets/assets.h"

namespace glint {

// The lights and cameras of a model's own file come into a scene only when they are asked for.

/// Whether the node's model has lights that are not yet in the scene.
bool hasUnusedLights(const Node &node, const Model &model);
/// Adds them as the node's children, in place of the lights that Glint added to show the model.
Result<void> useModelLights(Scene &scene, Id node, Assets &assets);
/// The scene's camera, as it would be when looking through one of the model's.
Camera cameraOfModel(const Scene &scene, Id node, const ModelCamera &own);

/// For the command line: the lights of every model, and the first camera that has this name or number.
Result<void> useAllModelLights(Scene &scene, Assets &assets);
Result<void> useModelCamera(Scene &scene, const QString &name, Assets &assets);

/// Names the lights and cameras of a model that was opened by itself, unless they are in use.
Problems unusedRigWarnings(const Scene &scene, Assets &assets);

} // namespace glint
