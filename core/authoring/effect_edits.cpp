#include "core/authoring/effect_edits.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/editing/own_effects.h"
#include "core/scene/unity_link.h"
#include "core/shading/effects.h"

namespace glint::authoring {
namespace {

void editSharers(Scene &scene, Id material, const std::function<void(Look &)> &edit)
{
    const Look own = scene.material(material)->look;
    for (Material &other : scene.materials) {
        if (other.id == material
            || (!isBuiltIn(own) && other.look.effect == own.effect
                && other.look.carriesEffect == own.carriesEffect))
            edit(other.look);
    }
}

} // namespace

bool isBuiltIn(const Look &look)
{
    return std::ranges::contains(builtinEffects(), look.effect.name, &Choice::name)
           || isPresetPath(look.effect.name);
}

Result<void> checkDraft(const Look &look)
{
    const std::optional<QString> &draft = look.effectDraft;
    return draft ? parseEffect(look.effect.name, *draft).transform([](const Effect &) {}) : Result<void>();
}

void dropDraft(Scene &scene, const QString &text)
{
    for (Material &material : scene.materials) {
        if (material.look.effectDraft == text)
            material.look.effectDraft.reset();
    }
}

void writeText(Scene &scene, Id material, const QString &text, const Result<Effect> &checked)
{
    if (text == scene.material(material)->look.writtenText())
        return;
    if (isBuiltIn(scene.material(material)->look))
        copyEffect(scene, material);
    editSharers(scene, material, [&](Look &look) {
        if (checked)
            look.effect = {look.effect.name, checked->text, checked->properties, look.effect.link};
        look.effectDraft = checked ? std::nullopt : std::optional(text);
    });
}

void followRenamedProperty(Scene &scene, Id material, const QString &old, const QString &name)
{
    Material &renamed = *scene.editMaterial(material);
    const auto move = [&](QMap<QString, Value> &values) {
        values.remove(name);
        if (values.contains(old))
            values.insert(name, values.take(old));
    };
    move(renamed.look.values);
    for (Variants &variants : scene.variants) {
        for (MaterialVariant &variant : variants.list) {
            if (variant.effect == effectChoiceOf(renamed.look))
                move(variant.values);
        }
    }
    const auto follow = [&](Comparison &comparison) {
        for (Sweep &sweep : comparison.sweeps) {
            for (const QString &owner : {renamed.name + '.', QString()}) {
                if ((sweep.key + '.').startsWith(owner + old + '.'))
                    sweep.key.replace(owner.size(), old.size(), name);
            }
        }
    };
    follow(scene.comparison);
    for (Decision &decision : scene.decisions)
        follow(decision.comparison);
}

void carryEffect(Look &look, const Effect &effect)
{
    look.takeEffectOf({.effect = effect, .carriesEffect = true});
    preferEffect(look);
}

void copyEffect(Scene &scene, Id material)
{
    const QString name = freeEffectName(scene, effectLabel(scene.material(material)->look.effect.name) + " copy");
    Look &look = scene.editMaterial(material)->look;
    look.effect.name = name;
    look.carriesEffect = true;
    preferEffect(look);
}

Effect templateEffect(const QString &name)
{
    return parseEffect(name, presetText("shaders/template.geffect")).value();
}

Result<void> openEffectFile(Scene &scene, Id material, const QString &file)
{
    return readVersion(file).transform([&](const FileVersion &version) {
        Look &look = scene.editMaterial(material)->look;
        preferEffect(look);
        if (const Result<Effect> effect = parseEffect(file, version.text)) {
            look.takeEffectOf({.effect = {file, effect->text, effect->properties, {version}}});
        } else {
            const Effect last{file, look.effect.text, look.effect.properties};
            look.takeEffectOf({.effect = last, .carriesEffect = true, .effectDraft = version.text});
        }
    });
}

void followSavedEffect(Scene &scene, Id material, const QString &file, const FileVersion &version)
{
    Look saved = scene.material(material)->look;
    saved.effect.name = file;
    saved.effect.link = {version};
    saved.carriesEffect = saved.effectDraft.has_value();
    editSharers(scene, material, [&](Look &look) { look.takeEffectOf(saved); });
    for (Material &other : scene.materials) {
        if (other.look.effect.name == file && other.look.linksEffect())
            other.look.takeEffectOf(saved);
    }
}

} // namespace glint::authoring
