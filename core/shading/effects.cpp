#include "core/shading/effects.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/shading/effect_code.h"

#include <QCache>
#include <QDir>

namespace glint {
namespace {

const QString ending = ".geffect";

/// The classic models come first, simplest first. Any other file in the folder follows, labelled by its name.
QList<Choice> listBuiltinEffects()
{
    QList<Choice> effects{{"lambert", "Lambert"},
                          {"phong", "Phong"},
                          {"blinn-phong", "Blinn-Phong"},
                          {"ggx", "GGX (physical)"},
                          {"toon", "Toon"},
                          {"phong-untinted", "Phong, untinted"},
                          {"unity-blinn", "Unity Blinn"},
                          {"blinn-tutorial", "Tutorial Blinn"},
                          {"xna-classic", "XNA classic"},
                          {"half-lambert", "Half-Lambert"},
                          {"rim-light", "Rim light"},
                          {"oren-nayar", "Oren-Nayar"},
                          {"ward", "Anisotropic (Ward)"}};
    for (const QFileInfo &file : QDir(resolvePath("preset:effects", {})).entryInfoList({'*' + ending})) {
        QString label = file.completeBaseName().replace('-', ' ');
        label[0] = label[0].toUpper();
        if (!std::ranges::contains(effects, file.completeBaseName(), &Choice::name))
            effects.append({file.completeBaseName(), label});
    }
    return effects;
}

bool isBuiltin(const QString &name)
{
    return std::ranges::contains(builtinEffects(), name, &Choice::name);
}

} // namespace

const QList<Choice> &builtinEffects()
{
    static const QList<Choice> effects = listBuiltinEffects();
    return effects;
}

const Property &effectProperty()
{
    static const Property property{.name = "effect",
                                   .label = "Effect",
                                   .type = PropertyType::Choice,
                                   .defaultValue = QString("blinn-phong"),
                                   .tooltip = "The lighting model: how the surface answers to a light.",
                                   .choices = builtinEffects(),
                                   .fileEnding = ending};
    return property;
}

Result<Effect> parseEffect(const QString &name, const QString &text)
{
    return attempt(
        [&] { return Effect{name, text, EffectCode(name, text, ColorSpace::Linear, {}).properties()}; });
}

Result<Effect> loadEffect(const QString &name)
{
    if (isBuiltin(name))
        return builtinEffect(name);
    if (const auto known = validated(effectProperty(), name); !known)
        return failure({}, "unknown effect: " + known.error());
    // A sweep asks for its effects again at every step of a slider.
    thread_local QCache<QString, Effect> checked;
    return readVersion(name).and_then([&](const FileVersion &version) {
        const Effect *known = checked[name];
        Result<Effect> effect = known && known->text == version.text ? *known : parseEffect(name, version.text);
        if (effect) {
            effect->link = {version};
            checked.insert(name, new Effect(*effect));
        } else {
            effect.error().place.column = 0; // scripts read a mistake as "file:line: cause"
        }
        return effect;
    });
}

const Effect &builtinEffect(const QString &name)
{
    static const std::map<QString, Effect> effects = [] {
        std::map<QString, Effect> all;
        for (const Choice &choice : builtinEffects()) {
            const Result<Effect> effect = parseEffect(choice.name, presetText("effects/" + choice.name + ending));
            if (!effect)
                qFatal("%s", qPrintable(effect.error().text()));
            all.emplace(choice.name, *effect);
        }
        return all;
    }();
    return effects.at(name);
}

QString effectLabel(const QString &name)
{
    const auto found = std::ranges::find(builtinEffects(), name, &Choice::name);
    return found != builtinEffects().end() ? found->label : QFileInfo(name).completeBaseName();
}

Look defaultLook()
{
    return {.effect = builtinEffect(std::get<QString>(effectProperty().defaultValue))};
}

} // namespace glint
