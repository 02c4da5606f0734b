#include "core/fitting/usual_values.h"

#include "core/fitting/unknowns.h"
#include "core/scene/placing.h"
#include "core/scene/roles.h"
#include "core/scene/unity_link.h"
#include "core/shading/effect_catalog.h"

#include <algorithm>

namespace glint {
namespace {

/// A Unity file's property has the role of the one that it drives.
Role roleOfSetting(const Look &look, const Setting &setting)
{
    QString name = setting.name;
    if (setting.group == Setting::Group::Unity) {
        const Drives &drives = look.unity->drives;
        const auto driven = std::ranges::find_if(look.effect.properties, [&](const Property &property) {
            return drives.value(property.name).source == setting.name;
        });
        name = driven == look.effect.properties.end() ? QString() : driven->name;
    }
    const Property *property = look.effect.property(name);
    return property ? roleOf(*property) : Role::None;
}

bool isUsual(const Look &look, Role role)
{
    const bool isPhysical = modelOf(look.effect) == LightingModel::Physical;
    if (role == Role::Metallic)
        return !textureFor(look, Role::MetallicMap).isSet();
    if (role == Role::SpecularColor)
        return !isPhysical;
    return QList{Role::BaseColor, Role::Exponent, Role::Shininess, Role::Smoothness, Role::Roughness}.contains(
        role);
}

} // namespace

QList<Setting> fittableInMaterial(const Scene &scene, Id material, GlossWord word)
{
    QList<Setting> settings;
    for (const Setting &setting : materialSettings(scene, material)) {
        if (isFittable(describe(scene, setting).value()))
            settings.append(worded(scene, setting, word));
    }
    return settings;
}

QList<Setting> usualToFit(const Scene &scene, Id material, GlossWord word)
{
    constexpr qsizetype most = 6;
    QList<Setting> usual;
    QList<Setting> own;
    for (const Setting &setting : fittableInMaterial(scene, material, word)) {
        const Look &look = scene.material(material)->look;
        const Role role = roleOfSetting(look, setting);
        const Property property = describe(scene, setting).value();
        if (isUsual(look, role))
            usual.append(setting);
        else if (role == Role::None && property.type != PropertyType::Vector && !property.has("Idle"))
            own.append(setting);
    }
    return usual + own.mid(0, std::max<qsizetype>(most - usual.size(), 0));
}

QList<Setting> settingsToKeepLook(const Scene &scene, const Scene &before, GlossWord word)
{
    QList<Setting> settings;
    for (const Material &material : scene.materials) {
        const Material *old = before.material(material.id);
        if (old
            && (old->look.effect.name != material.look.effect.name
                || runsCode(old->look) != runsCode(material.look)))
            settings += usualToFit(scene, material.id, word);
    }
    for (const PlacedLight &placed : placeLights(scene)) {
        const Node *old = before.node(placed.node);
        if (!old || !old->light || old->light->falloff == placed.light.falloff)
            continue;
        for (const Setting &setting : lightSettings(scene, placed.node)) {
            if (setting.name == "intensity" || setting.name == "radius")
                settings.append(setting);
        }
    }
    return settings;
}

} // namespace glint
