#pragma once

#include "core/scene/geometry.h"
#include "core/scene/material.h"

#include <vector>

namespace glint {

/// Laid out as the GPU reads it.
struct Vertex
{
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};               ///< (0, 0) is an image's bottom left corner.
    glm::vec4 tangent{1, 0, 0, 1}; ///< bitangent = w * cross(normal, tangent)
    glm::vec4 color{1};
};

/// Triangles that share a material. Front faces wind counter-clockwise.
struct Part
{
    quint32 firstIndex = 0;
    quint32 indexCount = 0;
    int material = -1; ///< Into Model::materials; -1 for a built-in shape, which has none.
    Box bounds;
};

/// A part may stand in many places.
struct PartPlacement
{
    int part = 0;
    glm::dmat4 modelFromPart{1};
};

/// An immutable asset that scenes only name.
struct Model
{
    std::vector<Vertex> vertices;
    std::vector<glm::vec2> secondUvs; ///< One for each vertex, or none: the first set then serves as the second.
    std::vector<quint32> indices;
    QList<Part> parts;
    QList<PartPlacement> placements;
    QList<Material> materials;
    QList<QByteArray> embeddedImages; ///< Each as an image file's bytes.
    double metresPerUnit = 1;

    /// Counts each part once, however often it is placed.
    qsizetype triangleCount() const { return qsizetype(indices.size() / 3); }
    Box bounds() const;
    /// Makes a part of all the indices that belong to none yet.
    void finishPart(int material);
    /// Works out tangents from the UVs, for the last part.
    void computeTangents(UvSet set);
};

} // namespace glint
