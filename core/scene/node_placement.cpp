#include "core/scene/node_placement.h"

#include "core/scene/geometry.h"

#include <glm/gtc/matrix_transform.hpp>

namespace glint {
namespace {

/// Keeps 29.999999999999996 out of panels and files.
void setIfFinite(glm::dvec3 &field, const glm::dvec3 &value)
{
    if (std::isfinite(value.x + value.y + value.z))
        field = glm::round(value * 1e9) / 1e9 + 0.0;
}

} // namespace

void moveTo(Node &node, const glm::dmat4 &worldFromParent, const glm::dvec3 &position)
{
    setIfFinite(node.position, transformPoint(glm::inverse(worldFromParent), position));
}

void aim(Node &node, const glm::dmat4 &worldFromParent, const glm::dvec3 &direction)
{
    const glm::dmat3 worldFromNode(worldFromParent * node.parentFromNode());
    setIfFinite(node.light->direction, glm::normalize(glm::inverse(worldFromNode) * direction));
}

void turn(Node &node, const glm::dmat4 &worldFromParent, const glm::dvec3 &pivot, const glm::dvec3 &axis,
          double degrees)
{
    // Turned in the parent's space: in the world's, an unevenly scaled parent would need a shear.
    const glm::dmat4 parentFromWorld = glm::inverse(worldFromParent);
    const glm::dmat4 rotation =
        rotationAround(transformPoint(parentFromWorld, pivot), glm::dmat3(parentFromWorld) * axis,
                       isMirroring(worldFromParent) ? -degrees : degrees);
    Node turned{.position = node.position, .rotation = node.rotation};
    turned.setParentFromNode(rotation * turned.parentFromNode());
    setIfFinite(node.position, turned.position);
    setIfFinite(node.rotation, turned.rotation);
}

glm::dmat4 rotationAround(const glm::dvec3 &pivot, const glm::dvec3 &axis, double degrees)
{
    return glm::translate(glm::rotate(glm::translate(glm::dmat4(1), pivot), glm::radians(degrees), axis), -pivot);
}

bool isBareLight(const Node &node)
{
    return node.light && node.mesh.isEmpty() && node.children.isEmpty();
}

} // namespace glint
