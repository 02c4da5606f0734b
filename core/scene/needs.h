#pragma once

#include "core/scene/material.h"

namespace glint {

// [Needs] ties a property to a map or a feature, which may need another in its turn.

/// The maps and features that a property needs, the nearest first. A chain that runs in a circle ends there.
QList<const Property *> neededBy(const Effect &effect, const Property &property);

/// The nearest feature that a property needs, or null.
const Property *featureOf(const Effect &effect, const Property &property);

/// Whether every feature that a property needs is on, every map has an image, and no feature that it or
/// they name in [Unless] is on.
bool areNeedsMet(const Look &look, const Property &property);

/// The effect's properties in their order, except that each feature is followed by those that need it.
QList<const Property *> groupedByFeature(const Effect &effect);

} // namespace glint
