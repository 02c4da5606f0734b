#include "core/documents/showcase.h"

#include "core/base/text.h"
#include "core/documents/documents.h"
#include "core/editing/edits.h"
#include "core/editing/sky_edits.h"
#include "core/scene/roles.h"
#include "core/scene/skies.h"
#include "core/scene/unity_link.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effects.h"

namespace glint {
namespace {

/// Many of Unity's shaders see no light but the main directional one, and most are white until they get an image.
void makeKeySun(Scene &rig)
{
    rig.nodes.editEach([](Node &node) { node.light->intensity /= 2; });
    Node &key = rig.nodes.first();
    key.light = {
        .type = LightType::Directional, .color = key.light->color, .intensity = 0.8, .direction = -key.position};
}

/// A warm key from the upper left, a cool fill from the right, and a rim from behind.
void addDefaultLights(Scene &scene, const Box &bounds)
{
    const auto light = [](const QString &name, const glm::dvec3 &position, const Color &color, double intensity) {
        return Node{.name = name,
                    .position = position,
                    .light = Light{.color = color, .intensity = intensity, .radius = 10}};
    };
    Scene rig;
    rig.addNode(light("Key", {-2.4, 2.8, 3.4}, {1, 0.97, 0.92, 1}, 1.8));
    rig.addNode(light("Fill", {3.8, 0.4, 2.6}, {0.82, 0.89, 1, 1}, 0.5));
    rig.addNode(light("Rim", {2.2, 2.6, -3.6}, {1, 1, 1, 1}, 1.4));
    const auto isAny = [&](const auto &test) {
        return std::ranges::any_of(std::as_const(scene.materials), test, &Material::look);
    };
    const bool isUnitys = isAny([](const Look &look) { return bool(look.unity); });
    if (isUnitys)
        makeKeySun(rig);
    const qsizetype shown = scene.nodes.size();
    addRigLights(scene, rig, bounds);
    scene.previewLights = scene.nodes.mid(shown, scene.nodes.size() - shown);
    scene.ambient = {0.22, 0.23, 0.25, 1};
    // A metal shows little but what it reflects.
    if (!isAny([](const Look &look) {
            return runsCode(look) ? look.unity->facts->reflectsSky
                                  : propertyFor(look.effect, Role::Metallic) != nullptr;
        }))
        return;
    useStudioSky(scene);
    if (isUnitys)
        scene.sky.intensity = 0.4;
}

/// Degrees to the right and up: a three-quarter view, but never the edge of something flat.
glm::dvec2 viewingAngles(const Box &bounds)
{
    const glm::dvec3 size = bounds.max - bounds.min;
    const glm::bvec3 isFlat = glm::lessThan(size, glm::dvec3(0.05 * bounds.radius()));
    if (isFlat.z)
        return {0, 0};
    if (isFlat.y)
        return {0, 55};
    return {isFlat.x ? 70 : 22, 14};
}

} // namespace

void useStudioSky(Scene &scene)
{
    if (scene.sky.showsImage())
        return;
    useSkyImage(scene, builtinSkies().first().name);
    scene.sky.intensity = 0.7;
    scene.ambient = {0, 0, 0, 1};
    scene.nodes.editEach([&](Node &node) {
        if (node.light && scene.previewLights.contains(node))
            node.light->intensity = roundToDigits(0.7 * node.light->intensity, 2);
    });
    const qsizetype added = scene.previewLights.size();
    scene.previewLights = scene.nodes.mid(scene.nodes.size() - added, added);
}

void standOnGround(Scene &scene)
{
    scene.ground.enabled = true;
    if (!std::exchange(scene.shadows.enabled, true) && scene.shadows.contact == 0)
        scene.shadows.contact = 0.8;
}

void frameAndLight(Scene &scene, Assets &assets)
{
    const Box bounds = placeMeshes(scene, assets.modelSource()).bounds;
    if (bounds.radius() > 0) {
        scene.camera.orbit(viewingAngles(bounds));
        scene.camera.frame(bounds, 1);
        // Fog that is switched on later should begin at the model and not swallow it.
        const double distance = scene.camera.distance();
        scene.fog.start = roundToDigits(distance / 2, 2);
        scene.fog.end = roundToDigits(distance * 2.25, 2);
        scene.fog.density = roundToDigits(0.4 / distance, 2);
    }
    addDefaultLights(scene, bounds);
}

void showMaterial(Scene &scene, Material material)
{
    const QString shape = "builtin:orb";
    scene.addNode({.name = meshLabel(shape), .mesh = shape, .material = scene.addMaterial(std::move(material))});
    scene.camera.position = {0, 0.9, 4};
    addDefaultLights(scene, {glm::dvec3(-1), glm::dvec3(1)});
}

void showSky(Scene &scene, const QString &image)
{
    Look look{.effect = builtinEffect(effectNameFor(LightingModel::Physical))};
    setValueFor(look, Role::Metallic, 1.0);
    setValueFor(look, Role::Smoothness, 1.0);
    scene.addNode({.name = "Sphere",
                   .mesh = "builtin:sphere",
                   .material = scene.addMaterial({.name = "Mirror", .look = look})});
    scene.camera.position = {0, 0.4, 4.5};
    scene.ambient = {0, 0, 0, 1};
    scene.sky = {.enabled = true, .image = image, .intensity = 1, .visible = true};
    scene.display.toneMap = ToneMap::Neutral;
}

Scene starterScene(Assets &)
{
    Look look = defaultLook();
    setValueFor(look, Role::BaseColor, Color(0.68, 0.2, 0.17, 1));
    setValueFor(look, Role::SpecularColor, Color(1));
    setValueFor(look, Role::Exponent, 80.0);
    Scene scene;
    showMaterial(scene, {.name = starterMaterialName, .look = look});
    useStudioSky(scene);
    standOnGround(scene);
    return scene;
}

} // namespace glint
