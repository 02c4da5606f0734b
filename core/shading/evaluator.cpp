#include "core/shading/evaluator.h"

#include "core/language/interpreter.h"
#include "core/scene/fields.h"
#include "core/scene/roles.h"
#include "core/shading/effect_code.h"
#include "core/shading/library.h"
#include "core/shading/uniforms.h"

#include <QCache>

namespace glint {
namespace {

using language::Declaration;
using language::Numbers;

/// A plot asks for hundreds of points of each effect.
const EffectCode &compiled(const Effect &effect, ColorSpace space)
{
    thread_local QCache<std::pair<QString, int>, EffectCode> recent(32);
    const std::pair key(effect.text, int(space));
    if (!recent.contains(key))
        recent.insert(key, new EffectCode(effect.name, effect.text, space, {}));
    return *recent[key];
}

/// A struct of zeros, but for those of `members` that have a value.
Numbers structure(const Declaration &declared, const QList<const Declaration *> &members,
                  const QHash<QString, Numbers> &values)
{
    Numbers numbers(declared.type.numberCount(), 0);
    for (const Declaration *member : members)
        std::ranges::copy(values.value(member->name),
                          numbers.begin() + language::offsetOf(declared, member->name));
    return numbers;
}

Numbers whiteLight(const glm::dvec3 &toLight)
{
    const Declaration &light = *shaderLibrary().prelude["Light"][0];
    QList<const Declaration *> members;
    for (const auto &member : light.parts)
        members.append(member.get());
    return structure(
        light, members,
        {{"direction", numbersOf(toLight)}, {"color", {1, 1, 1}}, {"attenuation", {1}}, {"shadow", {1}}});
}

/// Runs a function of the library, taking its arguments by their names.
double runSceneMaths(const QString &name, const QHash<QString, Numbers> &named)
{
    const Declaration &function = *shaderLibrary().sceneMaths[name][0];
    QList<Numbers> arguments;
    for (const auto &parameter : function.parts)
        arguments.append(named[parameter->name]);
    return language::run(function, arguments, {})[0];
}

} // namespace

LightResponse evaluateLighting(const Look &look, ColorSpace space, const glm::dvec3 &toEye,
                               const glm::dvec3 &toLight)
{
    const EffectCode &code = compiled(look.effect, space);
    const Hooks hooks = code.hooks();
    if (!hooks.lighting)
        return {};
    const auto valueOf = [&](const QString &name) {
        return propertyUniform(look, *look.effect.property(name), space);
    };
    const auto rgb = [&](const QString &name) {
        Numbers color = valueOf(name);
        color.resize(3);
        return color;
    };
    const language::Inputs inputs = [&](const Declaration &uniform) -> Numbers {
        const auto entry = std::ranges::find(code.uniformEntries(), &uniform,
                                             [](const auto &one) { return one.declaration.get(); });
        if (entry == code.uniformEntries().end() || !entry->property)
            return Numbers(uniform.type.numberCount(), 0);
        return uniformValue(look, *entry->property, entry->source, space);
    };

    const Numbers surface = structure(code.surface(), code.standardMembers(),
                                      {{"albedo", rgb(usualName(Role::BaseColor))},
                                       {"specular", rgb(usualName(Role::SpecularColor))},
                                       {"emission", rgb(usualName(Role::EmissionColor))},
                                       {"alpha", {valueOf(usualName(Role::BaseColor))[3]}},
                                       {"normal", {0, 0, 1}},
                                       {"tangent", {1, 0, 0}},
                                       {"bitangent", {0, 1, 0}},
                                       {"view", numbersOf(toEye)},
                                       {"uv", {0.5, 0.5}},
                                       {"uv2", {0.5, 0.5}},
                                       {"screenPosition", {0.5, 0.5}},
                                       {"color", {1, 1, 1, 1}},
                                       {"facing", {1}},
                                       {"occlusion", {1}}});
    std::array<Numbers, 4> arguments{surface, whiteLight(toLight), Numbers(3, 0), Numbers(3, 0)};
    if (hooks.surface)
        language::run(*hooks.surface, std::span(arguments).first(1), inputs);
    language::run(*hooks.lighting, arguments, inputs);
    const auto vector = [](const Numbers &numbers) { return glm::dvec3(numbers[0], numbers[1], numbers[2]); };
    return {vector(arguments[2]), vector(arguments[3])};
}

double evaluateFalloff(const Light &light, double distance)
{
    if (light.type == LightType::Directional || light.falloff == Falloff::None)
        return 1;
    const double least = (*shaderLibrary().sceneMaths["EPSILON"][0]->constantValue)[0];
    const double d = std::max(distance, least);
    return runSceneMaths(
        std::get<QString>(fieldOf<Light>("falloff")->get(light)) + "Falloff",
        {{"d", {d}}, {"x", {d / std::max(light.radius, least)}}, {"c", numbersOf(light.coefficients)}});
}

glm::dvec3 lightShownAs(const glm::dvec3 &color, ToneMap curve)
{
    if (curve == ToneMap::None)
        return color;
    thread_local std::tuple last{glm::dvec3(0), ToneMap::None, glm::dvec3(0)};
    auto &[lastColor, lastCurve, light] = last;
    if (lastColor == color && lastCurve == curve)
        return light;
    const Declaration &function =
        *shaderLibrary().sceneMaths[fieldOf<Display>("toneMap")->property.choices[int(curve)].name + "Curve"][0];
    last = {color, curve, color};
    // No curve is steeper than a cube, so steps of a cube root do not overshoot.
    for (int step = 0; step < 48; ++step) {
        QList<Numbers> arguments{numbersOf(light)};
        const Numbers shown = language::run(function, arguments, {});
        const glm::dvec3 ratio = color / glm::max(glm::dvec3(shown[0], shown[1], shown[2]), 1e-5);
        light = glm::min(light * glm::pow(ratio, glm::dvec3(1.0 / 3)), 4.0);
    }
    return light;
}

double evaluateFog(const Fog &fog, double depth)
{
    if (fog.mode == FogMode::Off)
        return 1;
    return runSceneMaths(
        std::get<QString>(fieldOf<Fog>("mode")->get(fog)) + "Fog",
        {{"depth", {depth}}, {"start", {fog.start}}, {"end", {fog.end}}, {"density", {fog.density}}});
}

} // namespace glint
