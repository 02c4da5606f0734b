#pragma once

#include "core/documents/saving.h"

namespace glint::test {

/// Writes a plan through the gate, where any concern is a failure. Gives the scene as it is saved.
Result<Scene> carryOut(const Result<SavePlan> &plan);

inline Result<Scene> saveFile(const Scene &scene, const QString &path, SharedFiles shared)
{
    return carryOut(planSave(scene, path, shared));
}

} // namespace glint::test
