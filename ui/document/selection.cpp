#include "ui/document/selection.h"

#include "core/editing/edits.h"

#include <ranges>

namespace glint {

Selection repaired(const Scene &scene, Selection selection)
{
    const Node *node = scene.node(selection.node);
    if (!node)
        selection.node = Id::None;
    if (!node || node->mesh.isEmpty())
        selection.piece.clear();
    if (scene.material(selection.material))
        return selection;
    if (node && !node->mesh.isEmpty())
        selection.material = materialsOf(*node).value(0, Id::None);
    else
        selection.material = scene.materials.isEmpty() ? Id::None : scene.materials.first().id;
    return selection;
}

Selection followed(Selection selection, const Scene &before, const Scene &after, Assets &assets)
{
    const Node *old = before.node(selection.node);
    const Node *node = after.node(selection.node);
    if (!old || !node)
        return selection;
    if (old->mesh != node->mesh) {
        selection.piece.clear();
    } else if (old->variant != node->variant) {
        const auto instancesOf = [&](const Node &one) {
            return placeMeshes({.nodes = {one}}, assets.modelSource()).instances;
        };
        const QList<Instance> shown = instancesOf(*old);
        const QList<Instance> toShow = instancesOf(*node);
        for (const auto &[was, now] : std::views::zip(shown, toShow)) {
            if (was.material == selection.material && now.material != was.material)
                return {selection.node, now.material, selection.piece};
        }
    }
    return selection;
}

Selection firstSelection(const Scene &scene)
{
    Selection selection;
    const auto unfinished = std::ranges::find_if(
        scene.materials, [](const Material &one) { return one.look.effectDraft.has_value(); });
    if (unfinished != scene.materials.end())
        selection.material = unfinished->id;
    forEachNode(scene.nodes, [&](const Node &node) {
        if (selection.node == Id::None && node.light)
            selection.node = node.id;
        if (selection.material == Id::None)
            selection.material = materialsOf(node).value(0, Id::None);
    });
    return selection;
}

} // namespace glint
