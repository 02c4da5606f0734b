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
        R"(|ThinGlass|(Use)?(Specular(Weight|Tint)|Clearcoat|Sheen|Anisotropy|Iridescence|Film|Transmission)"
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
