#include "ui/viewport/placement.h"

#include "ui/document/document.h"

#include <QSet>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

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

std::optional<PlacedLight> preferredLight(const Scene &scene, const QList<Id> &wanted)
{
    const QList<PlacedLight> lights = placeLights(scene);
    for (const Id id : wanted) {
        if (const auto found = std::ranges::find(lights, id, &PlacedLight::node); found != lights.end())
            return *found;
    }
    return lights.isEmpty() ? std::nullopt : std::optional(lights.first());
}

QList<Instance> instancesUnder(const Scene &scene, const PlacedMeshes &meshes, Id node)
{
    const Node *top = scene.node(node);
    if (!top || (top->mesh.isEmpty() && top->children.isEmpty()))
        return {};
    QSet<Id> ids{node};
    forEachNode(top->children, [&](const Node &child) { ids.insert(child.id); });
    QList<Instance> instances;
    std::ranges::copy_if(meshes.instances, std::back_inserter(instances),
                         [&](const Instance &instance) { return ids.contains(instance.node); });
    return instances;
}

Box boundsOf(const QList<Instance> &instances)
{
    Box bounds;
    for (const Instance &instance : instances)
        bounds.add(instance.bounds());
    return bounds;
}

QList<Instance> instancesOfSelection(const Document &document)
{
    const Selection &selection = document.selection();
    QList<Instance> instances = instancesUnder(document.scene(), document.placedMeshes(), selection.node);
    if (!selection.piece.isEmpty())
        instances.removeIf(
            [&](const Instance &instance) { return !instance.isPiece(selection.node, selection.piece); });
    return instances;
}

} // namespace glint
