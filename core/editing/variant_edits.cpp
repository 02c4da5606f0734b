#include "core/editing/variant_edits.h"

#include "core/base/text.h"
#include "core/base/udim.h"
#include "core/editing/edits.h"
#include "core/editing/keys.h"
#include "core/editing/own_effects.h"
#include "core/editing/references.h"
#include "core/scene/fields.h"
#include "core/unity/drives.h"
#include "core/unity/link_json.h"

#include <algorithm>

namespace glint {
namespace {

Variants variantsOf(const Scene &scene, Id material)
{
    const Material *found = scene.material(material);
    return found ? scene.variants.value(found->name) : Variants();
}

MaterialVariant &variantNamed(Variants &variants, const QString &name)
{
    return *std::ranges::find(variants.list, name, &MaterialVariant::name);
}

void store(MaterialVariant &variant, const Look &look)
{
    variant.effect = showsCode(look) ? ownCodeChoice().name : effectChoiceOf(look);
    for (const Field<Look> &field : fieldsOf<Look>()) {
        if (field.get(look) != field.property.defaultValue)
            variant.switches.insert(field.property.name, field.get(look));
    }
    variant.values = look.values;
    variant.unityValues = look.unity ? std::optional(look.unity->values) : std::nullopt;
}

void load(Look &look, const MaterialVariant &variant)
{
    for (const Field<Look> &field : fieldsOf<Look>())
        field.set(look, variant.switches.value(field.property.name, field.property.defaultValue));
    look.values = variant.values;
    if (!look.unity || !variant.unityValues)
        return;
    QMap<QString, Value> own = *variant.unityValues;
    own.removeIf([&](const auto &value) { // the shader may have changed since
        const Property *property = look.unity->property(value.key());
        return !property || property->defaultValue.index() != value.value().index();
    });
    unity::setOwnValues(look, own);
}

/// Gives the material its Unity shader back, or puts that aside, as the variant needs.
Result<void> suitUnityLink(Scene &scene, Id id, const MaterialVariant &variant)
{
    const Material before = *scene.material(id);
    std::optional<Look> &aside = scene.variants[before.name].unityLook;
    if (variant.isOfUnity() == bool(before.look.unity))
        return {};
    if (variant.isOfUnity() && !(aside && aside->unity))
        return failure({.path = before.name + ".variant"},
                       QString("\"%1\" needs a Unity shader that the material no longer has").arg(variant.name));
    const Look next =
        std::exchange(aside, variant.isOfUnity() ? std::nullopt : std::optional(before.look)).value_or(Look());
    unlinkMaterial(scene, id);
    Material &material = *scene.editMaterial(id);
    material.look.unity = variant.isOfUnity() ? next.unity : SharedUnityLink();
    unity::linkToOrigin(material);
    return {};
}

/// Passes the values of each sweep of the material's variants through `edit`.
void editVariantSweeps(Scene &scene, Id material, const std::function<void(QStringList &)> &edit)
{
    const Scene before = scene;
    editSweeps(scene, [&](Sweep &sweep) {
        if (matchKey(before, sweep.key).contains({Setting::Group::Material, material, "variant"}))
            edit(sweep.values);
    });
}

} // namespace

QStringList variantNames(const Scene &scene, Id material)
{
    QStringList names;
    for (const MaterialVariant &variant : variantsOf(scene, material).list)
        names.append(variant.name);
    return names;
}

QString currentVariant(const Scene &scene, Id material)
{
    return variantsOf(scene, material).current;
}

QString addVariant(Scene &scene, Id material)
{
    listMaterial(scene, material); // or it might have another name when the scene is next opened
    const Material &owner = *scene.material(material);
    Variants &variants = scene.variants[owner.name];
    if (variants.list.isEmpty())
        variants = {{{"Original"}}, "Original"};
    store(variantNamed(variants, variants.current), owner.look);
    const QStringList names = variantNames(scene, material);
    int number = int(names.size()) + 1;
    while (names.contains(QString("Variant %1").arg(number)))
        ++number;
    variants.current = variants.list.emplaceBack(QString("Variant %1").arg(number)).name;

    // A sweep that showed them all goes on doing so.
    for (Sweep &sweep : scene.comparison.sweeps) {
        if (sweep.values == names && sweep.key.section('.', -1) == "variant") {
            sweep.values.append(variants.current);
            scene.comparison.chosen = -1;
        }
    }
    return variants.current;
}

Result<void> chooseVariant(Scene &scene, Id material, const QString &name)
{
    if (name == currentVariant(scene, material))
        return {};
    Scene edited = scene;
    const Material before = *scene.material(material);
    const auto entry = [&](const QString &wanted) -> MaterialVariant & {
        return variantNamed(edited.variants[before.name], wanted);
    };
    store(entry(currentVariant(scene, material)), before.look);
    MaterialVariant chosen = entry(name);
    if (Result<void> done = suitUnityLink(edited, material, chosen); !done)
        return done;
    if (Result<void> done = chooseEffect(edited, material, chosen.effect); !done)
        return done;
    load(edited.editMaterial(material)->look, chosen);
    entry(name) = {.name = name, .extras = std::move(chosen.extras)};
    edited.variants[before.name].current = name;
    scene = std::move(edited);
    return {};
}

void renameVariant(Scene &scene, Id material, const QString &name, const QString &wanted)
{
    const QStringList names = variantNames(scene, material);
    if (!names.contains(name) || wanted.trimmed().isEmpty())
        return;
    const QString renamed =
        uniqueName(wanted.trimmed(), [&](const QString &other) { return other != name && names.contains(other); });
    editVariantSweeps(scene, material, [&](QStringList &values) { std::ranges::replace(values, name, renamed); });
    Variants &variants = scene.variants[scene.material(material)->name];
    variantNamed(variants, name).name = renamed;
    if (variants.current == name)
        variants.current = renamed;
}

Result<void> removeVariant(Scene &scene, Id material, const QString &name)
{
    QStringList others = variantNames(scene, material);
    if (!others.removeOne(name))
        return {};
    if (name == currentVariant(scene, material) && !others.isEmpty()) {
        if (Result<void> left = chooseVariant(scene, material, others.first()); !left)
            return left;
    }
    const QList<Sweep> sweeps = scene.comparison.sweeps;
    editVariantSweeps(scene, material, [&](QStringList &values) {
        if (values.removeAll(name) > 0 && values.isEmpty())
            values = others;
    });
    if (sweeps != scene.comparison.sweeps)
        scene.comparison.chosen = -1;
    const Scene before = scene;
    const QString owner = scene.material(material)->name;
    scene.variants[owner].list.removeIf([&](const MaterialVariant &variant) { return variant.name == name; });
    if (others.size() < 2)
        scene.variants.remove(owner);
    followKeys(scene, before);
    return {};
}

void editVariantValues(Scene &scene, const std::function<void(QMap<QString, Value> &)> &edit)
{
    for (Variants &variants : scene.variants) {
        for (MaterialVariant &variant : variants.list) {
            edit(variant.values);
            if (variant.unityValues)
                edit(*variant.unityValues);
        }
    }
}

QStringList effectsOfVariants(const Scene &scene)
{
    QStringList effects;
    for (const Variants &variants : scene.variants)
        std::ranges::transform(variants.list, std::back_inserter(effects), &MaterialVariant::effect);
    return effects;
}

QStringList filesOfVariants(const Scene &scene)
{
    QStringList files = effectsOfVariants(scene);
    files.removeIf([](const QString &effect) { return kindOfFile(effect) != FileKind::Effect; });
    for (const Variants &variants : scene.variants) {
        for (const MaterialVariant &variant : variants.list) {
            for (const Value &value :
                 variant.values.values() + variant.unityValues.value_or(QMap<QString, Value>()).values()) {
                if (const auto *texture = std::get_if<Texture>(&value))
                    files += filesOfImage(texture->image.file) + filesOfImage(texture->opacity.file);
            }
        }
    }
    return files;
}

} // namespace glint
