#include "core/shading/effects.h"

#include "core/base/files.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effect_code.h"

#include <QCache>
#include <QFileInfo>

#include <mutex>

namespace glint {

const QList<Choice> &builtinEffects()
{
    static const QList<Choice> effects = [] {
        QList<Choice> choices;
        for (const CatalogEntry &entry : effectCatalog())
            choices.append({entry.name, entry.label});
        return choices;
    }();
    return effects;
}

const Property &effectProperty()
{
    static const Property property{.name = "effect",
                                   .label = "Effect",
                                   .type = PropertyType::Choice,
                                   .defaultValue = effectNameFor(LightingModel::Blinn),
                                   .tooltip = "The lighting model: how the surface answers to a light.",
                                   .choices = builtinEffects(),
                                   .fileKind = FileKind::Effect};
    return property;
}

Result<Effect> parseEffect(const QString &name, const QString &text)
{
    return attempt(
        [&] { return Effect{name, text, EffectCode(name, text, ColorSpace::Linear, {}).properties()}; });
}

Result<Effect> loadEffect(const QString &name)
{
    if (catalogEntry(name))
        return builtinEffect(name);
    if (const auto known = validated(effectProperty(), name); !known)
        return failure({}, "unknown effect: " + known.error());
    // A sweep loads its effects at every step of a slider, so unchanged text is not checked again.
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
    static std::mutex mutex;
    static std::map<QString, Effect> checked;
    const std::scoped_lock lock(mutex);
    if (!checked.contains(name)) {
        const CatalogEntry *entry = catalogEntry(name);
        const Result<Effect> effect =
            entry ? parseEffect(name, entry->text) : failure({name}, "there is no such built-in effect");
        if (!effect)
            qFatal("%s", qPrintable(effect.error().text()));
        checked.emplace(name, *effect);
    }
    return checked.at(name);
}

QString effectLabel(const QString &name)
{
    const CatalogEntry *entry = catalogEntry(name);
    return entry ? entry->label : QFileInfo(name).completeBaseName();
}

Look defaultLook()
{
    return {.effect = builtinEffect(std::get<QString>(effectProperty().defaultValue))};
}

} // namespace glint
