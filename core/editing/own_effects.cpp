#include "core/editing/own_effects.h"

#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/shading/effects.h"

#include <QFileInfo>

namespace glint {
namespace {

bool isBuiltinName(const QString &name)
{
    return std::ranges::contains(builtinEffects(), name, &Choice::name) || isPresetPath(name);
}

OwnEffect ownEffectOf(const Look &look)
{
    return {{look.effect.name, look.effect.text, look.effect.properties}, look.effectDraft};
}

bool hasCodeOfItsOwn(const Look &look)
{
    const auto isCopyOf = [&](const Choice &builtin) {
        return builtinEffect(builtin.name).text == look.effect.text;
    };
    return look.ownDraft() || look.differsFromEffectFile()
           || (look.carriesEffect && std::ranges::none_of(builtinEffects(), isCopyOf));
}

/// Typing and undoing change an effect's text, which gives up the old text on purpose.
bool isStillThere(const Scene &scene, const Material &old)
{
    const Material *now = scene.material(old.id);
    if (now && now->look.effect.name == old.look.effect.name && now->look.carriesEffect == old.look.carriesEffect)
        return true;
    const QString text = old.look.writtenText();
    return std::ranges::any_of(scene.materials,
                               [&](const Material &one) { return one.look.writtenText() == text; })
           || std::ranges::any_of(scene.spareEffects, [&](const OwnEffect &spare) {
                  return spare.draft.value_or(spare.effect.text) == text;
              });
}

} // namespace

QList<OwnEffect> ownEffects(const Scene &scene)
{
    QList<OwnEffect> effects = scene.spareEffects;
    for (const Material &material : scene.materials) {
        const auto isNamesake = [&](const OwnEffect &own) { return own.effect.name == material.look.effect.name; };
        if (material.look.carriesEffect && !isBuiltinName(material.look.effect.name)
            && std::ranges::none_of(effects, isNamesake))
            effects.append(ownEffectOf(material.look));
    }
    std::ranges::stable_sort(effects, {},
                             [](const OwnEffect &own) { return effectLabel(own.effect.name).toLower(); });
    return effects;
}

std::optional<OwnEffect> findOwnEffect(const Scene &scene, const QString &name)
{
    const QList<OwnEffect> effects = ownEffects(scene);
    auto found = std::ranges::find(effects, name, [](const OwnEffect &own) { return own.effect.name; });
    if (const QFileInfo file(name); found == effects.end() && !file.exists()) {
        found = std::ranges::find(effects, file.fileName(),
                                  [](const OwnEffect &own) { return QFileInfo(own.effect.name).fileName(); });
    }
    return found == effects.end() ? std::nullopt : std::optional(*found);
}

QString freeEffectName(const Scene &scene, const QString &label)
{
    QStringList taken;
    for (const Material &material : scene.materials)
        taken.append(effectLabel(material.look.effect.name));
    for (const OwnEffect &spare : scene.spareEffects)
        taken.append(effectLabel(spare.effect.name));
    return uniqueName(safeFileName(label), [&](const QString &name) { return taken.contains(name); })
           + effectProperty().fileEnding;
}

Result<void> chooseEffect(Scene &scene, Id material, const QString &name)
{
    const Scene before = scene;
    if (name == before.material(material)->look.effect.name)
        return {};
    const auto linked = std::ranges::find_if(before.materials, [&](const Material &other) {
        return other.look.linksEffect() && other.look.effect.name == name;
    });
    Look chosen;
    if (linked != before.materials.end()) {
        chosen = linked->look; // with its unsaved edits
    } else if (const std::optional<OwnEffect> own = findOwnEffect(scene, name)) {
        chosen = {.effect = own->effect, .carriesEffect = true, .effectDraft = own->draft};
        removeSpareEffect(scene, own->effect.name);
    } else if (const Result<Effect> loaded = loadEffect(name)) {
        chosen.effect = *loaded;
    } else {
        return std::unexpected(loaded.error());
    }
    scene.editMaterial(material)->look.takeEffectOf(chosen);
    keepOwnEffects(scene, before);
    return {};
}

void keepOwnEffects(Scene &scene, const Scene &before)
{
    for (const Material &old : before.materials) {
        if (!hasCodeOfItsOwn(old.look) || isStillThere(scene, old))
            continue;
        OwnEffect spare = ownEffectOf(old.look);
        const QString label = effectLabel(spare.effect.name);
        const bool standsForAnother = isBuiltinName(spare.effect.name) || QFileInfo::exists(spare.effect.name);
        spare.effect.name = freeEffectName(scene, standsForAnother ? label + " copy" : label);
        scene.spareEffects.append(spare);
    }
}

void removeSpareEffect(Scene &scene, const QString &name)
{
    scene.spareEffects.removeIf([&](const OwnEffect &spare) { return spare.effect.name == name; });
}

} // namespace glint
