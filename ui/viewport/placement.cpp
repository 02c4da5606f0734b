#include "ui/viewport/placement.h"

#include "ui/document/document.h"

#include <QSet>

#include <algorithm>

namespace glint {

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
