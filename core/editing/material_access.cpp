#include "core/editing/access.h"
#include "core/editing/edits.h"
#include "core/editing/own_effects.h"
#include "core/editing/shared_tiling.h"
#include "core/editing/texture_parts.h"
#include "core/editing/variant_edits.h"
#include "core/shading/effects.h"
#include "core/unity/drives.h"
#include "core/unity/importer.h"

namespace glint {
namespace {

std::optional<Access> accessMaterialVariant(const Scene &scene, Id material)
{
    Property property{.name = "variant", .label = "Variant", .type = PropertyType::Choice};
    for (const QString &name : variantNames(scene, material))
        property.choices.append({name, name});
    if (property.choices.isEmpty())
        return std::nullopt;
    property.defaultValue = property.choices.first().name;
    return Access{property, currentVariant(scene, material), [material](Scene &edited, const Value &value) {
                      return chooseVariant(edited, material, std::get<QString>(value));
                  }};
}

std::optional<Access> accessTiling(const Material &material, const TilingSetting &tiling)
{
    QStringList maps;
    for (const Property *map : mapsSharingTiling(material.look))
        maps.append(map->name);
    if (maps.isEmpty())
        return std::nullopt;
    const TexturePart part = texturePart(*material.look.effect.property(maps.first()), {}, tiling.part).value();
    Property property = part.property;
    property.name = tiling.name;
    property.label = tiling.label;
    property.tooltip = tiling.tooltip;
    return Access{property, part.get(material.look.texture(maps.first())),
                  [maps, part, id = material.id](Scene &scene, const Value &value) {
                      Look &look = scene.editMaterial(id)->look;
                      for (const QString &map : maps) {
                          Texture texture = look.texture(map);
                          part.set(texture, value);
                          look.values.insert(map, texture);
                      }
                      return Result<void>();
                  }};
}

} // namespace

std::optional<Access> accessMaterial(const Scene &scene, const Material &material, const QString &name)
{
    const Id id = material.id;
    if (const auto tiling = std::ranges::find(tilingSettings(), name, &TilingSetting::name);
        tiling != tilingSettings().end())
        return accessTiling(material, *tiling);
    if (name == "variant")
        return accessMaterialVariant(scene, id);
    if (name != "effect") {
        std::optional<Access> field = accessField(
            material.look, name, [=](Scene &edited) -> Look & { return edited.editMaterial(id)->look; });
        if (field) {
            field->set = [id, set = field->set, was = field->value](Scene &edited, const Value &value) {
                if (value != was) // a Unity shader's code has no use for it
                    preferEffect(edited.editMaterial(id)->look);
                return set(edited, value);
            };
        }
        return field;
    }
    Property property = effectProperty();
    for (const OwnEffect &own : ownEffects(scene))
        property.choices.append({effectChoiceOf(own), effectChoiceOf(own)});
    const UnityLink *link = material.look.unity.get();
    if (link && link->code) {
        property.choices.prepend(ownCodeChoice());
        property.defaultValue = ownCodeChoice().name;
    }
    return Access{
        property, showsCode(material.look) ? ownCodeChoice().name : effectChoiceOf(material.look),
        [=](Scene &edited, const Value &value) { return chooseEffect(edited, id, std::get<QString>(value)); }};
}

std::optional<Access> accessProperty(const Material &material, const QString &name)
{
    const Property *property = material.look.effect.property(name);
    if (!property)
        return std::nullopt;
    return Access{
        *property, material.look.value(*property), [name, id = material.id](Scene &scene, const Value &value) {
            if (Look &look = scene.editMaterial(id)->look; look.unity)
                unity::setDrivenValue(
                    look, name, unity::asImported(*look.unity, look.unity->drives.value(name).source, value));
            else
                look.values.insert(name, value);
            return Result<void>();
        }};
}

std::optional<Access> accessUnity(const Material &material, const QString &name)
{
    const Property *property = material.look.unity ? material.look.unity->property(name) : nullptr;
    if (!property)
        return std::nullopt;
    return Access{unity::described(material.look, *property), material.look.unity->values[name],
                  [name, id = material.id](Scene &scene, const Value &value) {
                      Look &look = scene.editMaterial(id)->look;
                      unity::setOwnValues(look, {{name, unity::asImported(*look.unity, name, value)}});
                      return Result<void>();
                  }};
}

} // namespace glint
