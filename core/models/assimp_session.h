#pragma once

#include "core/models/assembly/import.h"

#include <memory>

struct aiScene;

namespace glint {

/// Has Assimp read the file, with no post-processing. It goes through Qt's files, so that `import` learns of each
/// one, and what it only logs about lost data becomes a warning. Nothing in the result has been validated.
std::shared_ptr<const aiScene> runAssimp(Import &import);

} // namespace glint
