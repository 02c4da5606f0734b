#include "core/models/gltf/lights.h"

#include "core/models/assembly/materials.h"

#include <glm/gtc/type_ptr.hpp>

#include <numbers>

namespace glint::gltf {
namespace {

/// glTF's lights and cameras look along their node's -Z.
glm::dvec3 forwardOf(const glm::dmat4 &modelFromNode)
{
    const glm::dvec3 forward = safeNormalize(-glm::dvec3(modelFromNode[2]));
    return forward == glm::dvec3(0) ? glm::dvec3(0, 0, -1) : forward;
}

QString nameOf(const Element &node, const Element &own, const char *otherwise)
{
    for (const Element &named : {node, own}) {
        if (!named["name"].text().trimmed().isEmpty())
            return named["name"].text().trimmed();
    }
    return otherwise;
}

/// Lux and candela are taken as irradiance, of which a light of Glint's gives pi times its intensity.
ModelLight readLight(const Element &node, const Element &json, const glm::dmat4 &modelFromNode, const Box &bounds)
{
    static const QMap<QString, LightType> types{
        {"point", LightType::Point}, {"directional", LightType::Directional}, {"spot", LightType::Spot}};
    if (!types.contains(json["type"].text()))
        json["type"].fail("glTF has no such kind of light");
    const glm::dvec3 position = modelFromNode[3];
    const glm::dvec3 color = glm::make_vec3(json["color"].numbers({1, 1, 1}).constData());
    const double farEnough = 10 * (glm::distance(position, bounds.center()) + bounds.radius());
    const auto angle = [&](const char *key, double usual) {
        return std::clamp(glm::degrees(json["spot"][key].number(usual)), 0.0, 90.0);
    };
    return {nameOf(node, json, "Light"), position,
            Light{.type = types[json["type"].text()],
                  .color = pickedColor({glm::clamp(color, 0.0, 1.0), 1}),
                  .intensity = std::max(json["intensity"].number(1), 0.0) / std::numbers::pi,
                  .radius = json["range"].number(0) > 0 ? json["range"].number(0) : farEnough,
                  .falloff = Falloff::Urp, // the inverse square, faded out towards the radius
                  .direction = forwardOf(modelFromNode),
                  .innerAngle = angle("innerConeAngle", 0),
                  .outerAngle = angle("outerConeAngle", std::numbers::pi / 4)}};
}

/// An orthographic camera becomes a narrow one that stands far back.
ModelCamera readCamera(const Element &node, const Element &json, const glm::dmat4 &modelFromNode,
                       const Box &bounds)
{
    const glm::dvec3 forward = forwardOf(modelFromNode);
    Camera camera{.position = modelFromNode[3]};
    camera.target =
        camera.position
        + forward * std::max(glm::dot(bounds.center() - camera.position, forward), bounds.radius() / 10);
    if (json["orthographic"]) {
        camera.fov = 2;
        const double halfHeight = std::max(std::abs(json["orthographic"]["ymag"].number(1)), 1e-6);
        camera.position = camera.target - forward * halfHeight / std::tan(glm::radians(camera.fov / 2));
    } else {
        camera.fov = std::clamp(glm::degrees(json["perspective"]["yfov"].number(0.7)), 1.0, 170.0);
    }
    return {nameOf(node, json, "Camera"), camera};
}

} // namespace

void addLightsAndCameras(Model &model, const NodeTree &tree, File &file)
{
    constexpr qsizetype mostOfEach = 1000;
    const Box bounds = model.bounds();
    for (const PlacedNode &node : tree.placed()) {
        const glm::dmat4 matrix = tree.modelFromNode(node.index);
        const Result<void> read = attempt([&] {
            file.import().checkLimit(std::max(model.lights.size(), model.cameras.size()), mostOfEach,
                                     "lights or cameras");
            const Element light = node.json.extension("KHR_lights_punctual")["light"];
            if ((light || node.json["camera"]) && !(glm::length(matrix[2]) + glm::length(matrix[3]) < 1e30))
                node.json.fail("the node's transform is too large");
            if (light && node.isVisible)
                model.lights.append(
                    readLight(node.json, file.top().extension("KHR_lights_punctual")["lights"].at(light.whole()),
                              matrix, bounds));
            if (node.json["camera"])
                model.cameras.append(readCamera(node.json, node.json["camera"].in("cameras"), matrix, bounds));
        });
        if (!read)
            file.import().warn("a light or a camera is left out: " + read.error().cause, read.error().place);
    }
}

} // namespace glint::gltf
