#include "core/scene/model.h"

#include <algorithm>
#include <span>

namespace glint {

Box Model::bounds() const
{
    Box box;
    for (const PartPlacement &placement : placements)
        box.add(parts[placement.part].bounds.transformed(placement.modelFromPart));
    return box;
}

void Model::finishPart(int material)
{
    Part part{.firstIndex = parts.isEmpty() ? 0 : parts.last().firstIndex + parts.last().indexCount,
              .material = material};
    part.indexCount = quint32(indices.size()) - part.firstIndex;
    for (const quint32 index : std::span(indices).subspan(part.firstIndex))
        part.bounds.add(glm::dvec3(vertices[index].position));
    parts.append(part);
}

// After Lengyel, "Computing Tangent Space Basis Vectors for an Arbitrary Mesh": sum the directions of U and V over
// a vertex's triangles, here weighted by area, then make them orthogonal to its normal.
void Model::computeTangents(UvSet set)
{
    const auto corners = std::span(indices).subspan(parts.last().firstIndex);
    if (corners.empty())
        return;
    const auto [first, last] = std::ranges::minmax(corners);
    std::vector<glm::vec3> alongU(last - first + 1, glm::vec3(0));
    std::vector<glm::vec3> alongV = alongU;
    const auto uvOf = [&](quint32 index) { return set == UvSet::First ? vertices[index].uv : secondUvs[index]; };

    for (size_t i = 0; i < corners.size(); i += 3) {
        const Vertex &a = vertices[corners[i]];
        const Vertex &b = vertices[corners[i + 1]];
        const Vertex &c = vertices[corners[i + 2]];
        const glm::dvec3 ab = b.position - a.position;
        const glm::dvec3 ac = c.position - a.position;
        const glm::dvec2 uvAb = uvOf(corners[i + 1]) - uvOf(corners[i]);
        const glm::dvec2 uvAc = uvOf(corners[i + 2]) - uvOf(corners[i]);
        const double weight = glm::sign(uvAb.x * uvAc.y - uvAc.x * uvAb.y) * glm::length(glm::cross(ab, ac));
        const glm::vec3 u = safeNormalize(ab * uvAc.y - ac * uvAb.y) * weight;
        const glm::vec3 v = safeNormalize(ac * uvAb.x - ab * uvAc.x) * weight;
        for (const quint32 index : corners.subspan(i, 3)) {
            alongU[index - first] += u;
            alongV[index - first] += v;
        }
    }
    for (quint32 index = first; index <= last; ++index) {
        const glm::dvec3 normal = vertices[index].normal;
        const glm::dvec3 u = alongU[index - first];
        glm::dvec3 tangent = safeNormalize(u - normal * glm::dot(normal, u));
        if (tangent == glm::dvec3(0))
            tangent = perpendicular(normal);
        const bool isMirrored = glm::dot(glm::cross(normal, tangent), glm::dvec3(alongV[index - first])) < 0;
        vertices[index].tangent = {tangent, isMirrored ? -1 : 1};
    }
}

} // namespace glint
