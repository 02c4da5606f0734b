#include "core/editing/settings.h"

#include "core/editing/access.h"
#include "core/editing/edits.h"
#include "core/editing/entities.h"
#include "core/editing/own_effects.h"
#include "core/editing/presets.h"
#include "core/editing/roughness.h"
#include "core/editing/texture_parts.h"
#include "core/scene/fields.h"
#include "core/scene/limits.h"
#include "core/scene/shadow_caster.h"
#include "core/scene/shapes.h"
#include "core/shading/effects.h"
#include "core/unity/drives.h"
#include "core/unity/importer.h"

#include <QFileInfo>

namespace glint {
namespace {

using Group = Setting::Group;

Access accessSkyImage(const Sky &sky)
{
    const Property &property = fieldOf<Sky>("image")->property;
    return {property, sky.image, [&property](Scene &scene, const Value &value) -> Result<void> {
                const auto &image = std::get<QString>(value);
                if (namesFile(property, image) && image != scene.sky.image && !QFileInfo(image).isFile())
                    return failure({image}, "there is no such file");
                scene.sky.enabled |= image != scene.sky.image && image != Sky().image;
                scene.sky.image = image;
                return {};
            }};
}

/// applyOverrides() knows the meshes that a preset is to suit. Here it keeps the size that it was made at.
Access accessPreset(const Setting &setting)
{
    const Property property = presetProperty(setting);
    return {property, property.defaultValue, [setting](Scene &scene, const Value &value) {
                return applyPresetNamed(scene, setting, std::get<QString>(value), {});
            }};
}

std::optional<Access> accessScene(const Scene &scene, const QString &name)
{
    if (name == "sky.image")
        return accessSkyImage(scene.sky);
    std::optional<Access> found = accessField(scene, name, [](Scene &edited) -> Scene & { return edited; });
    forEachPart(scene, [&]<class Part>(const char *key, const Part &part) {
        if (name.section('.', 0, 0) != key)
            return;
        found = accessField(part, name.section('.', 1), [](Scene &edited) -> Part & {
            Part *same = nullptr;
            forEachPart(edited, [&]<class Other>(const char *, Other &other) {
                if constexpr (std::is_same_v<Other, Part>)
                    same = &other;
            });
            return *same;
        });
    });
    return found;
}

Access accessMesh(const Node &node)
{
    const Property property{.name = "mesh",
                            .label = "Mesh",
                            .type = PropertyType::Choice,
                            .defaultValue = QString("builtin:sphere"),
                            .tooltip = "A built-in shape, or a model file.",
                            .choices = builtinShapes(),
                            .fileKind = FileKind::Model};
    return {property, node.mesh, [id = node.id](Scene &scene, const Value &value) -> Result<void> {
                const auto &mesh = std::get<QString>(value);
                if (!isBuiltinMesh(mesh) && !QFileInfo(mesh).isFile())
                    return failure({mesh}, "there is no such file");
                if (mesh != scene.node(id)->mesh)
                    setMesh(*scene.editNode(id), mesh);
                return {};
            }};
}

Result<Id> materialNamed(Scene &scene, const QString &name)
{
    if (name.isEmpty())
        return Id::None;
    if (const Material *material = scene.material(name))
        return material->id;
    Problems warnings;
    return linkMaterialFile(scene, name, warnings);
}

Access accessNodeMaterial(const Scene &scene, const Node &node)
{
    Property property{.name = "material",
                      .label = "Material",
                      .type = PropertyType::Choice,
                      .defaultValue = QString(),
                      .tooltip = "What the whole mesh is drawn with.",
                      .choices = {{"", isBuiltinMesh(node.mesh) ? "Default" : "The model's own"}},
                      .fileKind = FileKind::Material};
    for (const Material &material : scene.materials)
        property.choices.append({material.name, material.name});
    const Material *current = scene.material(node.material);
    return {property, current ? current->name : QString(), [id = node.id](Scene &edited, const Value &value) {
                return materialNamed(edited, std::get<QString>(value)).transform([&](Id material) {
                    if (material != Id::None && edited.material(material)->home == Home::Model)
                        unlinkMaterial(edited, material);
                    edited.editNode(id)->material = material;
                });
            }};
}

std::optional<Access> accessVariant(const Node &node)
{
    if (node.variants.isEmpty())
        return std::nullopt;
    Property property{.name = "variant",
                      .label = "Variant",
                      .type = PropertyType::Choice,
                      .defaultValue = QString(),
                      .tooltip = "One of the sets of materials that the model's file offers.",
                      .choices = {{"", "Default"}}};
    for (const QString &name : node.variants)
        property.choices.append({name, name});
    return Access{property, node.variant, [id = node.id](Scene &scene, const Value &value) {
                      scene.editNode(id)->variant = std::get<QString>(value);
                      return Result<void>();
                  }};
}

std::optional<Access> accessLight(const Scene &scene, const Node &node, const QString &name)
{
    const Light &light = node.light.value();
    std::optional<Access> found =
        accessField(light, name, [id = node.id](Scene &edited) -> Light & { return *edited.editNode(id)->light; });
    if (found && name == "shadows") {
        const bool byDefault = castsByDefault(scene, node.id);
        found->property.defaultValue = byDefault;
        found->value = light.shadows.value_or(byDefault);
    }
    return found;
}

std::optional<Access> accessWhole(const Scene &scene, const Setting &setting)
{
    const Id id = setting.owner;
    if (isPresetSetting(setting) && (setting.group == Group::Scene || scene.material(id)))
        return accessPreset(setting);
    if (setting.group == Group::Scene)
        return accessScene(scene, setting.name);
    if (setting.group == Group::Unity)
        return scene.material(id) ? accessUnity(*scene.material(id), setting.name) : std::nullopt;
    if (setting.group == Group::Material || setting.group == Group::Property) {
        const Material *material = scene.material(id);
        if (!material)
            return std::nullopt;
        return setting.group == Group::Material ? accessMaterial(scene, *material, setting.name)
                                                : accessProperty(*material, setting.name);
    }
    const Node *node = scene.node(id);
    if (!node || (setting.group == Group::Light && !node->light))
        return std::nullopt;
    if (setting.group == Group::Light)
        return accessLight(scene, *node, setting.name);
    if (setting.name == "mesh")
        return accessMesh(*node);
    if (setting.name == "material")
        return accessNodeMaterial(scene, *node);
    if (setting.name == "variant")
        return accessVariant(*node);
    return accessField(*node, setting.name, [=](Scene &edited) -> Node & { return *edited.editNode(id); });
}

/// `property` describes the part by itself, and `put` sets the part in a whole value.
template<class Whole, class Put>
Access narrowed(const Access &whole, Property property, const Value &value, const Put &put)
{
    property.name.prepend(whole.property.name + '.');
    property.label.prepend(whole.property.label + ' ');
    if (property.tooltip.isEmpty())
        property.tooltip = whole.property.tooltip;
    return {property, value, [=](Scene &scene, const Value &part) {
                Whole changed = std::get<Whole>(whole.value);
                put(changed, part);
                return whole.set(scene, changed);
            }};
}

template<class Vector>
std::optional<Access> narrowVector(const Access &whole, const QString &part)
{
    const QString letters = QString(whole.property.type == PropertyType::Color ? "rgba" : "xyzw");
    const int index = part.size() == 1 ? int(letters.first(Vector::length()).indexOf(part)) : -1;
    if (index < 0)
        return std::nullopt;
    const Property property{.name = part,
                            .label = part.toUpper(),
                            .defaultValue = std::get<Vector>(whole.property.defaultValue)[index]};
    return narrowed<Vector>(whole, property, std::get<Vector>(whole.value)[index],
                            [=](Vector &vector, const Value &value) { vector[index] = std::get<double>(value); });
}

std::optional<Access> narrowTexture(const Access &whole, const QString &name)
{
    const auto &texture = std::get<Texture>(whole.value);
    return texturePart(whole.property, texture, name).transform([&](TexturePart part) {
        if (QString &label = part.property.label; label[1].isLower()) // "Albedo wrap", but "Albedo UV set"
            label = label.toLower();
        return narrowed<Texture>(whole, part.property, part.get(texture), part.set);
    });
}

std::optional<Access> narrowToRoughness(const Access &smoothness)
{
    return asRoughness(smoothness.property).transform([&](const Property &property) {
        const auto reversed = [own = smoothness.property](const Value &value) {
            return reversedGloss(own, std::get<double>(value));
        };
        return Access{property, reversed(smoothness.value),
                      [=](Scene &scene, const Value &value) { return smoothness.set(scene, reversed(value)); }};
    });
}

std::optional<Access> access(const Scene &scene, const Setting &setting)
{
    std::optional<Access> found = accessWhole(scene, setting);
    for (const QString &part : setting.part.split('.', Qt::SkipEmptyParts)) {
        found = found.and_then([&](const Access &whole) -> std::optional<Access> {
            if (std::holds_alternative<Texture>(whole.value))
                return narrowTexture(whole, part);
            if (std::holds_alternative<glm::dvec3>(whole.value))
                return narrowVector<glm::dvec3>(whole, part);
            if (std::holds_alternative<glm::dvec4>(whole.value))
                return narrowVector<glm::dvec4>(whole, part);
            return part == roughnessPart ? narrowToRoughness(whole) : std::nullopt;
        });
    }
    return found;
}

/// A scene may list one .gmaterial under several names.
void shareLook(Scene &scene, Id edited)
{
    const Material source = *scene.material(edited);
    for (Material &material : scene.materials) {
        if (source.isInOwnFile() && material.file == source.file && material.id != edited)
            material.setSharedLook(source.sharedLook());
    }
}

} // namespace

std::optional<Property> describe(const Scene &scene, const Setting &setting)
{
    return access(scene, setting).transform([](const Access &found) { return found.property; });
}

Value read(const Scene &scene, const Setting &setting)
{
    return access(scene, setting).value().value;
}

Result<void> write(Scene &scene, const Setting &setting, const Value &value, Reach reach)
{
    const auto refusal = [&](const QString &cause) { return failure({.path = keyOf(scene, setting)}, cause); };
    const std::optional<Access> found = access(scene, setting);
    if (!found)
        return refusal("there is no such setting");
    if (value.index() != found->property.defaultValue.index())
        return refusal("expected a value of type " + typeName(found->property.type));
    if (const auto checked = validated(found->property, value); !checked && value != found->value)
        return refusal(checked.error());

    Scene edited = scene;
    if (Result<void> done = found->set(edited, value); !done)
        return done;
    if (reach == Reach::AllUsers && (setting.group == Group::Node || setting.group == Group::Light))
        shareEdit(edited, scene, setting.owner);
    else if (reach == Reach::AllUsers && setting.group != Group::Scene)
        shareLook(edited, setting.owner);
    if (setting.group == Group::Node && (setting.name == "mesh" || setting.name == "material"))
        dropUnusedMaterials(edited);
    if (setting.group == Group::Node && setting.name == "enabled") {
        if (const Result<void> fits = checkLimits(edited); !fits)
            return refusal(fits.error().cause);
    }
    scene = std::move(edited);
    return {};
}

} // namespace glint
