#include "core/scene/node_changes.h"

namespace glint {

bool placeSameMeshes(const NodeList &a, const NodeList &b)
{
    return a.isLike(b, [](const Node &x, const Node &y) {
        if (x.mesh.isEmpty() && y.mesh.isEmpty() && x.children.isEmpty() && y.children.isEmpty())
            return true;
        const auto placing = [](const Node &node) {
            return std::tie(node.id, node.enabled, node.position, node.rotation, node.scale, node.follow,
                            node.mesh, node.segments, node.material, node.partMaterials, node.pieces,
                            node.variant);
        };
        return placing(x) == placing(y) && placeSameMeshes(x.children, y.children);
    });
}

NodeList nodesChangedSince(const NodeList &now, const NodeList &before)
{
    NodeList changed;
    for (const NodeList::Change &change : now.changesSince(before)) {
        if (!change.after)
            continue;
        Node alone = *change.after;
        alone.children.clear();
        changed.append(std::move(alone));
        for (const Node &below :
             nodesChangedSince(change.after->children, change.before ? change.before->children : NodeList()))
            changed.append(below);
    }
    return changed;
}

} // namespace glint
