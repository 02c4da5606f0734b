#pragma once

#include "core/scene/node.h"

namespace glint {

/// Whether all that placeMeshes() reads is the same, as it is after any edit of a light.
bool placeSameMeshes(const NodeList &a, const NodeList &b);

/// The nodes that are new or edited since `before`, as one flat list without their children.
NodeList nodesChangedSince(const NodeList &now, const NodeList &before);

} // namespace glint
