#pragma once

#include "core/export/engines/unity/shader.h"

namespace glint::engines {

/// Follows the GUIDs of the material's .mat to its shader and images, as Unity would.
QList<Trial> unityTrials(const ExportJob &job, const ExportedFiles &files, Pipeline pipeline);

} // namespace glint::engines
