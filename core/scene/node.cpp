#include "core/scene/node.h"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtx/euler_angles.hpp>

namespace glint {

glm::dmat4 Node::parentFromNode() const
{
    const glm::dvec3 angles = glm::radians(rotation);
    const glm::dmat4 turned =
        glm::translate(glm::dmat4(1), position) * glm::eulerAngleYXZ(angles.y, angles.x, angles.z);
    return glm::scale(turned, scale);
}

void Node::setParentFromNode(const glm::dmat4 &matrix)
{
    // Keeps 29.999999999999996 out of panels and files.
    const auto tidy = [](const glm::dvec3 &v) { return glm::round(v * 1e9) / 1e9 + 0.0; };

    glm::dmat3 axes(matrix);
    glm::dvec3 lengths(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    position = tidy(matrix[3]);
    if (lengths.x * lengths.y * lengths.z == 0)
        return;

    // A matrix says only whether it mirrors, not along which axis: keep the node's own axes where they agree.
    glm::dvec3 signs = glm::mix(glm::dvec3(1), glm::dvec3(-1), glm::lessThan(scale, glm::dvec3(0)));
    if (glm::determinant(axes) * signs.x * signs.y * signs.z < 0)
        signs.x = -signs.x;
    lengths *= signs;
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] /= lengths[axis];

    glm::dvec3 angles;
    glm::extractEulerAngleYXZ(glm::dmat4(axes), angles.y, angles.x, angles.z);
    rotation = tidy(glm::degrees(angles));
    scale = tidy(lengths);
}

void Node::changeMaterials(const std::function<Id(Id)> &change)
{
    const auto changed = [&](Id id) { return id == Id::None ? id : change(id); };
    material = changed(material);
    for (Id &id : partMaterials)
        id = changed(id);
    for (PieceChange &piece : pieces)
        piece.material = changed(piece.material);
    partMaterials.removeIf([](const auto &part) { return part.value() == Id::None; });
    pieces.removeIf([](const auto &piece) { return piece.value() == PieceChange(); });
}

QList<Id> Node::namedMaterials() const
{
    QList<Id> ids = partMaterials.values() << material;
    for (const PieceChange &piece : pieces)
        ids.append(piece.material);
    ids.removeAll(Id::None);
    return ids;
}

bool Node::operator==(const Node &) const = default;

} // namespace glint
