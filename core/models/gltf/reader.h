#pragma once

#include "core/models/gltf/nodes.h"

namespace glint::gltf {

/// Reads glTF 2; nothing for a file of version 1. Bad input throws a Rejection.
std::optional<Model> readModel(Import &import);

} // namespace glint::gltf
