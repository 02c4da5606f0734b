#pragma once

#include "core/scene/roles.h"

namespace glint::glb {

/// A look in one of the two effects that glTF has: `ggx` or `unlit`.
struct NearestLook
{
    Look look;
    QStringList losses;  ///< What glTF has no place for.
    bool isExact = true; ///< The effect is the same.
};

NearestLook nearestInGltf(const Look &look);

/// Whether the look's effect has this role, and all that the role needs is on.
bool isInUse(const Look &look, Role role);

} // namespace glint::glb
