#pragma once

#include "core/scene/texture.h"

#include <glm/glm.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace glint {

/// Triangles as files hold them: each corner names its own position, UV and normal.
struct RawMesh
{
    static constexpr uint32_t none = ~uint32_t(0);
    static constexpr uint32_t flat = 0;

    struct Corner
    {
        uint32_t position = 0;
        uint32_t uv = none;
        uint32_t normal = none;
    };

    struct Face
    {
        int material = 0;
        uint32_t smoothing =
            1;          ///< Normals that have to be made are shared only within a group, and never if flat.
        int object = 0; ///< Faces of different objects make different parts.
    };

    std::vector<glm::vec3> positions;
    std::vector<glm::vec4> colors; ///< One for each position, or none.
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec2> secondUvs; ///< None, or one for each of `uvs`, which every corner must then name.
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents; ///< One for each normal, or none.
    std::vector<Corner> corners;     ///< Three for each face.
    std::vector<Face> faces;
    UvSet tangentUvSet = UvSet::First; ///< What the tangents follow, where they have to be made.

    /// Adds n - 2 triangles that cover a polygon of n corners, concave or not.
    void addPolygon(std::span<const Corner> polygon, Face face);

    /// For each position, the first one that is equal to it.
    std::vector<uint32_t> weldedPositions() const;
    /// Whether it is closed and faces outwards, so that no back face can be seen from outside.
    bool isSolid(std::span<const uint32_t> welded) const;
    /// Gives every corner a unit normal: its own if that is usable, else one that is smooth except across creases.
    void completeNormals(std::span<const uint32_t> welded);
};

} // namespace glint
