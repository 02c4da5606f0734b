#pragma once

#include "core/motion/vertex_mover.h"

#include <map>

namespace glint {

struct Hit
{
    Id node = Id::None;
    Id material = Id::None;
    glm::dvec3 position{0};
    glm::dvec3 normal{0}; ///< The smooth normal, on the side that the ray came from.
    QString piece;        ///< Empty for a model that lists none.
};

/// Finds what a ray meets in a scene as it is drawn at one time: vertices are moved, and culled faces let the ray
/// pass. It remembers the vertices that it has moved, so a drag should keep one.
class RayCaster
{
public:
    RayCaster(Scene scene, PlacedMeshes meshes, Assets &assets, double time);

    std::optional<Hit> nearestHit(const Ray &ray);

private:
    struct Shape
    {
        Cull cull = Cull::Back;
        std::unique_ptr<VertexMover> mover;
        double reach = 0; ///< No vertex is expected to move farther.
        bool movesAll = false;
    };

    const Shape &shapeOf(Id material);
    VertexMover::Moved corner(qsizetype instance, quint32 index, const Shape &shape);
    void crossInstance(qsizetype instance, const Ray &ray, double &nearest, std::optional<Hit> &hit);

    Scene m_scene;
    PlacedMeshes m_meshes;
    Assets &m_assets;
    double m_time;
    std::map<Id, Shape> m_shapes;
    QHash<std::pair<qsizetype, quint32>, VertexMover::Moved> m_moved; ///< By instance and vertex.
};

} // namespace glint
