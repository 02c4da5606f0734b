#include "core/scene/limits.h"

#include <algorithm>

namespace glint {
namespace {

struct Census
{
    int nodes = 0;
    int lights = 0;
    int depth = 0;

    void count(const NodeList &list, int level, bool isOn)
    {
        for (const Node &node : list) {
            ++nodes;
            lights += isOn && node.enabled && node.light;
            depth = std::max(depth, level);
            count(node.children, level + 1, isOn && node.enabled);
        }
    }
};

} // namespace

Result<void> checkLimits(const Scene &scene)
{
    Census census;
    census.count(scene.nodes, 1, true);
    const Place place{.file = scene.file, .path = "nodes"};
    if (census.lights > maxLights)
        return failure(place,
                       QString("%1 lights are switched on; the limit is %2").arg(census.lights).arg(maxLights));
    if (census.nodes > maxNodes)
        return failure(place, QString("there are more nodes than the limit of %1").arg(maxNodes));
    if (census.depth > maxNodeDepth)
        return failure(place, QString("nodes are nested deeper than the limit of %1").arg(maxNodeDepth));
    return {};
}

} // namespace glint
