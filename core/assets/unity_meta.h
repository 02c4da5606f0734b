#pragma once

#include "core/models/assembly/import.h"
#include "core/scene/model.h"

namespace glint::unity {

/// Gives a model the scale and the materials that Unity imports it with, if it has a .meta. Those materials get
/// Home::UnlistedFile.
void applyModelMeta(Model &model, Import &import);

} // namespace glint::unity
