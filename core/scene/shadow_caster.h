#pragma once

#include "core/base/problem.h"
#include "core/scene/placing.h"

namespace glint {

/// The node of the one light that casts shadows, or Id::None. It is the first that gives any light among those
/// whose `shadows` is true. Where none says true it is the first that gives any light, unless that one says false.
Id shadowCaster(const QList<PlacedLight> &lights);

/// Whether a light would cast the shadows if it did not state `shadows` itself.
bool castsByDefault(const Scene &scene, Id light);

/// A node's light as users are shown it: where it does not state `shadows`, with what that comes to.
Light withShadowsStated(const Scene &scene, const Node &node);

/// One for each light that asks for shadows in vain, because an earlier one casts them.
Problems shadowWarnings(const Scene &scene);

} // namespace glint
