#include "core/base/text.h"
#include "core/editing/edits.h"
#include "core/editing/references.h"
#include "core/scene/fields.h"

#include <glm/gtc/matrix_transform.hpp>

namespace glint {
namespace {

/// Carries lights that were made for a ball of radius 1 at the origin, seen from +Z, to what a camera sees.
class RigFit
{
public:
    RigFit(const Box &bounds, const Camera &camera) : m_center(bounds.center())
    {
        const glm::dvec3 half = (bounds.max - bounds.min) / 2.0;
        if (const double largest = std::max({half.x, half.y, half.z}); largest > 0)
            m_grain = m_size = largest;
        const glm::dvec3 right = camera.worldFromView()[0];
        m_turn = glm::rotate(glm::dmat4(1), std::atan2(-right.z, right.x), glm::dvec3(0, 1, 0));
    }

    RigFit inverse() const
    {
        RigFit back = *this;
        back.m_size = 1 / m_size;
        back.m_turn = glm::transpose(m_turn);
        back.m_center = back.m_turn * -m_center / m_size;
        back.m_grain = 1;
        return back;
    }

    Node fitted(const PlacedLight &placed, const QString &name) const
    {
        Node node = sized({.name = name, .light = placed.light});
        node.position = tidy(m_center + m_turn * placed.position * m_size, m_grain);
        if (placed.light.type != LightType::Point)
            node.light->direction = tidy(m_turn * placed.direction, 1);
        return node;
    }

    Node sized(Node node) const
    {
        node.position = tidy(node.position * m_size, m_grain);
        Light &light = *node.light;
        if (light.type == LightType::Directional)
            return node;
        light.radius = roundToDigits(light.radius * m_size, 4);
        if (light.falloff == Falloff::Urp) // the only falloff that depends on the distance itself
            light.intensity = roundToDigits(light.intensity * m_size * m_size, 4);
        return node;
    }

private:
    /// Rounds to about a thousandth of `size`, for panels and files.
    static glm::dvec3 tidy(const glm::dvec3 &vector, double size)
    {
        const double perUnit = std::pow(10.0, 3 - std::floor(std::log10(size)));
        const glm::dvec3 rounded = glm::round(vector * perUnit) / perUnit;
        return {roundToDigits(rounded.x, 15), roundToDigits(rounded.y, 15), roundToDigits(rounded.z, 15)};
    }

    glm::dvec3 m_center;
    double m_size = 1;
    double m_grain = 1; ///< The size of what the lights end up around.
    glm::dmat3 m_turn{1};
};

void removeLights(NodeList &nodes)
{
    nodes.editEach([](Node &node) { removeLights(node.children); });
    nodes.removeIf([](const Node &node) { return node.light && node.mesh.isEmpty() && node.children.isEmpty(); });
    nodes.editEach([](Node &node) { node.light.reset(); });
}

void copyLights(Scene &scene, const Scene &rig, const RigFit &fit)
{
    const qsizetype room = std::max<qsizetype>(maxLights - placeLights(scene).size(), 0);
    for (const PlacedLight &placed : placeLights(rig).mid(0, room)) {
        const Node &node = *rig.node(placed.node);
        if (node.follow == Follow::Sky && placed.light.type == LightType::Directional) {
            scene.addNode(
                {.name = node.name, .rotation = node.rotation, .follow = Follow::Sky, .light = node.light});
            continue;
        }
        const Node headlight{.name = node.name,
                             .position = node.position,
                             .rotation = node.rotation,
                             .follow = Follow::Camera,
                             .light = node.light};
        scene.addNode(node.follow == Follow::Camera ? fit.sized(headlight) : fit.fitted(placed, node.name));
    }
}

} // namespace

QString lightLabel(LightType type)
{
    return fieldOf<Light>("type")->property.choices[int(type)].label + " light";
}

Result<Id> addLight(Scene &scene, LightType type, const Box &bounds)
{
    const qsizetype count = placeLights(scene).size();
    if (count >= maxLights)
        return failure({}, QString("no more than %1 lights can be switched on at once").arg(maxLights));
    // Steps of the golden ratio spread new lights across the front, so that none hides another.
    const double angle = glm::radians(140 * glm::fract(0.8 + 0.618034 * double(count)) - 70);
    const glm::dvec3 position(2.2 * std::sin(angle), 1.4, 2.2 * std::cos(angle));
    const Light light{.type = type, .intensity = type == LightType::Directional ? 0.8 : 1.5};
    const PlacedLight placed{.light = light, .position = position, .direction = -glm::normalize(position)};
    return scene.addNode(RigFit(bounds, scene.camera).fitted(placed, lightLabel(type)));
}

void addRigLights(Scene &scene, const Scene &rig, const Box &bounds)
{
    copyLights(scene, rig, RigFit(bounds, scene.camera));
}

Scene lightRigOf(const Scene &scene, const Box &bounds)
{
    Scene rig{.ambient = scene.ambient, .sky = scene.sky};
    copyLights(rig, scene, RigFit(bounds, scene.camera).inverse());
    return rig;
}

void applyLightRig(Scene &scene, const Scene &rig, const Box &bounds)
{
    const Scene before = scene;
    removeLights(scene.nodes);
    addRigLights(scene, rig, bounds);
    scene.ambient = rig.ambient;
    scene.sky = rig.sky;
    followKeys(scene, before);
}

} // namespace glint
