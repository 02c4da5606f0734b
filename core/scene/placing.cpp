#include "core/scene/placing.h"

#include <span>

namespace glint {
namespace {

using PlacedVisitor = std::function<void(const Node &, const glm::dmat4 &worldFromNode, bool isFollowing)>;

/// Skips switched-off nodes, and the matrix of any leaf that `isWanted` turns down.
void visitPlaced(const NodeList &nodes, const Scene &scene, const glm::dmat4 &worldFromParent, bool parentFollows,
                 bool (*isWanted)(const Node &), const PlacedVisitor &visit)
{
    for (const Node &node : nodes) {
        if (!node.enabled || (!isWanted(node) && node.children.isEmpty()))
            continue;
        const bool follows = node.follow != Follow::Parent;
        const glm::dmat4 worldFromNode =
            (follows ? scene.worldFromFollowed(node.follow) : worldFromParent) * node.parentFromNode();
        if (isWanted(node))
            visit(node, worldFromNode, follows || parentFollows);
        visitPlaced(node.children, scene, worldFromNode, follows || parentFollows, isWanted, visit);
    }
}

Id materialOf(const Node &node, const Model &model, int piece, int own)
{
    if (const Id given = piece < 0 ? Id::None : node.pieces.value(model.pieces[piece].name).material;
        given != Id::None)
        return given;
    if (node.material != Id::None || own < 0)
        return node.material;
    return node.partMaterials.value(model.materials[own].name, Id::None);
}

void addInstances(PlacedMeshes &meshes, const Node &node, const std::shared_ptr<const Model> &model,
                  const glm::dmat4 &worldFromNode)
{
    const auto variant = std::ranges::find(model->variants, node.variant, &Variant::name);
    for (const auto &[part, modelFromPart, piece] : model->placements) {
        if (piece >= 0 && !isVisible(node, model->pieces[piece]))
            continue;
        const int usual = model->parts[part].material;
        const int own = variant == model->variants.end() ? usual : variant->materials.value(part, usual);
        meshes.instances.append({node.id, model, part, materialOf(node, *model, piece, own),
                                 worldFromNode * modelFromPart, own, piece});
        meshes.bounds.add(meshes.instances.last().bounds());
    }
}

} // namespace

bool isVisible(const Node &node, const Piece &piece)
{
    return node.pieces.value(piece.name).isVisible.value_or(piece.isVisible);
}

PlacedMeshes placeMeshes(const Scene &scene, const ModelSource &modelOf)
{
    PlacedMeshes meshes;
    const auto hasMesh = [](const Node &node) { return !node.mesh.isEmpty(); };
    const Node *previous = nullptr; // neighbours often have the same model, and asking for it takes a lock
    std::shared_ptr<const Model> model;
    meshes.instances.reserve(scene.nodes.size());
    visitPlaced(scene.nodes, scene, glm::dmat4(1), false, hasMesh,
                [&](const Node &node, const glm::dmat4 &worldFromNode, bool isFollowing) {
                    if (!previous || previous->mesh != node.mesh || previous->segments != node.segments)
                        model = modelOf(node);
                    previous = &node;
                    if (!model)
                        return;
                    meshes.isFollowing |= isFollowing;
                    addInstances(meshes, node, model, worldFromNode);
                });
    return meshes;
}

QList<PlacedLight> placeLights(const Scene &scene)
{
    QList<PlacedLight> lights;
    const auto hasLight = [](const Node &node) { return node.light.has_value(); };
    visitPlaced(scene.nodes, scene, glm::dmat4(1), false, hasLight,
                [&](const Node &node, const glm::dmat4 &worldFromNode, bool) {
                    lights.append({node.id, *node.light, worldFromNode[3],
                                   safeNormalize(glm::dmat3(worldFromNode) * node.light->direction)});
                });
    return lights;
}

} // namespace glint
