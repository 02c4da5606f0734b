#include "core/json/physical_version.h"

#include <QRegularExpression>

#include <algorithm>

namespace glint {
namespace {

constexpr QLatin1StringView grownEffect("ggx");
constexpr QLatin1StringView addedEffect("unlit");

/// By a property's name, or by a sweep's key.
bool namesAddition(const QString &key)
{
    static const QRegularExpression additions(
        R"((^|\.)_((Smoothness|Metallic)(Shift|Low|High)|UseSpecular|UseVolume|UseHeight|Height(Map|Depth)|Ior)"
        R"(|ThinGlass|NoHighlights|NoReflections|KeepsReflections|BacksOnly|AlsoCutOut|(Use)?(Detail|Specular(Weight|Tint)|Clearcoat|Sheen|Anisotropy|Iridescence|Film|Transmission)"
        R"(|Translucency|Thickness|Attenuation|EmissionStrength)\w*)(\.|$))");
    return additions.match(key).hasMatch();
}

bool holdsAny(const Json &json, const std::function<bool(const Json &)> &isWanted)
{
    return isWanted(json)
           || std::ranges::any_of(json.items, [&](const Json &item) { return holdsAny(item, isWanted); });
}

} // namespace

bool isBeyondVersionOne(const QString &effect, const QStringList &valueNames)
{
    return effect == addedEffect || (effect == grownEffect && std::ranges::any_of(valueNames, namesAddition));
}

void keepLobesOff(Json &json, const QString &file, Problems &warnings)
{
    static const QStringList lobes{"_UseSpecular",    "_UseClearcoat",        "_UseSheen",        "_UseAnisotropy",
                                   "_UseIridescence", "_UseTransmission",     "_UseTranslucency", "_UseVolume",
                                   "_UseHeight",      "_UseEmissionStrength", "_UseDetail"};
    const Json *effect = json.find("effect");
    Json *values = effect && effect->text == grownEffect ? json.find("properties") : nullptr;
    if (!values) {
        for (Json &item : json.items)
            keepLobesOff(item, file, warnings);
        return;
    }
    const auto leftover = std::ranges::find_if(values->items, namesAddition, &Json::key);
    if (leftover == values->items.end()
        || std::ranges::any_of(lobes, [&](const QString &lobe) { return values->find(lobe); }))
        return;
    warnings.append(
        warning({.file = file, .line = leftover->line, .path = leftover->key},
                R"(ggx had no such value in version 1, so its lobe stays off; to use it, say "glint": 2)"));
    for (const QString &lobe : lobes)
        values->add(lobe, Json::number(0));
}

bool usesPhysicalAdditions(const Json &file)
{
    const auto isNewMaterial = [](const Json &json) {
        const Json *effect = json.find("effect");
        const Json *values = json.find("properties");
        QStringList names;
        if (effect && values)
            std::ranges::transform(values->items, std::back_inserter(names), &Json::key);
        return effect && isBeyondVersionOne(effect->text, names);
    };
    const auto sweepsAddition = [](const Json &json) { return json.key == "key" && namesAddition(json.text); };
    return holdsAny(file, isNewMaterial) || holdsAny(file, sweepsAddition);
}

} // namespace glint
