#include "tests/render/reference/shadow.h"

#include "tests/render/reference/vertex_stage.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace glint::reference {
namespace {

std::vector<const WorldLight *> castingLights(const World &world)
{
    std::vector<const WorldLight *> shining;
    bool isChosen = false;
    for (const WorldLight &source : world.lights) {
        isChosen = isChosen || source.light.shadows == true;
        if (world.scene.shadows.enabled && glm::any(glm::greaterThan(source.color, glm::dvec3(0))))
            shining.push_back(&source);
    }
    if (!isChosen && !shining.empty())
        shining.resize(1);
    std::erase_if(shining, [&](const WorldLight *source) { return !source->light.shadows.value_or(!isChosen); });
    return shining;
}

} // namespace

Shadow::Shadow(const World &world) : m_lights(castingLights(world))
{
    if (m_lights.empty())
        return;
    glm::dvec3 low(HUGE_VAL);
    glm::dvec3 high(-HUGE_VAL);
    for (const WorldMesh &mesh : world.meshes) {
        const Material *material = world.scene.material(mesh.material);
        const Look look = material ? material->look : Look();
        if (look.alphaMode == AlphaMode::Cutout || look.shading == ShadingRate::Vertex)
            qFatal("the reference has no shadows for cut-outs or per-vertex shading");
        const std::vector<WorldVertex> vertices = placeVertices(mesh, look);
        const bool casts = Layers(look).blend == Blend::Off;
        std::array<glm::dvec3, 3> corners{};
        for (quint32 i = 0; i < mesh.part.indexCount; ++i) {
            corners[i % 3] = vertices[mesh.model->indices[mesh.part.firstIndex + i]].position;
            low = glm::min(low, corners[i % 3]);
            high = glm::max(high, corners[i % 3]);
            if (i % 3 == 2 && casts)
                m_triangles.push_back(corners);
        }
    }
    constexpr double texels = 0.015; // about four of the smallest map's, as a share of the scene's radius
    m_edgeRadius = (0.1 * world.scene.shadows.softness + texels) * glm::distance(low, high) / 2;
}

bool Shadow::casts(const WorldLight &light) const
{
    return std::ranges::contains(m_lights, &light);
}

Shadow::State Shadow::at(const WorldLight &light, const glm::dvec3 &position, const glm::dvec3 &normal) const
{
    const glm::dvec3 center = position + 1e-6 * normal;
    const glm::dvec3 across =
        unit(glm::cross(normal, std::abs(normal.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0)));
    const glm::dvec3 along = glm::cross(normal, across);
    const bool isCenterHidden = isHidden(light, center);
    constexpr int rays = 8;
    for (int ray = 0; ray < rays; ++ray) {
        const double angle = 2 * std::numbers::pi * ray / rays;
        if (isHidden(light, center + m_edgeRadius * (std::cos(angle) * across + std::sin(angle) * along))
            != isCenterHidden)
            return State::NearAnEdge;
    }
    return isCenterHidden ? State::Hidden : State::Lit;
}

Shadow::State Shadow::onFacet(const WorldLight &light, const glm::dvec3 &position, const glm::dvec3 &normal) const
{
    const State state = at(light, position, normal);
    return state == at(light, position + m_edgeRadius / 4 * normal, normal) ? state : State::NearAnEdge;
}

bool Shadow::isHidden(const WorldLight &light, const glm::dvec3 &position) const
{
    const bool isSun = light.light.type == LightType::Directional;
    const glm::dvec3 toLight = isSun ? -light.direction : light.position - position;
    return std::ranges::any_of(m_triangles, [&](const std::array<glm::dvec3, 3> &corners) {
        // The way to the light as a sum of the ways to the corners: it meets the triangle at 1 / the weights' sum.
        const glm::dvec3 weights =
            glm::inverse(glm::dmat3(corners[0] - position, corners[1] - position, corners[2] - position))
            * toLight;
        return weights.x >= 0 && weights.y >= 0 && weights.z >= 0
               && (isSun || weights.x + weights.y + weights.z > 1);
    });
}

} // namespace glint::reference
