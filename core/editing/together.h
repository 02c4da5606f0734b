#pragma once

#include "core/editing/settings.h"

namespace glint {

/// What means the same as a material's setting in each of some other materials: the value with its role, or else
/// with its name and type. A material that has neither is left out.
QList<Setting> counterpartsIn(const Scene &scene, const Setting &setting, const QList<Id> &materials);

} // namespace glint
