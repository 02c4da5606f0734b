#include "core/compare/exponent.h"

#include "core/base/text.h"
#include "core/compare/cells.h"
#include "core/compare/lobe.h"
#include "core/compare/mapped_ladder.h"
#include "core/editing/keys.h"
#include "core/editing/own_effects.h"
#include "core/scene/roles.h"
#include "core/scene/unity_link.h"
#include "core/shading/effect_catalog.h"
#include "core/unity/running.h"

#include <algorithm>
#include <cmath>

#include <QRegularExpression>

namespace glint {
namespace {

/// A highlight's size does not depend on its colour, but a black one cannot be measured.
std::optional<double> highlightSize(Look look)
{
    setValueFor(look, Role::SpecularColor, Color(1));
    return Lobe(std::move(look), ColorSpace::Gamma).halfAngle();
}

Gloss kindOfExponent(const Effect &effect)
{
    // At 100, Blinn's highlight is half as bright at 6.74 degrees and Phong's at 3.37.
    const std::optional<double> size =
        highlightSize({.effect = effect, .values = {{nameFor(effect, Role::Exponent), 100.0}}});
    return size && *size < 4.8 ? Gloss::Phong : Gloss::Blinn;
}

/// Takes every exponent for Blinn's, which spares measuring it.
std::optional<GlossControl> declaredControl(const Effect &effect)
{
    using enum Role;
    static const QMap<Role, Gloss> scales{{Exponent, Gloss::Blinn},
                                          {Shininess, Gloss::Shininess},
                                          {Smoothness, Gloss::Smoothness},
                                          {Roughness, Gloss::Roughness}};
    const Property *property = propertyFor(effect, {Exponent, Shininess, Smoothness, Roughness});
    return property ? std::optional(GlossControl{property->name, scales[roleOf(*property)]}) : std::nullopt;
}

QStringList ladderValues(Gloss gloss)
{
    QStringList values;
    for (const double exponent : {1, 10, 100, 1000, 10000})
        values.append(numberText(roundToDigits(fromBlinn(gloss, exponent), 2)));
    return values;
}

QStringList translated(QStringList values, Gloss from, Gloss to)
{
    // Converting the ladder's rounded values back would not give the original exponents.
    if (values == ladderValues(from))
        return ladderValues(to);
    for (QString &value : values) {
        if (const std::optional<double> number = parseNumber(value))
            value = numberText(roundToDigits(fromBlinn(to, toBlinn(from, *number)), 3));
    }
    return values;
}

/// The same cells, with a smoothness in the given word.
Sweep reworded(const Scene &scene, Sweep sweep, GlossWord word)
{
    const QList<Setting> named = matchKey(scene, sweep.key);
    if (named.isEmpty() || worded(scene, named.first(), word) == named.first())
        return sweep;
    const Setting &setting = named.first();
    const Property whole = describe(scene, {setting.group, setting.owner, setting.name}).value();
    sweep.key = setting.part.isEmpty() ? sweep.key + '.' + roughnessPart : sweep.key.section('.', 0, -2);
    for (QString &value : sweep.values) {
        if (const std::optional<double> number = parseNumber(value))
            value = numberText(reversedGloss(whole, *number));
    }
    return sweep;
}

/// For code whose highlight is no plain power: the property that is named most like its size.
std::optional<CodeExponent> guessedExponent(const UnityLink &link)
{
    for (const char *words :
         {"(spec|gloss|shin).*(exp|pow|size|range|scale)", "gloss|shin|smoothness|roughness", "spec"}) {
        const QRegularExpression named(words, QRegularExpression::CaseInsensitiveOption);
        for (const Property &property : link.properties) {
            if (property.isNumber() && !property.has("Toggle") && property.name.contains(named)
                && link.facts->usedProperties.contains(property.name))
                return CodeExponent{property.name, 0};
        }
    }
    return std::nullopt;
}

/// For a Unity property that the code makes its exponent of in a way of its own.
std::optional<Sweep> ladderOfCode(const Scene &scene, const Material &material)
{
    const UnityLink &link = *material.look.unity;
    const std::optional<GlossControl> own = declaredControl(material.look.effect);
    const bool isDriven = own && link.facts->usedProperties.contains(link.drives.value(own->property).source);
    const std::optional<CodeExponent> exponent =
        link.facts->exponent || isDriven ? link.facts->exponent : guessedExponent(link);
    const Property *property =
        exponent ? link.property(exponent->property.isEmpty() ? unity::tunedNumberName : exponent->property)
                 : nullptr;
    const bool isUsual = property && exponent->power == 1 && (exponent->factor == 1 || exponent->factor == 128);
    if (!property || (isUsual && link.drives.value(usualName(Role::Exponent)).source == property->name))
        return std::nullopt;
    const bool hasEnds = property->type == PropertyType::Range;
    const double from = hasEnds ? property->slider.min : 0;
    const double to = hasEnds ? property->slider.max : 2 * std::get<double>(link.values[property->name]);
    Sweep ladder{keyOf(scene, {Setting::Group::Unity, material.id, property->name})};
    for (int step = 0; step < 5; ++step) {
        const double value = exponent->factor > 0
                                 ? std::pow(std::pow(10, step) / exponent->factor, 1.0 / exponent->power)
                                 : std::lerp(from, to, step / 4.0);
        ladder.values.append(numberText(roundToDigits(value, 3)));
    }
    return ladder;
}

} // namespace

const QList<GlossScale> &glossScales()
{
    static const QList<GlossScale> scales{
        {Gloss::Phong, "Phong exponent", "R·V, as in classic shaders", "(n − 0.7) / 4"},
        {Gloss::Blinn, "Blinn exponent", "N·H, as in XNA and MonoGame", "n"},
        {Gloss::Shininess, "_Shininess", "Unity's legacy Specular", "n / 128", Interval{0.01, 1}},
        {Gloss::UrpSmoothness, "URP smoothness", "Unity's Simple Lit", "(log₂ n − 1) / 10", Interval{0, 1}},
        {Gloss::Smoothness, "Standard smoothness", "Unity's Standard and Lit", "1 − (2 / (n + 2))^¼",
         Interval{0, 1}},
        {Gloss::Roughness, "GGX roughness", "Godot and glTF", "(2 / (n + 2))^¼", Interval{0, 1}},
        {Gloss::Alpha, "GGX alpha", "Roughness squared", "(2 / (n + 2))^½", Interval{0, 1}},
    };
    return scales;
}

std::optional<GlossControl> glossControl(const Effect &effect)
{
    std::optional<GlossControl> control = declaredControl(effect);
    if (control && control->gloss == Gloss::Blinn)
        control->gloss = kindOfExponent(effect);
    return control;
}

std::optional<double> matchingGloss(const Look &look, const Look &model)
{
    const std::optional<GlossControl> control = declaredControl(look.effect);
    const std::optional<double> wanted = control ? highlightSize(model) : std::nullopt;
    if (!wanted)
        return std::nullopt;
    const auto sizeAt = [&](double value) {
        Look tried = look;
        tried.values.insert(control->property, value);
        return highlightSize(tried).value_or(90);
    };
    // A highlight shrinks as the exponent grows, on every scale.
    double broad = 0.01;
    double tight = largestExponent;
    for (int step = 0; step < 18; ++step) {
        const double middle = std::sqrt(broad * tight);
        (sizeAt(fromBlinn(control->gloss, middle)) > *wanted ? broad : tight) = middle;
    }
    const double value = roundToDigits(fromBlinn(control->gloss, tight), 3);
    return std::abs(sizeAt(value) / *wanted - 1) < 0.1 ? std::optional(value) : std::nullopt;
}

QList<Sweep> ladderSweeps(const Scene &scene, Id material, Assets &assets, GlossWord word)
{
    const Material &swept = *scene.material(material);
    if (const std::optional<Sweep> ofCode = runsCode(swept.look) ? ladderOfCode(scene, swept) : std::nullopt)
        return {*ofCode};
    if (const Property *shift = runsCode(swept.look) ? nullptr : glossShift(swept.look)) {
        const QString key = keyOf(scene, {Setting::Group::Property, material, shift->name});
        return {reworded(scene, {key, ladderShifts(swept.look, assets)}, word)};
    }
    const std::optional<GlossControl> own = declaredControl(swept.look.effect);
    const GlossControl control = own.value_or(GlossControl{usualName(Role::Exponent)});
    const Sweep ladder{keyOf(scene, {Setting::Group::Property, material, control.property}),
                       ladderValues(control.gloss)};
    if (own && (!runsCode(swept.look) || swept.look.unity->drives.contains(own->property)))
        return {reworded(scene, ladder, word)};
    const QString effect = own ? effectChoiceOf(swept.look) : effectNameFor(LightingModel::Blinn);
    return {reworded(scene, ladder, word),
            {keyOf(scene, {Setting::Group::Material, material, "effect"}), {effect}}};
}

std::optional<GlossWord> ladderWord(const Look &look, GlossWord preferred)
{
    const std::optional<GlossControl> own = declaredControl(look.effect);
    if (!own || (runsCode(look) && (look.unity->facts->exponent || !look.unity->drives.contains(own->property))))
        return std::nullopt;
    if (own->gloss == Gloss::Smoothness)
        return preferred;
    return own->gloss == Gloss::Roughness ? std::optional(GlossWord::Roughness) : std::nullopt;
}

void rewordSweeps(Scene &scene, GlossWord word)
{
    for (Sweep &sweep : scene.comparison.sweeps)
        sweep = reworded(scene, sweep, word);
}

void followGloss(Scene &scene, const Scene &before, GlossWord word)
{
    const QList<Sweep> &earlier = before.comparison.sweeps;
    QList<Sweep> &sweeps = scene.comparison.sweeps;
    if (!std::ranges::equal(sweeps, earlier, {}, &Sweep::values, &Sweep::values)
        || std::ranges::any_of(sweeps, sweepsEffect))
        return;
    for (qsizetype i = 0; i < sweeps.size(); ++i) {
        const Result<QList<Setting>> named = findSettings(before, earlier[i].key);
        const Material *material = named ? scene.material(named->first().owner) : nullptr;
        if (!material || !before.material(material->id) || findSettings(scene, sweeps[i].key))
            continue;
        const std::optional<GlossControl> from = declaredControl(before.material(material->id)->look.effect);
        const std::optional<GlossControl> to = declaredControl(material->look.effect);
        if (from && to && from->property == named->first().name) {
            sweeps[i].key = keyOf(scene, {Setting::Group::Property, material->id, to->property});
            sweeps[i].values =
                translated(reworded(before, earlier[i], GlossWord::Smoothness).values, from->gloss, to->gloss);
            sweeps[i] = reworded(scene, sweeps[i], word);
            scene.comparison.chosen = -1;
        }
    }
}

} // namespace glint
