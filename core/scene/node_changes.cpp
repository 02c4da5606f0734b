#include "core/scene/node_changes.h"

#include <algorithm>

namespace glint {

bool placeSameMeshes(const QList<Node> &a, const QList<Node> &b)
{
    return a.isSharedWith(b) || std::ranges::equal(a, b, [](const Node &x, const Node &y) {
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

} // namespace glint
