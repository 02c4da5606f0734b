#include "core/editing/own_effects.h"

#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/scene/unity_link.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effects.h"

#include <QFileInfo>

namespace glint {
namespace {

bool isBuiltinName(const QString &name)
{
    return catalogEntry(name) || isPresetPath(name);
}

OwnEffect ownEffectOf(const Look &look)
{
    return {{look.effect.name, look.effect.text, look.effect.properties}, look.effectDraft};
}

bool hasCodeOfItsOwn(const Look &look)
{
    return look.ownDraft() || look.differsFromEffectFile()
           || (look.carriesEffect && !isBuiltinText(look.effect.text));
}

bool hasSameEffectName(const Scene &scene, const Material &old)
{
    const Material *now = scene.material(old.id);
    return now && now->look.effect.name == old.look.effect.name
           && now->look.carriesEffect == old.look.carriesEffect;
}

bool isStillThere(const Scene &scene, const Material &old)
{
    const QString text = old.look.writtenText();
    return std::ranges::any_of(scene.materials,
                               [&](const Material &one) { return one.look.writtenText() == text; })
           || std::ranges::any_of(scene.spareEffects, [&](const OwnEffect &spare) {
                  return spare.draft.value_or(spare.effect.text) == text;
              });
}

QString choiceFor(const QString &ownName)
{
    const QString label = QFileInfo(ownName).completeBaseName();
    return isBuiltinName(label) ? label + " (own)" : label;
}

/// Finds a scene's own effect by its name in the list of effects, or by the path of a missing file of that name.
std::optional<OwnEffect> findOwnEffect(const Scene &scene, const QString &name)
{
    const QFileInfo file(name);
    const bool isPath = kindOfFile(name) == FileKind::Effect;
    for (const OwnEffect &own : isPath &&file.exists() ? QList<OwnEffect>() : ownEffects(scene)) {
        if (effectChoiceOf(own) == (isPath ? choiceFor(name) : name))
            return own;
    }
    return std::nullopt;
}

bool namesEffect(const Variants &variants, const QString &choice)
{
    return std::ranges::contains(variants.list, choice, &MaterialVariant::effect);
}

/// Has variants follow the code that `old` had to its new name. Another material's do so only if the old name is
/// gone, since two materials may carry different code under one name.
void renameEffectInVariants(Scene &scene, const Material &old, const QString &to)
{
    const QString from = effectChoiceOf(old.look);
    const bool isGone = !std::ranges::contains(scene.materials, from,
                                               [](const Material &one) { return effectChoiceOf(one.look); });
    for (const QString &owner : scene.variants.keys()) {
        if (!(isGone || owner == old.name) || !namesEffect(scene.variants.value(owner), from))
            continue;
        for (MaterialVariant &variant : scene.variants[owner].list) {
            if (variant.effect == from)
                variant.effect = to;
        }
    }
}

/// Whether a variant names the code that `old` had, and would no longer find it under that name.
bool isMissedByVariants(const Scene &scene, const Material &old)
{
    const QString choice = effectChoiceOf(old.look);
    const auto hasIt = [&](const Material &one) {
        return effectChoiceOf(one.look) == choice && one.look.writtenText() == old.look.writtenText();
    };
    const auto isIt = [&](const OwnEffect &spare) { return effectChoiceOf(spare) == choice; };
    return namesEffect(scene.variants.value(old.name), choice) && !std::ranges::any_of(scene.materials, hasIt)
           && !std::ranges::any_of(scene.spareEffects, isIt);
}

void keepUnityLookForVariants(Scene &scene, const Material &old)
{
    const Material *now = old.look.unity && scene.variants.contains(old.name) ? scene.material(old.id) : nullptr;
    if (now && !now->look.unity
        && std::ranges::any_of(scene.variants.value(old.name).list, &MaterialVariant::isOfUnity))
        scene.variants[old.name].unityLook = old.look;
}

} // namespace

QList<OwnEffect> ownEffects(const Scene &scene)
{
    QList<OwnEffect> effects = scene.spareEffects;
    for (const Material &material : scene.materials) {
        const auto isNamesake = [&](const OwnEffect &own) {
            return effectChoiceOf(own) == effectChoiceOf(material.look);
        };
        if (material.look.carriesEffect && !isBuiltinName(material.look.effect.name)
            && std::ranges::none_of(effects, isNamesake))
            effects.append(ownEffectOf(material.look));
    }
    std::ranges::stable_sort(effects, {},
                             [](const OwnEffect &own) { return effectLabel(own.effect.name).toLower(); });
    return effects;
}

QString effectChoiceOf(const Look &look)
{
    return look.carriesEffect && !isBuiltinName(look.effect.name) ? choiceFor(look.effect.name) : look.effect.name;
}

QString effectChoiceOf(const OwnEffect &own)
{
    return choiceFor(own.effect.name);
}

Choice ownCodeChoice()
{
    return {"code", "The shader's own code"};
}

QString freeEffectName(const Scene &scene, const QString &label)
{
    QStringList taken;
    for (const Material &material : scene.materials)
        taken.append(effectLabel(material.look.effect.name));
    for (const OwnEffect &spare : scene.spareEffects)
        taken.append(effectLabel(spare.effect.name));
    return uniqueName(safeFileName(label), [&](const QString &name) { return taken.contains(name); }) + ".geffect";
}

Result<void> chooseEffect(Scene &scene, Id material, const QString &name)
{
    const Scene before = scene;
    const Look &now = before.material(material)->look;
    const bool wantsCode = name == ownCodeChoice().name && now.unity && now.unity->code;
    if (now.unity)
        preferEffect(scene.editMaterial(material)->look, !wantsCode);
    if (wantsCode || name == effectChoiceOf(now) || (name == now.effect.name && !QFileInfo::exists(name)))
        return {};
    Look chosen;
    if (const std::optional<OwnEffect> own = findOwnEffect(scene, name)) {
        chosen = {.effect = own->effect, .carriesEffect = true, .effectDraft = own->draft};
        removeSpareEffect(scene, own->effect.name);
    } else if (const Result<Effect> loaded = loadEffect(name)) {
        chosen.effect = *loaded;
    } else {
        return std::unexpected(loaded.error());
    }
    scene.editMaterial(material)->look.takeEffectOf(chosen);
    shareEffectEdits(scene, before);
    keepOwnEffects(scene, before);
    return {};
}

void keepOwnEffects(Scene &scene, const Scene &before, TextChange change)
{
    for (const Material &old : before.materials) {
        keepUnityLookForVariants(scene, old);
        if (!hasCodeOfItsOwn(old.look) || (change == TextChange::Meant && hasSameEffectName(scene, old)))
            continue;
        if (const Material *now = scene.material(old.id); now && now->look.writtenText() == old.look.writtenText())
            renameEffectInVariants(scene, old, effectChoiceOf(now->look)); // it was saved as a file
        if (isStillThere(scene, old) && !isMissedByVariants(scene, old))
            continue;
        OwnEffect spare = ownEffectOf(old.look);
        const QString label = effectLabel(spare.effect.name);
        const bool standsForAnother = isBuiltinName(spare.effect.name) || QFileInfo::exists(spare.effect.name);
        spare.effect.name = freeEffectName(scene, standsForAnother ? label + " copy" : label);
        scene.spareEffects.append(spare);
        renameEffectInVariants(scene, old, effectChoiceOf(spare));
    }
}

void shareEffectEdits(Scene &scene, const Scene &before)
{
    const QList<Material> materials = scene.materials;
    for (const Material &edited : materials) {
        if (!edited.look.differsFromEffectFile())
            continue;
        const auto linksIt = [&](const Material *one) {
            return one && one->look.linksEffect() && one->look.effect.name == edited.look.effect.name;
        };
        for (const Material &other : materials) {
            if (linksIt(&other) && !other.look.differsFromEffectFile() && !linksIt(before.material(other.id)))
                scene.editMaterial(other.id)->look.takeEffectOf(edited.look);
        }
    }
}

void removeSpareEffect(Scene &scene, const QString &name)
{
    scene.spareEffects.removeIf([&](const OwnEffect &spare) { return spare.effect.name == name; });
}

} // namespace glint
