#include "core/scene/shadow_caster.h"

namespace glint {
namespace {

bool givesLight(const PlacedLight &placed)
{
    const Light &light = placed.light;
    return light.intensity > 0 && std::max({light.color.r, light.color.g, light.color.b}) > 0;
}

bool asksForShadows(const PlacedLight &placed)
{
    return placed.light.shadows.value_or(false);
}

} // namespace

QList<Id> shadowCasters(const QList<PlacedLight> &lights)
{
    if (std::ranges::none_of(lights, asksForShadows)) {
        const auto first = std::ranges::find_if(lights, givesLight);
        return first != lights.end() && !first->light.shadows ? QList{first->node} : QList<Id>();
    }
    QList<Id> casters;
    for (const PlacedLight &placed : lights) {
        if (givesLight(placed) && asksForShadows(placed) && casters.size() < maxShadowCasters)
            casters.append(placed.node);
    }
    return casters;
}

bool castsByDefault(const Scene &scene, Id light)
{
    QList<PlacedLight> lights = placeLights(scene);
    for (PlacedLight &placed : lights) {
        if (placed.node == light)
            placed.light.shadows.reset();
    }
    return shadowCasters(lights).contains(light);
}

Light withShadowsStated(const Scene &scene, const Node &node)
{
    Light light = node.light.value();
    if (!light.shadows)
        light.shadows = castsByDefault(scene, node.id);
    return light;
}

Problems shadowWarnings(const Scene &scene)
{
    if (!scene.shadows.enabled)
        return {};
    const QList<PlacedLight> lights = placeLights(scene);
    const QList<Id> casters = shadowCasters(lights);
    Problems warnings;
    for (const PlacedLight &placed : lights) {
        if (casters.contains(placed.node) || !asksForShadows(placed) || !givesLight(placed))
            continue;
        warnings.append(
            warning({.file = scene.file, .path = scene.node(placed.node)->name + ".shadows"},
                    QString("this light casts no shadows: at most %1 lights can, and as many come before it")
                        .arg(maxShadowCasters)));
    }
    return warnings;
}

} // namespace glint
