#include "core/unity/drives.h"

#include "core/base/text.h"
#include "core/scene/color.h"
#include "core/scene/gloss.h"
#include "core/scene/roles.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effects.h"
#include "core/unity/attributes.h"
#include "core/unity/running.h"
#include "core/unity/stock_habits.h"

namespace glint::unity {
namespace {

enum class Way { ToEffect, ToUnity };

/// What GGX reflects head on where it is no metal.
constexpr double plainReflectance = 0.04;

std::optional<Gloss> glossOf(DriveScale scale)
{
    static const QMap<DriveScale, Gloss> glosses{{DriveScale::Exponent, Gloss::Blinn},
                                                 {DriveScale::Shininess, Gloss::Shininess},
                                                 {DriveScale::UrpSmoothness, Gloss::UrpSmoothness},
                                                 {DriveScale::Smoothness, Gloss::Smoothness},
                                                 {DriveScale::Roughness, Gloss::Roughness}};
    return glosses.contains(scale) ? std::optional(glosses[scale]) : std::nullopt;
}

double convertNumber(double number, DriveScale scale, const Property &target, bool isGamma, Way way)
{
    if (scale == DriveScale::Gamma && !isGamma)
        return (way == Way::ToEffect ? decodeSrgb : encodeSrgb)(Color(number)).r;
    const Gloss wanted = roleOf(target) == Role::Smoothness ? Gloss::Smoothness : Gloss::Blinn;
    const Gloss given = glossOf(scale).value_or(wanted);
    if (given == wanted)
        return number;
    // Nine digits are all that Unity's floats hold, and spare the panel a 0.30000000000000004.
    return roundToDigits(way == Way::ToEffect ? fromBlinn(wanted, toBlinn(given, number))
                                              : fromBlinn(given, toBlinn(wanted, number)),
                         9);
}

Color convertColor(Color color, bool fromSrgb, bool toSrgb, double factor)
{
    if (fromSrgb == toSrgb && factor == 1)
        return color;
    color = (fromSrgb ? decodeSrgb(color) : color) * Color(factor, factor, factor, 1);
    return toSrgb ? encodeSrgb(color) : color;
}

Value convert(const Value &value, const UnityLink &link, const Drive &drive, const Property &target, Way way)
{
    if (const auto *number = std::get_if<double>(&value))
        return finite(convertNumber(*number, drive.scale, target, link.isGamma, way));
    if (const auto *color = std::get_if<Color>(&value); color && target.type == PropertyType::Color) {
        const bool sourceIsSrgb = !link.isGamma && link.property(drive.source)->isSrgb();
        const bool targetIsSrgb = !link.isGamma && target.isSrgb();
        const double factor = drive.scale != DriveScale::Reflectance ? 1
                              : link.isGamma                         ? encodeSrgb(Color(plainReflectance)).r
                                                                     : plainReflectance;
        return finite(way == Way::ToEffect ? convertColor(*color, sourceIsSrgb, targetIsSrgb, 1 / factor)
                                           : convertColor(*color, targetIsSrgb, sourceIsSrgb, factor));
    }
    Value plain = withoutExtras(value);
    auto *texture = std::get_if<Texture>(&plain);
    if (texture && way == Way::ToEffect && (texture->isSrgb == target.isSrgb() || target.has("Normal")))
        texture->isSrgb.reset();
    return plain;
}

/// Standard has a second smoothness for the materials that have a map.
Drive driveOf(const UnityLink &link, const QString &target)
{
    Drive drive = link.drives.value(target);
    const bool isMapped =
        hasImage(link, Role::SmoothnessMap) || liveNumber(link, "_SmoothnessTextureChannel") == 1.0;
    if (drive.source == "_Glossiness" && isMapped && liveNumber(link, "_GlossMapScale"))
        drive.source = "_GlossMapScale";
    return drive;
}

/// The toggle that shaders commonly put before their emission.
QString emissionSwitch(const UnityLink &link)
{
    for (const char *name : {"_EMISSION", "_UseEmission", "_EnableEmission", "_EmissionEnabled"}) {
        if (liveNumber(link, name))
            return name;
    }
    return {};
}

bool isDark(const UnityLink &link)
{
    const Property *map = link.property(driveFor(link, Role::EmissionMap).source);
    return liveNumber(link, emissionSwitch(link)) == 0.0
           || (map && !hasImage(link, Role::EmissionMap) && glm::dvec3(map->unsetColor) == glm::dvec3(0));
}

/// In Unity's shaders, the Standard ones first, a map takes the place of its number or colour.
void applyHabits(Look &look)
{
    const UnityLink &link = *look.unity;
    const QString metallic = usualName(Role::Metallic);
    const QString specular = usualName(Role::SpecularColor);
    const QString emission = usualName(Role::EmissionColor);
    if (link.drives.contains(metallic) && driveFor(link, Role::MetallicMap).source == "_MetallicGlossMap"
        && hasImage(link, Role::MetallicMap))
        look.values.insert(metallic, 1.0);
    if (const Drive drive = driveFor(link, Role::SpecularColor);
        drive.scale == DriveScale::Reflectance && hasImage(link, Role::SpecularMap))
        look.values.insert(specular,
                           convert(Color(1), link, drive, *look.effect.property(specular), Way::ToEffect));
    // Simple Lit's inspector stores 1 for "none".
    if (link.shaderName.endsWith("/Simple Lit") && liveNumber(link, "_SpecularHighlights") == 1.0)
        look.values.insert(specular, Color(0, 0, 0, 1));
    if (link.drives.contains(emission) && isDark(link))
        look.values.insert(emission, Color(0, 0, 0, 1));

    const Texture main = textureFor(look, Role::BaseMap);
    for (const auto &[name, drive] : link.drives.asKeyValueRange()) {
        auto *texture = std::get_if<Texture>(&look.values[name]);
        if (texture && link.property(drive.source)->has("NoScaleOffset")
            && !driveTarget(look, name)->has("NoScaleOffset")) {
            texture->scale = main.scale;
            texture->offset = main.offset;
        }
    }
}

} // namespace

void applyDrives(Look &look)
{
    UnityLink link = *look.unity;
    const qsizetype dropped = link.drives.removeIf([&](const Drives::iterator &entry) {
        const Property *source = look.unity->property(entry->source);
        const Property *target = driveTarget(look, entry.key());
        return !source || !target || !canDrive(*source, *target) || !scalesFor(*target).contains(entry->scale);
    });
    if (dropped > 0)
        setUnityLink(look, link);
    for (const QString &name : link.drives.keys()) {
        const Drive drive = driveOf(link, name);
        look.values.insert(
            name, convert(link.values.value(drive.source), link, drive, *driveTarget(look, name), Way::ToEffect));
    }
    applyHabits(look);
    applyStockHabits(look);
}

void setOwnValues(Look &look, const QMap<QString, Value> &values)
{
    UnityLink link = *look.unity;
    // A keyword may bring the rows that some of the other values are for.
    for (const bool areRowsKnown : {false, true}) {
        QStringList set;
        for (const auto &[name, value] : values.asKeyValueRange()) {
            if (link.values.contains(name))
                link.values[set.emplaceBack(name)] = value;
        }
        if (!areRowsKnown)
            followKeywords(link, set);
    }
    setUnityLink(look, std::move(link));
    applyDrives(look);
    applyModes(look, values.keys());
}

void setDrivenValue(Look &look, const QString &name, const Value &value)
{
    const UnityLink &link = *look.unity;
    const Drive drive = driveOf(link, name);
    if (!link.drives.contains(name) || link.values.value(drive.source).index() != value.index()) {
        if (const Property *property = look.effect.property(name); property && look.value(*property) != value)
            preferEffect(look); // the code has no such value
        look.values.insert(name, value);
        return;
    }
    QMap<QString, Value> values{
        {drive.source, convert(value, link, drive, *driveTarget(look, name), Way::ToUnity)}};
    if (const QString toggle = emissionSwitch(link); name == usualName(Role::EmissionColor) && !toggle.isEmpty()
                                                     && glm::dvec3(std::get<Color>(value)) != glm::dvec3(0))
        values.insert(toggle, 1.0);
    setOwnValues(look, values);
}

void setDrive(Look &look, const QString &target, const std::optional<Drive> &drive)
{
    UnityLink link = *look.unity;
    link.drives.remove(target);
    look.values.remove(target);
    if (drive)
        link.drives.insert(target, *drive);
    setUnityLink(look, std::move(link));
    applyDrives(look);
}

Property described(const Look &look, Property own)
{
    const UnityLink &link = *look.unity;
    if (hasUnlistedOptions(own))
        own.attributes.append(Attribute{"OpenEnum"});
    if (link.runs()) {
        if (!reachesCode(link, own)) {
            own.tooltip =
                (own.tooltip + QString(" The code that runs makes no use of %1.").arg(own.name)).trimmed();
            own.attributes.append(Attribute{"Idle"});
        }
        return own;
    }
    QStringList driven;
    for (const auto &[name, drive] : link.drives.asKeyValueRange()) {
        const bool isSwitch =
            name == usualName(Role::EmissionColor) && own.isNumber() && own.name == emissionSwitch(link);
        const bool mayBe = drive.source == own.name || own.name == "_GlossMapScale";
        if (const Property *target = look.effect.property(name);
            target && (isSwitch || (mayBe && driveOf(link, name).source == own.name)))
            driven.append(target->label);
    }
    const QString role = driven.isEmpty()
                             ? QString("%1 is saved, but does not change the preview.").arg(own.name)
                             : QString("%1 drives the preview's %2.").arg(own.name, driven.join(" and "));
    own.tooltip = (own.tooltip + ' ' + role).trimmed();
    if (driven.isEmpty())
        own.attributes.append(Attribute{"Idle"});
    return own;
}

bool canDrive(const Property &source, const Property &target)
{
    return source.defaultValue.index() == target.defaultValue.index()
           && (source.type != PropertyType::Texture
               || QStringList{"2D", "Any", "RECT"}.contains(declaredType(source, "2D")));
}

QList<DriveScale> scalesFor(const Property &target)
{
    using enum DriveScale;
    const Role role = roleOf(target);
    if (role == Role::Exponent || role == Role::Smoothness)
        return {Same, Exponent, Shininess, UrpSmoothness, Smoothness, Roughness, Gamma};
    if (role == Role::SpecularColor)
        return {Same, Reflectance};
    return target.isNumber() ? QList{Same, Gamma} : QList{Same};
}

const QList<Choice> &driveScales()
{
    static const QList<Choice> scales{
        {"same", "As it is"},         {"gamma", "Decoded from sRGB"},  {"reflectance", "Reflectance"},
        {"exponent", "Exponent"},     {"shininess", "Exponent / 128"}, {"urp-smoothness", "Simple Lit smoothness"},
        {"smoothness", "Smoothness"}, {"roughness", "Roughness"}};
    return scales;
}

const Property *driveTarget(const Look &look, const QString &name)
{
    if (const Property *own = look.effect.property(name))
        return own;
    for (const LightingModel model : {LightingModel::Blinn, LightingModel::Physical}) {
        if (const Property *other = builtinEffect(effectNameFor(model)).property(name))
            return other;
    }
    return nullptr;
}

} // namespace glint::unity
