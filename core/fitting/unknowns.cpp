#include "core/fitting/unknowns.h"

#include "core/editing/sky_edits.h"
#include "core/scene/roles.h"

#include <algorithm>

namespace glint {

bool isFittable(const Property &property)
{
    if (property.isNumber())
        return !property.has("Toggle") && !property.isFeature() && enumChoices(property).isEmpty();
    return property.type == PropertyType::Color || property.type == PropertyType::Vector
           || property.type == PropertyType::Vector3;
}

namespace fitting {
namespace {

/// For a number with no slider of its own, which may be anything.
NumberScale openScale(double middle, double reach)
{
    return {.span = {middle - reach, middle + reach}, .hasBar = false};
}

/// The row's own slider, made finer at its low end where it spans several orders of magnitude.
NumberScale numberScale(const Property &property, double value, double sceneSize)
{
    NumberScale scale = NumberScale::of(property, sceneSize);
    const bool isExponent = roleOf(property) == Role::Exponent;
    const double size = std::max(std::abs(value), std::abs(std::get<double>(property.defaultValue)));
    if (!scale.hasBar && isExponent) {
        scale = {.span = {1, 10000}, .hasBar = true, .isWhole = scale.isWhole, .limits = scale.limits};
    } else if (!scale.hasBar) {
        const bool isScaleFree = size > 1 && !property.has("Degrees");
        scale.span = isScaleFree ? Interval{0, 8 * size} : openScale(value, scale.span.max).span;
        scale.power = isScaleFree ? 3 : 1;
        scale.isLogarithmic = false;
        return scale;
    }
    scale.span = {std::min(scale.span.min, value), std::max(scale.span.max, value)};
    scale.isLogarithmic = scale.span.min > 0 && (scale.isLogarithmic || scale.span.max >= 30 * scale.span.min);
    if (scale.span.min == 0 && scale.power == 1 && (scale.span.max >= 30 || roleOf(property) == Role::Shininess))
        scale.power = 3;
    return scale;
}

NumberScale channelScale(const Property &property, double value)
{
    if (property.has("HDR"))
        return {.span = {0, std::max(value, 1.0)}, .hasBar = false, .power = 2.2, .limits = Interval{0, 1e4}};
    return {.span = {std::min(value, 0.0), std::max(value, 1.0)}, .hasBar = true};
}

/// Elsewhere a colour's alpha has a key of its own, since it seldom shows.
bool showsAlpha(const Scene &scene, const Setting &setting, const Property &property)
{
    const Material *material = scene.material(setting.owner);
    return material && material->look.alphaMode == AlphaMode::Blend && roleOf(property) == Role::BaseColor;
}

bool overlap(const Setting &first, const Setting &second)
{
    const bool holdsOther = first.part.isEmpty() != second.part.isEmpty();
    return first.group == second.group && first.owner == second.owner && first.name == second.name
           && (first.part == second.part || holdsOther);
}

double &componentOf(Value &value, int component)
{
    if (auto *three = std::get_if<glm::dvec3>(&value))
        return (*three)[component];
    auto *four = std::get_if<glm::dvec4>(&value);
    return four ? (*four)[component] : std::get<double>(value);
}

} // namespace

Unknowns::Unknowns(const Scene &scene, const QStringList &keys, Assets &assets) : m_scene(scene), m_assets(assets)
{
    const double sceneSize = placeMeshes(scene, assets.modelSource()).bounds.radius();
    for (const QString &key : keys)
        addKey(key, sceneSize);
    if (m_list.isEmpty())
        reject({}, "no value was chosen to be found");
    if (m_list.size() > maxUnknowns) {
        reject({}, QString("%1 numbers are too many: a match finds at most %2, and a colour is three")
                       .arg(m_list.size())
                       .arg(maxUnknowns));
    }
}

void Unknowns::addKey(const QString &key, double sceneSize)
{
    const QList<Setting> named = require(findSettings(m_scene, key));
    for (const QList<Setting> &earlier : std::as_const(m_settings)) {
        if (std::ranges::find_first_of(named, earlier, overlap) != named.end())
            reject({.path = key}, "an earlier key names this value too");
    }
    m_settings.append(named);
    const Setting setting = m_settings.last().first();
    const Property property = describe(m_scene, setting).value();
    if (!isFittable(property))
        reject({.path = key}, "this is no number, colour or vector, so it cannot be found; sweep it instead");
    Value value = m_values.emplaceBack(read(m_scene, setting));
    const Property whole = describe(m_scene, {setting.group, setting.owner, setting.name}).value();

    if (whole.type == PropertyType::Color) {
        const int count = property.isNumber() ? 1 : 3 + int(showsAlpha(m_scene, setting, property));
        for (int i = 0; i < count; ++i) {
            add(channelScale(whole, componentOf(value, i)), componentOf(value, i), i);
            m_list.last().isOfColor = true;
        }
    } else if (property.isNumber() && (whole.isNumber() || whole.type == PropertyType::Texture)) {
        const double number = std::get<double>(value);
        add(numberScale(property, number, sceneSize), number, 0);
        // No slider suits every size of scene.
        if (property.has("Distance") || (setting.group == Setting::Group::Light && setting.name == "intensity")) {
            Unknown &open = m_list.last();
            open.bounds.max = open.scale.positionOf(open.scale.allowed(open.scale.span.max * 1e4));
        }
    } else {
        const int count = property.isNumber()                      ? 1
                          : property.type == PropertyType::Vector3 ? 3
                          : property.has("Uniform")                ? 2
                                                                   : 4;
        double reach = whole.has("Degrees") ? 90 : whole.has("Distance") && sceneSize > 0 ? sceneSize : 1;
        for (int i = 0; i < count && !whole.has("Degrees"); ++i)
            reach = std::max(reach, std::abs(componentOf(value, i)));
        for (int i = 0; i < count; ++i)
            add(openScale(componentOf(value, i), reach), componentOf(value, i), i);
    }
}

void Unknowns::add(const NumberScale &scale, double value, int component)
{
    constexpr double openReach = 8;
    const auto boundAt = [&](double position) { return scale.positionOf(scale.allowed(scale.valueAt(position))); };
    const double start = scale.positionOf(value);
    const double reach = scale.hasBar ? 0 : openReach;
    const double step = scale.isWhole ? scale.positionOf(value + 1) - start : 0;
    m_list.append({int(m_values.size() - 1),
                   component,
                   scale,
                   {std::min(boundAt(-reach), start), std::max(boundAt(1 + reach), start)},
                   start,
                   std::max(step, 0.01)});
}

QList<Value> Unknowns::valuesAt(std::span<const double> positions) const
{
    constexpr double grain = 2e-4;
    QList<Value> values = m_values;
    for (qsizetype i = 0; i < m_list.size(); ++i) {
        const Unknown &unknown = m_list[i];
        if (positions[i] != unknown.start)
            componentOf(values[unknown.key], unknown.component) = unknown.scale.roundValueAt(positions[i], grain);
    }
    return values;
}

Scene Unknowns::sceneAt(std::span<const double> positions) const
{
    Scene scene = m_scene;
    const QList<Value> values = valuesAt(positions);
    for (qsizetype key = 0; key < values.size(); ++key) {
        for (const Setting &setting : m_settings[key])
            require(write(scene, setting, values[key], Reach::OwnerOnly));
    }
    followSky(scene, m_scene, m_assets);
    return scene;
}

} // namespace fitting
} // namespace glint
