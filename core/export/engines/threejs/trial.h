#pragma once

#include "core/export/target.h"

namespace glint::engines {

/// Reads the shaders, values and images out of the material's module, which it does not run.
Trial threeTrial(const ExportJob &job, const ExportedFiles &files);

} // namespace glint::engines
