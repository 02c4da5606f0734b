#pragma once

#include "core/models/materials.h"

namespace glint {

/// The materials of a Wavefront library. What is wrong with it becomes a warning, since the model can do without.
QList<ClassicMaterial> readMtl(const QString &file, Import &import);

} // namespace glint
