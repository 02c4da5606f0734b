#pragma once

#include "core/scene/node_placement.h"
#include "core/scene/placing.h"

namespace glint {

class Document;

/// The first of `wanted` that is a shining light, else the scene's first.
std::optional<PlacedLight> preferredLight(const Scene &scene, const QList<Id> &wanted);
/// The parts that a node and all below it draw.
QList<Instance> instancesUnder(const Scene &scene, const PlacedMeshes &meshes, Id node);
/// The instances of the selected node and all below it, or of the selected piece alone.
QList<Instance> instancesOfSelection(const Document &document);
Box boundsOf(const QList<Instance> &instances);

} // namespace glint
