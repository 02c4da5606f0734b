#pragma once

#include "core/export/target.h"

namespace glint::engines {

Trial godotTrial(const ExportJob &job, const ExportedFiles &files);

} // namespace glint::engines
