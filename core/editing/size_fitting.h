#pragma once

#include "core/editing/settings.h"
#include "core/scene/placing.h"

namespace glint {

// Effects and presets are written for a ball of radius 1. A property that is marked [Distance], [PerDistance] or
// [PerMeshDistance] needs another value on a model of another size.

/// The radius of the objects that have a material.
struct ObjectSize
{
    double inWorld = 0;
    double inMesh = 0; ///< In the units of its vertices.

    /// The one of the two that a property goes by.
    double suiting(const Property &property) const;
};

/// The size of the first node with the material, or of the whole scene if none has it.
ObjectSize sizeOfUsers(const PlacedMeshes &meshes, Id material);

bool followsSize(const Property &property);

/// Scales all the values that a preset's look shows.
void fitToSize(Look &look, const ObjectSize &size);

/// Gives the values that a material shows, but does not state, their defaults scaled.
Result<void> fitDefaultsToSize(Scene &scene, Id material, const ObjectSize &size);

} // namespace glint
