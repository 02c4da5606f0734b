#include "core/scene/geometry.h"

#include <algorithm>

namespace glint {

std::array<glm::dvec3, 8> Box::corners() const
{
    std::array<glm::dvec3, 8> result{};
    for (size_t i = 0; i < result.size(); ++i)
        result[i] = {i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
    return result;
}

Box Box::transformed(const glm::dmat4 &matrix) const
{
    if (isEmpty())
        return {};
    // Each axis adds its least and its most by itself (Arvo 1990).
    Box result{glm::dvec3(matrix[3]), glm::dvec3(matrix[3])};
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 low = glm::dvec3(matrix[axis]) * min[axis];
        const glm::dvec3 high = glm::dvec3(matrix[axis]) * max[axis];
        result.min += glm::min(low, high);
        result.max += glm::max(low, high);
    }
    return result;
}

void Box::add(const glm::dvec3 &point)
{
    min = glm::min(min, point);
    max = glm::max(max, point);
}

void Box::add(const Box &box)
{
    min = glm::min(min, box.min);
    max = glm::max(max, box.max);
}

bool Ray::crosses(const Box &box) const
{
    double enter = 0;
    double leave = std::numeric_limits<double>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
        const double first = (box.min[axis] - origin[axis]) / direction[axis];
        const double second = (box.max[axis] - origin[axis]) / direction[axis];
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
    }
    return enter <= leave;
}

std::optional<glm::dvec3> Ray::meetPlane(const glm::dvec3 &point, const glm::dvec3 &normal) const
{
    const double approach = glm::dot(direction, normal);
    if (std::abs(approach) < 1e-6)
        return std::nullopt;
    const double distance = glm::dot(point - origin, normal) / approach;
    return distance > 0 ? std::optional(at(distance)) : std::nullopt;
}

glm::dvec3 safeNormalize(const glm::dvec3 &vector)
{
    const double length = glm::length(vector);
    return length > 0 ? vector / length : glm::dvec3(0);
}

glm::dmat3 normalMatrix(const glm::dmat4 &matrix)
{
    const glm::dmat3 axes(matrix);
    const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1]));
    // Scaled to about 1, so that a tiny or huge mesh's normals survive single precision.
    const double size =
        std::max({glm::length(cofactors[0]), glm::length(cofactors[1]), glm::length(cofactors[2])});
    return size > 0 ? cofactors * ((isMirroring(matrix) ? -1 : 1) / size) : cofactors;
}

glm::dvec3 perpendicular(const glm::dvec3 &direction)
{
    return safeNormalize(
        glm::cross(std::abs(direction.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1), direction));
}

} // namespace glint
