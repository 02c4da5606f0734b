#include "core/json/format_version.h"
#include "core/json/texture_json.h"
#include "core/scene/gradient.h"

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

bool sweepsExtendedTexture(const Json &sweep)
{
    static const QRegularExpression part(
        R"((^|\.)_\w+\.(wrap|filter|rotation|uv|srgb|blending|opacity|normals)$)");
    const Json *key = sweep.find("key");
    const Json *values = sweep.find("values");
    return (key && part.match(key->text).hasMatch())
           || (values && std::ranges::any_of(values->items, isGradientText, &Json::text));
}

/// The scene's settings that version 1 lacks, as keys of a sweep.
bool isNewSceneKey(const QString &key)
{
    static const QRegularExpression keys(
        R"(^(display\.\w+|sky\.(image|rotation|visible|blur|sun)|fog\.background|shadows\.contact)$)");
    return keys.match(key).hasMatch();
}

/// Whether a sweep uses a key or an option that version 1 lacks.
bool sweepsNewChoice(const QString &key, const Json *values)
{
    static const QRegularExpression views(
        R"((^|\.)(variant|preset|rig|tiling(Offset|Rotation)?(\.\w)?|_\w+\.(roughness|smoothness))$)");
    const auto holds = [&](const char *field, const char *option) {
        return key.section('.', -1) == field && values
               && std::ranges::contains(values->items, QString(option), &Json::text);
    };
    return views.match(key).hasMatch() || holds("effect", "unlit") || holds("follow", "sky");
}

bool usesNewSceneKey(const Json &json)
{
    const Json *swept = json.find("key");
    return (swept && (isNewSceneKey(swept->text) || sweepsNewChoice(swept->text, json.find("values"))))
           || (json.key == "follow" && json.text == "sky")
           || std::ranges::any_of(json.items,
                                  [&](const Json &member) { return isNewSceneKey(json.key + '.' + member.key); });
}

bool changesModel(const Json &node)
{
    const Json *parts = node.find("parts");
    const Json *variant = node.find("variant");
    return (node.find("mesh") || node.find("entity"))
           && ((parts && !parts->items.empty()) || (variant && !variant->text.isEmpty()));
}

bool usesNewKeys(const Json &json)
{
    const auto hasOverrides = [](const Json &material) {
        const Json *file = material.find("file");
        return file && file->text.endsWith(".gmaterial", Qt::CaseInsensitive);
    };
    const bool holdsValues = json.key == "properties" || json.key == "values";
    return (holdsValues && std::ranges::any_of(json.items, isExtendedTexture))
           || (json.key == "sweeps" && std::ranges::any_of(json.items, sweepsExtendedTexture))
           || (json.key == "materials" && std::ranges::any_of(json.items, hasOverrides)) || usesNewSceneKey(json)
           || (json.key == "unity" && (json.find("code") || json.find("text")))
           || (json.key == "layout" && json.text == "overlay") || (json.find("picture") && json.find("lineUp"))
           || (json.key == "light" && json.find("shadows")) || changesModel(json)
           || (json.find("scene") && json.find("sharesWith")) || std::ranges::any_of(json.items, usesNewKeys);
}

} // namespace

bool needsVersionTwo(const Json &file)
{
    return usesNewKeys(file) || usesPhysicalAdditions(file);
}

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

} // namespace glint
