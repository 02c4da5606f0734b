#include "core/editing/settings.h"
#include "core/scene/fields.h"
#include "core/scene/needs.h"
#include "core/scene/roles.h"
#include "core/scene/unity_link.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/library.h"

namespace glint {
namespace {

using Group = Setting::Group;

template<class Owner>
QList<Setting> fieldSettings(const Owner &owner, Group group, Id id, const QString &prefix = {})
{
    QList<Setting> settings;
    for (const Field<Owner> &field : fieldsOf<Owner>()) {
        if (field.matters(owner))
            settings.append({group, id, prefix + field.property.name});
    }
    return settings;
}

bool isShown(const Look &look, const Property &property)
{
    const Role role = roleOf(property);
    if (role == Role::Cutoff)
        return look.alphaMode == AlphaMode::Cutout;
    if (role == Role::NormalStrength)
        return textureFor(look, Role::NormalMap).isSet();
    return areNeedsMet(look, property) && !property.has("HideInInspector");
}

/// What was set for the preview alone, what a user's effect has added, and features.
bool showsBesideUnityRows(const Look &look, const Property &property)
{
    const bool isUsers =
        !catalogEntry(look.effect.name)
        && !std::ranges::contains(shaderLibrary().surfaceProperties, property.name, &Property::name);
    const bool isInGroup = property.isFeature() || featureOf(look.effect, property);
    return !look.unity->drives.contains(property.name)
           && (isUsers || isInGroup || look.value(property) != property.defaultValue);
}

} // namespace

QList<Setting> materialSettings(const Scene &scene, Id material)
{
    const Material *found = scene.material(material);
    if (!found)
        return {};
    QList<Setting> settings{{Group::Material, material, "effect"}};
    const UnityLink *link = found->look.unity.get();
    for (const Property &property : link ? link->properties : QList<Property>()) {
        if (!property.has("HideInInspector"))
            settings.append({Group::Unity, material, property.name});
    }
    if (link && link->runs())
        return settings;
    for (const Property *property : groupedByFeature(found->look.effect)) {
        if (link && !showsBesideUnityRows(found->look, *property))
            continue;
        if (isShown(found->look, *property))
            settings.append({Group::Property, material, property->name});
    }
    return settings + fieldSettings(found->look, Group::Material, material);
}

QList<Setting> nodeSettings(const Scene &scene, Id node)
{
    const Node *found = scene.node(node);
    if (!found)
        return {};
    QList<Setting> settings = fieldSettings(*found, Group::Node, node);
    if (!found->mesh.isEmpty()) {
        settings.insert(1, {Group::Node, node, "mesh"});
        settings.insert(2, {Group::Node, node, "material"});
        if (!found->variants.isEmpty())
            settings.insert(3, {Group::Node, node, "variant"});
    }
    return settings;
}

QList<Setting> lightSettings(const Scene &scene, Id node)
{
    const Node *found = scene.node(node);
    return found && found->light ? fieldSettings(*found->light, Group::Light, node) : QList<Setting>();
}

QList<Setting> sceneSettings(const Scene &scene)
{
    QList<Setting> settings = fieldSettings(scene, Group::Scene, Id::None);
    forEachPart(scene, [&](const char *key, const auto &part) {
        settings += fieldSettings(part, Group::Scene, Id::None, QString(key) + '.');
    });
    return settings;
}

} // namespace glint
