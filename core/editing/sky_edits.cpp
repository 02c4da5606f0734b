#include "core/editing/sky_edits.h"

#include "core/base/text.h"
#include "core/editing/edits.h"
#include "core/scene/shadow_caster.h"
#include "core/sky/prefiltered_sky.h"

namespace glint {
namespace {

std::optional<Sun> sunTakenFrom(Sky sky, Assets &assets)
{
    sky.enabled = true;
    const std::shared_ptr<const PrefilteredSky> image = assets.lightOf(sky);
    return image ? image->sun : std::nullopt;
}

/// Under a sky with no sun it only holds the place, and what the user made of the intensity.
Light lightFor(const std::optional<Sun> &sun, const Scene &scene)
{
    Light light{.type = LightType::Directional, .intensity = scene.sky.intensity, .shadows = true};
    if (!sun)
        return light;
    const auto rounded = [](const glm::dvec3 &vector) { return glm::round(vector * 1e4) / 1e4; };
    const double brightest = std::max({sun->color.r, sun->color.g, sun->color.b});
    const Color tint(sun->color / brightest, 1);
    light.color = {rounded(scene.colorSpace == ColorSpace::Linear ? encodeSrgb(tint) : tint), 1};
    light.intensity = roundToDigits(brightest * scene.sky.intensity, 4);
    light.direction = rounded(-sun->direction);
    return light;
}

Problem sunWarning(const Scene &scene, const QString &cause)
{
    return warning({.file = scene.file, .path = "sky.sun"}, cause);
}

Problems takeSunOut(Scene &scene, Assets &assets)
{
    const std::optional<Sun> sun = sunTakenFrom(scene.sky, assets);
    if (!sun || placeLights(scene).size() >= maxLights) {
        scene.sky.hasSun = true;
        return {sunWarning(scene, sun ? "the scene has no room for another light"
                                      : "this sky has no sun, nor any other small and bright spot")};
    }
    for (const Id caster : scene.shadows.enabled ? shadowCasters(placeLights(scene)) : QList<Id>())
        scene.editNode(caster)->light.value().shadows = true;
    scene.addNode(
        {.name = "Sun", .enabled = scene.sky.enabled, .follow = Follow::Sky, .light = lightFor(sun, scene)});
    scene.shadows.enabled = true;
    return {};
}

/// Fits the light to another image. It stays as much brighter or dimmer than the image's sun as it was made.
Problems refitSun(Scene &scene, Id id, const Scene &before, Assets &assets)
{
    const std::optional<Sun> sun = sunTakenFrom(scene.sky, assets);
    const double natural = lightFor(sunTakenFrom(before.sky, assets), before).intensity;
    const Light fitted = lightFor(sun, scene);
    Node &node = *scene.editNode(id);
    Light &light = node.light.value();
    light.intensity = roundToDigits(fitted.intensity * (natural > 0 ? light.intensity / natural : 1), 4);
    light.color = fitted.color;
    light.direction = fitted.direction;
    node.rotation = {};
    node.enabled = sun && scene.sky.enabled;
    if (sun)
        return {};
    return {sunWarning(scene, QString("this sky has no sun, so %1 is switched off under it").arg(node.name))};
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
    if (scene.sky.hasSun)
        return nullptr;
    QList<const Node *> followers;
    const Node *named = nullptr;
    forEachNode(scene.nodes, [&](const Node &node) {
        if (node.follow != Follow::Sky || !node.light || node.light->type != LightType::Directional)
            return;
        followers.append(&node);
        named = node.name.startsWith("Sun") ? &node : named;
    });
    return followers.size() == 1 ? followers[0] : named;
}

Problems followSky(Scene &scene, const Scene &before, Assets &assets)
{
    if (scene.sky.hasSun && before.sky.hasSun)
        return {};
    const Node *old = sunOf(before);
    const Node *now = old ? scene.node(old->id) : nullptr;
    const Id kept = now && now->follow == Follow::Sky && now->light ? now->id : Id::None;
    if (scene.sky.hasSun) {
        if (kept != Id::None)
            removeNode(scene, kept);
        return {};
    }
    // A restored snapshot or a rig brings a sun of its own.
    if (const Node *sun = sunOf(scene);
        sun && (!before.node(sun->id) || before.node(sun->id)->light != sun->light))
        return {};
    const bool hasOtherImage = scene.sky.image != before.sky.image;
    if (before.sky.hasSun || (hasOtherImage && kept == Id::None))
        return takeSunOut(scene, assets);
    if (kept == Id::None) {
        scene.sky.hasSun = old != nullptr;
        return {};
    }
    if (hasOtherImage || (before.sky.intensity == 0 && scene.sky.intensity != 0))
        return refitSun(scene, kept, before, assets);
    if (scene.sky.enabled != before.sky.enabled)
        scene.editNode(kept)->enabled = scene.sky.enabled && sunTakenFrom(scene.sky, assets);
    if (scene.sky.intensity != before.sky.intensity) {
        double &intensity = scene.editNode(kept)->light.value().intensity;
        intensity = roundToDigits(intensity * scene.sky.intensity / before.sky.intensity, 6);
    }
    return {};
}

Result<Problems> applyOverridesWithSky(Scene &scene, const QList<Override> &overrides, Assets &assets)
{
    QList<Override> ofSky;
    QList<Override> others;
    for (const Override &change : overrides)
        (change.key.startsWith("sky.") || change.key == "rig" ? ofSky : others).append(change);
    return attempt([&] {
        Scene edited = scene;
        require(applyOverrides(edited, ofSky, assets.modelSource()));
        Problems warnings = followSky(edited, scene, assets);
        require(applyOverrides(edited, others, assets.modelSource()));
        scene = std::move(edited);
        return warnings;
    });
}

} // namespace glint
