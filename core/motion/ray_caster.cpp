#include "core/motion/ray_caster.h"

#include "core/motion/moved_bounds.h"
#include "core/shading/effect_traits.h"

namespace glint {
namespace {

/// Where moving all of a material's triangles takes more operations, only those near the ray are moved.
constexpr double mostOperations = 1e6;

using Triangle = std::array<glm::dvec3, 3>;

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

bool passesWithin(const Ray &ray, const Triangle &triangle, double reach)
{
    const double size = std::max(glm::distance(triangle[0], triangle[1]), glm::distance(triangle[0], triangle[2]));
    return glm::length(glm::cross(triangle[0] - ray.origin, ray.direction))
           <= (reach + size) * glm::length(ray.direction);
}

} // namespace

RayCaster::RayCaster(Scene scene, PlacedMeshes meshes, Assets &assets, double time)
    : m_scene(std::move(scene)), m_meshes(std::move(meshes)), m_assets(assets), m_time(time)
{
}

const RayCaster::Shape &RayCaster::shapeOf(Id material)
{
    const auto [entry, isNew] = m_shapes.try_emplace(material);
    Shape &shape = entry->second;
    const Material *named = isNew ? m_scene.material(material) : nullptr;
    if (!named)
        return shape;
    shape.cull = effectTraits(named->look).state.cull;
    shape.mover = VertexMover::of(named->look, m_scene.colorSpace, m_assets);
    if (shape.mover) {
        constexpr int samples = 512;
        QList<Instance> instances = m_meshes.instances;
        instances.removeIf([&](const Instance &instance) { return instance.material != material; });
        shape.reach = 1.5 * estimateMovedBounds(*shape.mover, instances, {&m_time, 1}, samples).reach;
        double corners = 0;
        for (const Instance &instance : std::as_const(instances))
            corners += instance.model->parts[instance.part].indexCount;
        shape.movesAll = corners * shape.mover->cost() <= mostOperations;
    }
    return shape;
}

VertexMover::Moved RayCaster::corner(qsizetype instance, quint32 index, const Shape &shape)
{
    const Instance &placed = m_meshes.instances.at(instance);
    if (!shape.mover) {
        const Vertex &vertex = placed.model->vertices[index];
        return {transformPoint(placed.worldFromPart, vertex.position),
                normalMatrix(placed.worldFromPart) * glm::dvec3(vertex.normal)};
    }
    const auto known = m_moved.constFind({instance, index});
    return known != m_moved.cend() ? *known
                                   : *m_moved.insert({instance, index}, shape.mover->move(placed, index, m_time));
}

void RayCaster::crossInstance(qsizetype instance, const Ray &ray, double &nearest, std::optional<Hit> &hit)
{
    const Instance &placed = m_meshes.instances.at(instance);
    const Shape &shape = shapeOf(placed.material);
    const Box rest = placed.bounds();
    if (!ray.crosses({rest.min - shape.reach, rest.max + shape.reach}))
        return;
    const Part &part = placed.model->parts[placed.part];
    const auto indices = std::span(placed.model->indices).subspan(part.firstIndex, part.indexCount);
    const bool isMirrored = isMirroring(placed.worldFromPart);
    for (size_t i = 0; i < indices.size(); i += 3) {
        Triangle triangle;
        for (size_t k = 0; k < 3; ++k)
            triangle[k] = transformPoint(placed.worldFromPart, placed.model->vertices[indices[i + k]].position);
        if (shape.mover && (shape.movesAll || passesWithin(ray, triangle, shape.reach))) {
            for (size_t k = 0; k < 3; ++k)
                triangle[k] = corner(instance, indices[i + k], shape).position;
        }
        const std::optional<Crossing> crossing = crossTriangle(ray, triangle[0], triangle[1], triangle[2]);
        if (!crossing || !(crossing->distance < nearest))
            continue;
        const bool isFront = crossing->isFront != isMirrored;
        if (shape.cull == (isFront ? Cull::Front : Cull::Back))
            continue;
        glm::dvec3 normal(0);
        for (int k = 0; k < 3; ++k)
            normal += crossing->weights[k] * corner(instance, indices[i + k], shape).normal;
        nearest = crossing->distance;
        hit = Hit{placed.node, placed.material, ray.at(nearest), safeNormalize(isFront ? normal : -normal),
                  placed.model->pieces.value(placed.piece).name};
    }
}

std::optional<Hit> RayCaster::nearestHit(const Ray &ray)
{
    std::optional<Hit> hit;
    double nearest = std::numeric_limits<double>::infinity();
    for (qsizetype i = 0; i < m_meshes.instances.size(); ++i)
        crossInstance(i, ray, nearest, hit);
    return hit;
}

} // namespace glint
