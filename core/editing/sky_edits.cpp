#include "core/editing/sky_edits.h"

#include "core/base/text.h"
#include "core/editing/edits.h"
#include "core/sky/prefiltered_sky.h"

namespace glint {
namespace {

Light lightFor(const Sun &sun, const Scene &scene)
{
    const auto rounded = [](const glm::dvec3 &vector) { return glm::round(vector * 1e4) / 1e4; };
    const double brightest = std::max({sun.color.r, sun.color.g, sun.color.b});
    const Color tint(sun.color / brightest, 1);
    return {.type = LightType::Directional,
            .color = {rounded(scene.colorSpace == ColorSpace::Linear ? encodeSrgb(tint) : tint), 1},
            .intensity = roundToDigits(brightest * scene.sky.intensity, 4),
            .direction = rounded(-sun.direction),
            .shadows = true};
}

/// `light` is the node that stood in for an earlier sun, if any did.
Problems standInForSun(Scene &scene, Id light, Assets &assets)
{
    const std::shared_ptr<const PrefilteredSky> sky = assets.lightOf(scene.sky);
    const bool hasRoom = light != Id::None || placeLights(scene).size() < maxLights;
    if (!sky || !sky->sun || !hasRoom) {
        scene.sky.hasSun = true;
        if (light != Id::None)
            removeNode(scene, light);
        if (!sky)
            return {};
        return {warning({.file = scene.file, .path = "sky.sun"},
                        hasRoom ? "this sky has no sun, nor any other small and bright spot"
                                : "the scene has no room for another light")};
    }
    if (light == Id::None) {
        light = scene.addNode({.name = "Sun", .follow = Follow::Sky});
        scene.shadows.enabled = true;
    }
    Node &node = *scene.editNode(light);
    node.rotation = {};
    node.light = lightFor(*sky->sun, scene);
    return {};
}

} // namespace

void useSkyImage(Scene &scene, const QString &image)
{
    if (!scene.sky.showsImage()) {
        scene.sky.intensity = 1;
        if (scene.display.toneMap == ToneMap::None && scene.colorSpace == ColorSpace::Linear)
            scene.display.toneMap = ToneMap::Neutral;
    }
    scene.sky.enabled = true;
    scene.sky.image = image;
}

const Node *sunOf(const Scene &scene)
{
    const Node *sun = nullptr;
    for (const Node &node : scene.nodes) {
        if (node.follow == Follow::Sky && node.light && node.light->type == LightType::Directional)
            sun = &node;
    }
    return scene.sky.hasSun ? nullptr : sun;
}

Problems followSky(Scene &scene, const Scene &before, Assets &assets)
{
    if (scene.sky.hasSun && before.sky.hasSun)
        return {};
    const Node *old = sunOf(before);
    const Id kept = old && scene.node(old->id) ? old->id : Id::None;
    if (scene.sky.hasSun) {
        if (kept != Id::None)
            removeNode(scene, kept);
        return {};
    }
    // A restored snapshot or a rig brings a sun of its own.
    if (const Node *sun = sunOf(scene);
        sun && (!before.node(sun->id) || before.node(sun->id)->light != sun->light))
        return {};
    if (before.sky.hasSun || scene.sky.image != before.sky.image)
        return standInForSun(scene, kept, assets);
    if (old && kept == Id::None)
        scene.sky.hasSun = true;
    if (kept == Id::None || scene.sky.intensity == before.sky.intensity)
        return {};
    if (before.sky.intensity == 0)
        return standInForSun(scene, kept, assets);
    if (std::optional<Light> &light = scene.editNode(kept)->light)
        light->intensity = roundToDigits(light->intensity * scene.sky.intensity / before.sky.intensity, 6);
    return {};
}

} // namespace glint
