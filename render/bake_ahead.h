#pragma once

#include "core/assets/assets.h"
#include "render/backend.h"

namespace glint {

/// Compiles the shaders that a look needs in a scene into the cache on disk, where a renderer then finds them. Any
/// thread may call it.
Result<void> bakeAhead(const Look &look, const Scene &scene, Assets &assets, Backend backend);

} // namespace glint
