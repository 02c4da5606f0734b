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

Id shadowCaster(const QList<PlacedLight> &lights)
{
    const bool isAsked = std::ranges::any_of(lights, asksForShadows);
    const auto first = std::ranges::find_if(lights, [&](const PlacedLight &placed) {
        return givesLight(placed) && (!isAsked || asksForShadows(placed));
    });
    return first != lights.end() && first->light.shadows.value_or(true) ? first->node : Id::None;
}

bool castsByDefault(const Scene &scene, Id light)
{
    QList<PlacedLight> lights = placeLights(scene);
    for (PlacedLight &placed : lights) {
        if (placed.node == light)
            placed.light.shadows.reset();
    }
    return shadowCaster(lights) == light;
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
    const Id caster = shadowCaster(lights);
    Problems warnings;
    for (const PlacedLight &placed : lights) {
        if (placed.node == caster || !asksForShadows(placed) || !givesLight(placed))
            continue;
        warnings.append(warning({.file = scene.file, .path = scene.node(placed.node)->name + ".shadows"},
                                QString("this light casts no shadows: only one light can, and \"%1\" comes first")
                                    .arg(scene.node(caster)->name)));
    }
    return warnings;
}

} // namespace glint
