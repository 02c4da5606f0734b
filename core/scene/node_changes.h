#pragma once

#include "core/scene/node.h"

namespace glint {

/// Whether all that placeMeshes() reads is the same, as it is after any edit of a light.
bool placeSameMeshes(const QList<Node> &a, const QList<Node> &b);

} // namespace glint
