#include "core/editing/mesh_fitting.h"

#include "core/base/text.h"

namespace glint {
namespace {

Box meshBounds(const Node &node, Assets &assets)
{
    const auto model = assets.model(node.mesh, node.segments);
    return model ? (*model)->bounds() : Box();
}

double longestSide(const Box &box)
{
    const glm::dvec3 size = box.max - box.min;
    return box.isEmpty() ? 0 : std::max({size.x, size.y, size.z});
}

glm::dvec3 withoutRoundingNoise(const glm::dvec3 &vector, double size)
{
    glm::dvec3 result;
    for (int axis = 0; axis < 3; ++axis)
        result[axis] = std::abs(vector[axis]) < size * 1e-6 ? 0 : roundToDigits(vector[axis], 9);
    return result;
}

} // namespace

void fitInto(Node &node, const Node &old, Assets &assets)
{
    const Box before = meshBounds(old, assets);
    const Box after = meshBounds(node, assets);
    if (longestSide(before) == 0 || longestSide(after) == 0)
        return;
    node.scale = withoutRoundingNoise(old.scale * (longestSide(before) / longestSide(after)), 0);
    node.position = old.position;
    node.position = withoutRoundingNoise(node.position + transformPoint(old.parentFromNode(), before.center())
                                             - transformPoint(node.parentFromNode(), after.center()),
                                         longestSide(before) * glm::length(old.scale));
    if (glm::determinant(node.parentFromNode()) == 0)
        return;
    const glm::dmat4 newFromOld = glm::inverse(node.parentFromNode()) * old.parentFromNode();
    node.children.editEach([&](Node &child) {
        if (child.follow == Follow::Parent)
            child.setParentFromNode(newFromOld * child.parentFromNode());
    });
}

void placeBeside(Node &node, const Box &others)
{
    const double size = roundToDigits(std::min(longestSide(others), others.radius() * 1.2) / 2, 1);
    if (size == 0)
        return;
    node.scale = glm::dvec3(size);
    node.position =
        withoutRoundingNoise({others.max.x + 1.25 * size, others.min.y + size, others.center().z}, size);
}

} // namespace glint
