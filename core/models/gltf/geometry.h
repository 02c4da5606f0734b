#pragma once

#include "core/models/assembly/raw_mesh.h"
#include "core/models/gltf/nodes.h"

namespace glint::gltf {

/// How a node deforms its mesh at rest.
struct Pose
{
    QList<double> morphWeights;
    std::vector<glm::dmat4> joints; ///< From the mesh's space to the model's. A skinned mesh ignores its node.
};

/// `node` may be nothing, for a mesh that stands alone.
Pose poseOf(const Element &node, const Element &mesh, const NodeTree &tree, File &file);

/// Whether a pose moves a primitive by its joints.
bool isSkinned(const Element &primitive, const Pose &pose);

/// The triangles of the primitive `json`, in that pose.
/// `uvSets` are the file's numbers for the first and the second set of UVs.
RawMesh readGeometry(File &file, const Element &json, const Pose &pose, const QList<int> &uvSets, int material);

/// Of the sets that a material wants, and those that the primitive has, the one or two that its mesh keeps.
QList<int> keptUvSets(const Element &primitive, const QList<int> &wanted);

} // namespace glint::gltf
