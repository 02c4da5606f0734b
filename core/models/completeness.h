#pragma once

#include "core/models/assembly/import.h"

namespace glint {

/// Rejects an STL, PLY, 3DS or GLB file that ends before it says it does. Assimp would give part of it, or crash.
void checkIsComplete(const Import &import);

} // namespace glint
