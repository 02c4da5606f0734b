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

    /// Null if no light casts shadows.
    const WorldLight *light() const { return m_light; }
    /// Of a point on a surface that has this normal.
    State at(const glm::dvec3 &position, const glm::dvec3 &normal) const;
    /// The same in a triangle's own plane. Where the light grazes it, the shadow's edge lies just above it.
    State onFacet(const glm::dvec3 &position, const glm::dvec3 &normal) const;

private:
    bool isHidden(const glm::dvec3 &position) const;

    const WorldLight *m_light;
    std::vector<std::array<glm::dvec3, 3>> m_triangles;
    double m_edgeRadius = 0;
};

} // namespace glint::reference
