#include "tests/engines/cases/description.h"

#include "core/scene/fields.h"

#include <QJsonArray>

namespace glint::test {
namespace {

template<class Value>
QJsonArray listOf(const Value &value)
{
    QJsonArray list;
    for (const double number : numbersOf(value))
        list.append(number);
    return list;
}

template<class Owner, class Enum>
QString nameOf(const QString &field, Enum value)
{
    return fieldOf<Owner>(field)->property.choices[int(value)].name;
}

QJsonObject describeLight(const PlacedLight &placed)
{
    const Light &light = placed.light;
    return {{"type", nameOf<Light>("type", light.type)},
            {"color", listOf(glm::dvec3(light.color))},
            {"intensity", light.intensity},
            {"position", listOf(placed.position)},
            {"direction", listOf(placed.direction)},
            {"radius", light.radius},
            {"falloff", nameOf<Light>("falloff", light.falloff)},
            {"innerAngle", light.innerAngle},
            {"outerAngle", light.outerAngle}};
}

} // namespace

QJsonObject describeScene(const Scene &scene, const ExportJob &job)
{
    QJsonArray lights;
    for (const PlacedLight &placed : placeLights(scene))
        lights.append(describeLight(placed));
    return {{"isLinear", scene.colorSpace == ColorSpace::Linear},
            {"background", listOf(glm::dvec3(scene.background))},
            {"ambient", listOf(glm::dvec3(scene.ambient))},
            {"camera", QJsonObject{{"position", listOf(scene.camera.position)},
                                   {"target", listOf(scene.camera.target)},
                                   {"fov", scene.camera.fov}}},
            {"fog", QJsonObject{{"mode", nameOf<Fog>("mode", scene.fog.mode)},
                                {"color", listOf(glm::dvec3(scene.fog.color))},
                                {"start", scene.fog.start},
                                {"end", scene.fog.end},
                                {"density", scene.fog.density}}},
            {"sky", QJsonObject{{"enabled", scene.sky.enabled},
                                {"zenith", listOf(glm::dvec3(scene.sky.zenith))},
                                {"horizon", listOf(glm::dvec3(scene.sky.horizon))},
                                {"ground", listOf(glm::dvec3(scene.sky.ground))},
                                {"intensity", scene.sky.intensity}}},
            {"lights", lights},
            {"worldFromModel", listOf(job.worldFromModel)},
            {"hasNormalMap", job.key.textures.contains("_BumpMap")},
            {"isPerVertex", job.key.shading == ShadingRate::Vertex}};
}

} // namespace glint::test
