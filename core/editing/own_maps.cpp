#include "core/editing/own_maps.h"

#include "core/scene/needs.h"
#include "core/scene/roles.h"
#include "core/scene/shapes.h"

namespace glint {
namespace {

/// Each map with the values that go with it.
const QList<QList<Role>> &meshMaps()
{
    using enum Role;
    static const QList<QList<Role>> maps{{BaseMap, Cutoff},
                                         {NormalMap, NormalStrength},
                                         {OcclusionMap, OcclusionChannel, OcclusionStrength},
                                         {EmissionMap, EmissionColor},
                                         {HeightMap, HeightDepth}};
    return maps;
}

bool shows(const Look &look, Role map)
{
    return textureFor(look, map).isSet() && areNeedsMet(look, *propertyFor(look.effect, map));
}

/// Once a scene stores an edited material itself, only its name and its place on a node tell where it came from.
std::optional<Look> lookInModel(const Scene &scene, const Material &material, Assets &assets)
{
    if (material.home == Home::Model && material.original)
        return *material.original;
    for (const Node &node : scene.nodes) {
        if (material.home != Home::Scene || node.partMaterials.value(material.name) != material.id
            || !assets.isReady(node.mesh))
            continue;
        const std::shared_ptr<const Model> model = assets.modelSource()(node);
        for (const Material &own : model ? model->materials : QList<Material>()) {
            if (own.name == material.name)
                return own.look;
        }
    }
    return std::nullopt;
}

} // namespace

bool hasOwnMaps(const Look &look)
{
    return std::ranges::any_of(meshMaps(), [&](const QList<Role> &roles) { return shows(look, roles.first()); });
}

void keepOwnMaps(Look &preset, const Look &old)
{
    for (const QList<Role> &roles : meshMaps()) {
        for (const Role role : shows(old, roles.first()) ? roles : QList<Role>()) {
            // An effect that lacks the role keeps the value for the next one.
            if (const Property *property = propertyFor(old.effect, role))
                setValueFor(preset, role, old.value(*property));
            switchOnFor(preset, role);
        }
    }
    if (numberFor(old, Role::VertexColors) > 0)
        setValueFor(preset, Role::VertexColors, 1.0);
    if (preset.alphaMode == AlphaMode::Opaque && shows(old, Role::BaseMap))
        preset.alphaMode = old.alphaMode;
    preset.twoSided |= old.twoSided;
}

Value resetValue(const Scene &scene, const Setting &setting, Assets &assets)
{
    const bool isOfLook = setting.group == Setting::Group::Property || setting.group == Setting::Group::Material;
    const Material *material = isOfLook ? scene.material(setting.owner) : nullptr;
    if (const std::optional<Look> filed = material ? lookInModel(scene, *material, assets) : std::nullopt) {
        const Scene asFiled{.materials = {{.id = material->id, .look = *filed}}};
        if (describe(asFiled, setting))
            return read(asFiled, setting);
    }
    if (const Node *node = setting.group == Setting::Group::Node ? scene.node(setting.owner) : nullptr;
        node && !node->mesh.isEmpty() && !isBuiltinMesh(node->mesh) && assets.isReady(node->mesh)) {
        if (setting.name == "mesh")
            return node->mesh;
        if (const std::shared_ptr<const Model> model = assets.modelSource()(*node);
            model && setting.name == "scale")
            return glm::dvec3(model->metresPerUnit);
    }
    return describe(scene, setting).value().defaultValue;
}

} // namespace glint
