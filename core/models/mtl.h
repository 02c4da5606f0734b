#pragma once

#include "core/models/assembly/materials.h"

namespace glint {

struct MtlMaterial
{
    StatedMaterial stated;
    QList<std::pair<QString, Place>> unused; ///< The statements that say something which `stated` does not.
};

/// What cannot be read becomes a warning, since the model draws without it.
QList<MtlMaterial> readMtl(const QString &file, Import &import);

} // namespace glint
