#pragma once

#include "core/models/assembly/import.h"
#include "core/scene/model.h"

namespace glint {

/// Wavefront OBJ. Assimp's reader is several times slower and larger, and misreads common spellings in silence.
Model readObj(Import &import);

} // namespace glint
