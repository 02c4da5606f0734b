#pragma once

#include "core/export/target.h"

namespace glint::engines {

/// Adds the material's ES module, and its images.
void writeThreeModule(const ExportJob &job, Bundle &bundle);

} // namespace glint::engines
