#pragma once

#include "core/models/assembly/import.h"
#include "core/scene/model.h"

namespace glint {

/// Any format that Assimp reads. A damaged file can crash Assimp, which is why there is a builder process.
Model readWithAssimp(Import &import);

} // namespace glint
