#include "core/shading/uniforms.h"

#include "core/scene/fields.h"
#include "core/scene/shadow_caster.h"

namespace glint {
namespace {

LightGroup groupOf(const Light &light)
{
    return {light.type, light.type == LightType::Directional ? Falloff::None : light.falloff};
}

} // namespace

QString LightGroup::name() const
{
    if (type == LightType::Directional)
        return "sun";
    const QString law =
        falloff == Falloff::None ? "steady" : fieldOf<Light>("falloff")->property.choices[int(falloff)].name;
    return law + (type == LightType::Spot ? "Spot" : "Point");
}

QList<LightGroup> groupLights(const QList<PlacedLight> &lights, qsizetype casterCount)
{
    QList<LightGroup> groups;
    for (const PlacedLight &placed : lights) {
        const LightGroup kind = groupOf(placed.light);
        const auto found = std::ranges::find_if(groups, [&](const LightGroup &group) {
            return group.type == kind.type && group.falloff == kind.falloff;
        });
        LightGroup &group = found == groups.end() ? groups.emplaceBack(kind) : *found;
        ++group.count;
        group.casterCount += casterCount-- > 0 ? 1 : 0;
    }
    return groups;
}

qsizetype putCastersFirst(QList<PlacedLight> &lights, const Scene &scene)
{
    const QList<Id> casters = scene.shadows.enabled ? shadowCasters(lights) : QList<Id>();
    std::ranges::stable_partition(lights, [&](const PlacedLight &light) { return casters.contains(light.node); });
    std::ranges::stable_sort(std::span(lights).first(casters.size()), {}, [](const PlacedLight &placed) {
        return std::pair(placed.light.type, groupOf(placed.light).falloff);
    });
    return casters.size();
}

UniformValues sceneUniforms(const Scene &scene, const QList<PlacedLight> &lights, double time)
{
    const auto color = [&](const Color &picked, double intensity = 1) {
        return numbersOf(glm::dvec3(workingColor(picked, scene.colorSpace)) * intensity);
    };
    UniformValues values{{"_Time", timeUniform(time)},
                         {"cameraPosition", numbersOf(scene.camera.position)},
                         {"cameraForward", numbersOf(scene.camera.forward())},
                         {"ambientColor", color(scene.ambient)},
                         {"skyZenith", color(scene.sky.zenith, scene.sky.intensity)},
                         {"skyHorizon", color(scene.sky.horizon, scene.sky.intensity)},
                         {"skyGround", color(scene.sky.ground, scene.sky.intensity)},
                         {"fogColor", color(scene.fog.color)},
                         {"fogStart", {scene.fog.start}},
                         {"fogEnd", {scene.fog.end}},
                         {"fogDensity", {scene.fog.density}},
                         {"exposure", {std::exp2(scene.display.exposure)}}};
    for (const PlacedLight &placed : lights) {
        const Light &light = placed.light;
        const QString group = groupOf(light).name();
        const auto add = [&](const char *array, const language::Numbers &numbers) {
            values[group + array].append(numbers.data(), numbers.size());
        };
        add("Color", color(light.color, light.intensity));
        add("Direction", numbersOf(placed.direction));
        add("Position", numbersOf(glm::dvec4(placed.position, light.radius)));
        add("Terms", numbersOf(light.coefficients));
        add("Cone", numbersOf(glm::cos(glm::radians(glm::dvec2(light.innerAngle, light.outerAngle)))));
    }
    return values;
}

language::Numbers propertyUniform(const Look &look, const Property &property, ColorSpace space)
{
    const Value value = look.value(property);
    if (const auto *texture = std::get_if<Texture>(&value))
        return numbersOf(glm::dvec4(texture->scale, texture->offset));
    if (const auto *vector = std::get_if<glm::dvec4>(&value))
        return numbersOf(property.isSrgb() ? workingColor(*vector, space) : *vector);
    return {std::get<double>(value)};
}

language::Numbers uniformValue(const Look &look, const Property &property, UniformSource source, ColorSpace space,
                               QSize imageSize)
{
    if (source == UniformSource::Rotation) {
        // A quarter turn has an exact zero, which an export can then print.
        const double angle = glm::radians(std::get<Texture>(look.value(property)).rotation);
        return numbersOf(glm::round(glm::dvec2(std::cos(angle), std::sin(angle)) * 1e12) / 1e12);
    }
    if (source == UniformSource::TexelSize) {
        const glm::dvec2 texels =
            imageSize.isEmpty() ? glm::dvec2(1) : glm::dvec2(imageSize.width(), imageSize.height());
        return numbersOf(glm::dvec4(1.0 / texels, texels));
    }
    return propertyUniform(look, property, space);
}

language::Numbers timeUniform(double seconds)
{
    return {seconds / 20, seconds, 2 * seconds, 3 * seconds};
}

} // namespace glint
