#pragma once

#include "core/scene/model.h"
#include "core/scene/scene.h"

namespace glint {

/// One placed part of a model.
struct Instance
{
    Id node = Id::None;
    std::shared_ptr<const Model> model;
    int part = 0;
    Id material = Id::None; ///< None where the model's own applies, or the default.
    glm::dmat4 worldFromPart{1};
    int ownMaterial = -1; ///< Into the model's materials, in the node's variant.
    int piece = -1;

    bool isPiece(Id owner, const QString &name) const
    {
        return node == owner && piece >= 0 && model->pieces[piece].name == name;
    }
    Box bounds() const { return model->parts[part].bounds.transformed(worldFromPart); }
};

struct PlacedLight
{
    Id node = Id::None;
    Light light;
    glm::dvec3 position{0};
    glm::dvec3 direction{0, 0, -1}; ///< A unit vector, the way the light travels.
};

/// Gives a node's model, or null if it cannot be had.
using ModelSource = std::function<std::shared_ptr<const Model>(const Node &)>;

/// The meshes of a scene's enabled nodes, in world space.
struct PlacedMeshes
{
    QList<Instance> instances;
    Box bounds;
    bool isFollowing = false; ///< Some instance moves with the camera or the sky.
};

bool isVisible(const Node &node, const Piece &piece);

PlacedMeshes placeMeshes(const Scene &scene, const ModelSource &modelOf);

/// The enabled lights, in world space and in the order of the node list.
QList<PlacedLight> placeLights(const Scene &scene);

} // namespace glint
