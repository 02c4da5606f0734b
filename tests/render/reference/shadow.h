#pragma once

#include "tests/render/reference/world.h"

#include <array>

namespace glint::reference {

/// The shadows of a world, found with rays and no map. It knows opaque and transparent casters, but no cut-outs.
class Shadow
{
public:
    enum class State { Lit, Hidden, NearAnEdge };

    explicit Shadow(const World &world);

    bool casts(const WorldLight &light) const;
    /// Of a point on a surface that has this normal.
    State at(const WorldLight &light, const glm::dvec3 &position, const glm::dvec3 &normal) const;
    /// The same in a triangle's own plane. Where the light grazes it, the shadow's edge lies just above it.
    State onFacet(const WorldLight &light, const glm::dvec3 &position, const glm::dvec3 &normal) const;

private:
    bool isHidden(const WorldLight &light, const glm::dvec3 &position) const;

    std::vector<const WorldLight *> m_lights;
    std::vector<std::array<glm::dvec3, 3>> m_triangles;
    double m_edgeRadius = 0;
};

} // namespace glint::reference
