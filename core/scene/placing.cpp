#include "core/scene/placing.h"

#include <span>

namespace glint {
namespace {

using PlacedVisitor = std::function<void(const Node &, const glm::dmat4 &worldFromNode, bool followsCamera)>;

/// Skips switched-off nodes, and the matrix of any leaf that `isWanted` turns down.
void visitPlaced(const QList<Node> &nodes, const Camera &camera, const glm::dmat4 &worldFromParent,
                 bool parentFollows, bool (*isWanted)(const Node &), const PlacedVisitor &visit)
{
    for (const Node &node : nodes) {
        if (!node.enabled || (!isWanted(node) && node.children.isEmpty()))
            continue;
        const bool follows = node.follow == Follow::Camera;
        const glm::dmat4 worldFromNode =
            (follows ? camera.worldFromView() : worldFromParent) * node.parentFromNode();
        if (isWanted(node))
            visit(node, worldFromNode, follows || parentFollows);
        visitPlaced(node.children, camera, worldFromNode, follows || parentFollows, isWanted, visit);
    }
}

Id materialOf(const Node &node, const Model &model, const Part &part)
{
    if (node.material != Id::None || part.material < 0)
        return node.material;
    return node.partMaterials.value(model.materials[part.material].name, Id::None);
}

struct Crossing
{
    double distance;
    glm::dvec3 weights;
    bool isFront;
};

// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection".
std::optional<Crossing> crossTriangle(const Ray &ray, const glm::dvec3 &a, const glm::dvec3 &b,
                                      const glm::dvec3 &c)
{
    const glm::dvec3 p = glm::cross(ray.direction, c - a);
    const double determinant = glm::dot(b - a, p);
    if (determinant == 0)
        return std::nullopt;
    constexpr double slack = 1e-9; // so that a ray cannot slip between two triangles
    const double u = glm::dot(ray.origin - a, p) / determinant;
    if (u < -slack || u > 1 + slack)
        return std::nullopt;
    const glm::dvec3 q = glm::cross(ray.origin - a, b - a);
    const double v = glm::dot(ray.direction, q) / determinant;
    const double distance = glm::dot(c - a, q) / determinant;
    if (v < -slack || u + v > 1 + slack || distance <= 0)
        return std::nullopt;
    return Crossing{distance, {1 - u - v, u, v}, determinant > 0};
}

} // namespace

PlacedMeshes placeMeshes(const Scene &scene, const ModelSource &modelOf)
{
    PlacedMeshes meshes;
    const auto hasMesh = [](const Node &node) { return !node.mesh.isEmpty(); };
    visitPlaced(scene.nodes, scene.camera, glm::dmat4(1), false, hasMesh,
                [&](const Node &node, const glm::dmat4 &worldFromNode, bool followsCamera) {
                    const std::shared_ptr<const Model> model = modelOf(node);
                    if (!model)
                        return;
                    meshes.followsCamera |= followsCamera;
                    for (const PartPlacement &placement : model->placements) {
                        meshes.instances.append({node.id, model, placement.part,
                                                 materialOf(node, *model, model->parts[placement.part]),
                                                 worldFromNode * placement.modelFromPart});
                        meshes.bounds.add(meshes.instances.last().bounds());
                    }
                });
    return meshes;
}

QList<PlacedLight> placeLights(const Scene &scene)
{
    QList<PlacedLight> lights;
    const auto hasLight = [](const Node &node) { return node.light.has_value(); };
    visitPlaced(scene.nodes, scene.camera, glm::dmat4(1), false, hasLight,
                [&](const Node &node, const glm::dmat4 &worldFromNode, bool) {
                    lights.append({node.id, *node.light, worldFromNode[3],
                                   safeNormalize(glm::dmat3(worldFromNode) * node.light->direction)});
                });
    return lights;
}

std::optional<Hit> castRay(const Scene &scene, const PlacedMeshes &meshes, const Ray &ray)
{
    std::optional<Hit> hit;
    double nearest = std::numeric_limits<double>::infinity();
    for (const Instance &instance : meshes.instances) {
        if (!ray.crosses(instance.bounds()))
            continue;
        const Material *material = scene.material(instance.material);
        const bool hasBacks = material && material->look.twoSided;
        // The direction keeps the matrix's scale, so that distances along it are the world's.
        const glm::dmat4 partFromWorld = glm::inverse(instance.worldFromPart);
        const Ray local{transformPoint(partFromWorld, ray.origin), glm::dmat3(partFromWorld) * ray.direction};
        const Part &part = instance.model->parts[instance.part];
        const auto indices = std::span(instance.model->indices).subspan(part.firstIndex, part.indexCount);
        for (size_t i = 0; i < indices.size(); i += 3) {
            const Vertex &a = instance.model->vertices[indices[i]];
            const Vertex &b = instance.model->vertices[indices[i + 1]];
            const Vertex &c = instance.model->vertices[indices[i + 2]];
            const std::optional<Crossing> crossing = crossTriangle(local, a.position, b.position, c.position);
            if (!crossing || !(crossing->distance < nearest) || !(crossing->isFront || hasBacks))
                continue;
            nearest = crossing->distance;
            const glm::dvec3 normal = glm::dmat3(a.normal, b.normal, c.normal) * crossing->weights;
            hit = Hit{instance.node, instance.material, ray.at(nearest),
                      safeNormalize(normalMatrix(instance.worldFromPart) * normal)
                          * (crossing->isFront ? 1.0 : -1.0)};
        }
    }
    return hit;
}

} // namespace glint
