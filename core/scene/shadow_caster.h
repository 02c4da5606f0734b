#pragma once

#include "core/base/problem.h"
#include "core/scene/placing.h"

namespace glint {

/// How many lights may cast shadows at once.
constexpr int maxShadowCasters = 8;

/// The nodes of the lights that cast shadows: those that give any light and whose `shadows` is true. Where none
/// says true it is the first that gives any light, unless that one says false.
QList<Id> shadowCasters(const QList<PlacedLight> &lights);

/// Whether a light would cast the shadows if it did not state `shadows` itself.
bool castsByDefault(const Scene &scene, Id light);

/// A node's light as users are shown it: where it does not state `shadows`, with what that comes to.
Light withShadowsStated(const Scene &scene, const Node &node);

/// One for each light that asks for shadows in vain, because too many earlier ones cast them.
Problems shadowWarnings(const Scene &scene);

} // namespace glint
