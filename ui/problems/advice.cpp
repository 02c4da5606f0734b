#include "ui/problems/advice.h"

#include "core/scene/roles.h"
#include "core/scene/shadow_caster.h"
#include "core/scene/unity_link.h"
#include "ui/document/document.h"
#include "ui/workbench/workbench.h"

#include <QAction>

namespace glint {
namespace {

/// A map is multiplied by its colour, so under a dark one it seems not to have arrived.
void offerToShowMaps(Workbench &workbench, const Material &material, const Look &before)
{
    constexpr double darkest = 0.25;
    static const QMap<Role, Role> tints{{Role::BaseMap, Role::BaseColor},
                                        {Role::SpecularMap, Role::SpecularColor},
                                        {Role::EmissionMap, Role::EmissionColor}};
    const Look &look = material.look;
    for (const auto &[map, tintRole] : tints.asKeyValueRange()) {
        const Property *tint = propertyFor(look.effect, tintRole);
        if (!tint || !textureFor(look, map).isSet() || textureFor(before, map).isSet())
            continue;
        const Color color = std::get<Color>(look.value(*tint));
        // A colour that came with the map, as in a preset, is meant.
        if (look.value(*tint) != before.value(*tint) || std::max({color.r, color.g, color.b}) >= darkest)
            continue;
        const Setting setting{Setting::Group::Property, material.id, tint->name};
        workbench.offer(QObject::tr("The map is multiplied by %1, which is too dark to show it.").arg(tint->label),
                        QObject::tr("Make It White"), [&workbench, setting, color] {
                            workbench.document().set(setting, Color(1, 1, 1, color.a));
                        });
    }
}

/// The shadows pass to another light unasked when one is dragged up the tree, or when the first goes dark.
void remarkOnShadows(Workbench &workbench, const Scene &scene, const Scene &before)
{
    if (!scene.shadows.enabled || scene.nodes == before.nodes)
        return;
    const QList<PlacedLight> lights = placeLights(scene);
    const QList<PlacedLight> earlier = placeLights(before);
    const Id caster = shadowCasters(lights).value(0);
    const auto former = std::ranges::find(lights, shadowCasters(earlier).value(0), &PlacedLight::node);
    if (caster == Id::None || lights.size() != earlier.size() || former == lights.end() || former->node == caster)
        return;
    if (std::ranges::any_of(lights + earlier,
                            [](const PlacedLight &placed) { return placed.light.shadows == true; }))
        return; // the user has chosen
    workbench.offer(
        QObject::tr("%1 now casts the shadows, because it is the first in the scene tree that gives light.")
            .arg(scene.node(caster)->name),
        QObject::tr("Keep Them with %1").arg(scene.node(former->node)->name), [&workbench, id = former->node] {
            workbench.document().set({Setting::Group::Light, id, "shadows"}, true);
        });
}

bool waitsForSun(const Scene &scene)
{
    const auto needsSun = [](const Material &material) {
        return runsCode(material.look) && material.look.unity->facts->isLit
               && !material.look.unity->facts->hasOtherLights;
    };
    return std::ranges::any_of(scene.materials, needsSun)
           && std::ranges::none_of(placeLights(scene), [](const PlacedLight &placed) {
                  return placed.light.type == LightType::Directional;
              });
}

void offerSun(Workbench &workbench)
{
    workbench.offer(QObject::tr("This Unity shader is lit only by a directional light, and the scene has none."),
                    QObject::tr("Add a Sun"),
                    [&workbench] { workbench.findChild<QAction *>("addDirectionalLight")->trigger(); });
    workbench.limitOffer([&workbench] { return waitsForSun(workbench.document().scene()); });
}

} // namespace

void installAdvice(Workbench &workbench)
{
    QObject::connect(&workbench.document(), &Document::edited, &workbench, [&workbench](const Scene &before) {
        const Scene &scene = workbench.document().scene();
        for (qsizetype i = 0; i < std::min(scene.materials.size(), before.materials.size()); ++i) {
            const Material &material = scene.materials[i];
            const Material &earlier = before.materials[i];
            if (material.id == earlier.id && material.look.values != earlier.look.values)
                offerToShowMaps(workbench, material, earlier.look);
        }
        remarkOnShadows(workbench, scene, before);
        if (waitsForSun(scene) && !waitsForSun(before))
            offerSun(workbench);
    });
}

} // namespace glint
