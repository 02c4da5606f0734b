#include "core/shaderlab/engine_values.h"

#include <glm/gtc/matrix_transform.hpp>

#include <numbers>

namespace glint::unity {
namespace {

constexpr glm::dvec3 mirror(-1, 1, 1);
constexpr double usualNear = 0.3;
constexpr double usualFar = 1000;

glm::dmat4 scaling(const glm::dvec3 &factors)
{
    return glm::scale(glm::dmat4(1), factors);
}

/// Of a perspective projection into OpenGL's clip space.
std::pair<double, double> planesOf(const glm::dmat4 &projection)
{
    return {projection[3][2] / (projection[2][2] - 1), projection[3][2] / (projection[2][2] + 1)};
}

} // namespace

EngineLights::EngineLights(const QList<PlacedLight> &lights, qsizetype casterCount)
{
    for (const PlacedLight &placed : lights)
        m_lights.append({placed, m_lights.size() < casterCount ? m_lights.size() : -1});
    const auto brightnessOf = [](const Entry &entry) {
        const Light &light = entry.placed.light;
        return light.intensity * glm::dot(glm::dvec3(decodeSrgb(light.color)), {0.2126, 0.7152, 0.0722});
    };
    const auto isDirectional = [](const Entry &entry) {
        return entry.placed.light.type == LightType::Directional;
    };
    std::ranges::stable_sort(m_lights, {}, [](const Entry &entry) { return entry.placed.light.type; });
    const auto others = std::ranges::stable_partition(m_lights, isDirectional);
    if (others.begin() == m_lights.begin())
        m_lights.prepend({{.light = {.type = LightType::Directional, .intensity = 0}, .direction = {0, -1, 0}}});
    else
        std::ranges::stable_sort(m_lights.begin(), others.begin(), std::greater(), brightnessOf);
}

QList<LightGroup> EngineLights::groups() const
{
    QList<LightGroup> all;
    for (const Entry &entry : m_lights)
        all.append({entry.placed.light.type, Falloff::None, 1, entry.shadowMap >= 0 ? 1 : 0});
    return all;
}

UniformValues EngineLights::uniforms(ColorSpace space) const
{
    UniformValues values;
    const auto add = [&](const char *array, const language::Numbers &numbers) {
        values[QString("glintLight") + array].append(numbers.data(), numbers.size());
    };
    for (const auto &[placed, shadowMap] : m_lights) {
        const Light &light = placed.light;
        const bool isDirectional = light.type == LightType::Directional;
        const glm::dvec2 everywhere(-2, -3);
        const glm::dvec2 cone = glm::cos(glm::radians(glm::dvec2(light.innerAngle, light.outerAngle)));
        add("Position", numbersOf(isDirectional ? glm::dvec4(-placed.direction * mirror, 0)
                                                : glm::dvec4(placed.position * mirror, 1)));
        add("Color", numbersOf(glm::dvec3(workingColor(light.color, space)) * light.intensity));
        add("Axis", numbersOf(glm::dvec4(placed.direction * mirror, light.radius)));
        add("Shape", numbersOf(glm::dvec4(light.type == LightType::Spot ? cone : everywhere,
                                          int(isDirectional ? Falloff::None : light.falloff), shadowMap)));
        add("Terms", numbersOf(light.coefficients));
    }
    return values;
}

glm::dmat4 engineClipFromWorld(const Camera &camera, double aspect, const glm::dmat4 &clipFromWorld)
{
    const auto [nearest, farthest] = planesOf(clipFromWorld * camera.worldFromView());
    return glm::perspectiveRH_NO(glm::radians(camera.fov), aspect, std::clamp(usualNear, nearest / 32, nearest),
                                 std::max(usualFar, farthest))
           * camera.viewFromWorld();
}

UniformValues cameraUniforms(const Scene &scene, const glm::dmat4 &clipFromWorld, QSizeF screen, double time)
{
    const glm::dmat4 projection = clipFromWorld * scene.camera.worldFromView();
    // Z runs from w at the near plane to 0 at the far one.
    const glm::dmat4 reversed = glm::translate(glm::dmat4(1), {0, 0, 0.5}) * scaling({1, 1, -0.5}) * projection;
    const glm::dmat4 view = scene.camera.viewFromWorld() * scaling(mirror);
    const glm::dmat4 forwardView = scaling({1, 1, -1}) * view;
    auto [nearest, farthest] = planesOf(projection);
    if (!(nearest > 0 && farthest > nearest && std::isfinite(farthest)))
        std::tie(nearest, farthest) = std::pair(usualNear, usualFar);
    const Fog &fog = scene.fog;
    const double fogLength = std::max(fog.end - fog.start, 1e-4);
    const double width = screen.width();
    const double height = screen.height();
    return {{"unity_MatrixV", numbersOf(view)},
            {"unity_MatrixInvV", numbersOf(glm::inverse(view))},
            {"unity_MatrixVP", numbersOf(reversed * view)},
            {"unity_MatrixInvVP", numbersOf(glm::inverse(reversed * view))},
            {"unity_MatrixInvP", numbersOf(glm::inverse(reversed))},
            {"glstate_matrix_projection", numbersOf(reversed)},
            {"unity_CameraProjection", numbersOf(projection)},
            {"unity_CameraInvProjection", numbersOf(glm::inverse(projection))},
            {"unity_WorldToCamera", numbersOf(forwardView)},
            {"unity_CameraToWorld", numbersOf(glm::inverse(forwardView))},
            {"_WorldSpaceCameraPos", numbersOf(scene.camera.position * mirror)},
            {"_ProjectionParams", {1, nearest, farthest, 1 / farthest}},
            {"_ScreenParams", {width, height, 1 + (1 / width), 1 + (1 / height)}},
            {"glintScreenTexel", {1 / width, 1 / height, width, height}},
            {"_ZBufferParams", {(farthest / nearest) - 1, 1, (1 / nearest) - (1 / farthest), 1 / farthest}},
            {"_Time", timeUniform(time)},
            {"unity_FogColor", numbersOf(workingColor(fog.color, scene.colorSpace))},
            {"unity_FogParams",
             {fog.density / std::sqrt(std::numbers::ln2), fog.density / std::numbers::ln2, -1 / fogLength,
              (fog.start + fogLength) / fogLength}}};
}

UniformValues objectUniforms(const glm::dmat4 &worldFromPart)
{
    const glm::dmat4 world = scaling(mirror) * worldFromPart * scaling(mirror);
    const bool isFlat = !std::isnormal(glm::determinant(world));
    return {{"unity_ObjectToWorld", numbersOf(world)},
            {"unity_WorldToObject",
             numbersOf(isFlat ? glm::dmat4(glm::transpose(normalMatrix(world))) : glm::inverse(world))},
            {"unity_WorldTransformParams", {0, 0, 0, isMirroring(world) ? -1.0 : 1.0}}};
}

} // namespace glint::unity
