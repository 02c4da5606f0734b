#include "render/scene/shadow_layout.h"

#include <glm/gtc/matrix_transform.hpp>

namespace glint {
namespace {

/// The penumbra's radius at full softness, as a share of the casters' radius.
constexpr double widestBlur = 0.1;
/// With more texels than this across the penumbra's radius, the filter's separate taps would show.
constexpr double texelsInBlur = 5;

glm::dmat4 lookingAlong(const glm::dvec3 &from, const glm::dvec3 &direction)
{
    return glm::lookAtRH(from, from + direction, perpendicular(direction));
}

ShadowLayout fromAfar(const glm::dvec3 &direction, const glm::dvec3 &center, double radius, int side)
{
    const glm::dmat4 clipFromWorld =
        glm::orthoRH_NO(-radius, radius, -radius, radius, -radius, radius) * lookingAlong(center, direction);
    return {
        .rect = {0, 0, side, side}, .faces = {{clipFromWorld, {0, 0, side, side}}}, .texel = 2 * radius / side};
}

ShadowLayout fromOutside(const glm::dvec3 &position, const glm::dvec3 &center, double radius, int side)
{
    const double distance = glm::distance(position, center);
    const double halfAngle = std::asin(radius / distance);
    const glm::dmat4 clipFromWorld =
        glm::perspectiveRH_NO(2 * halfAngle, 1.0, distance - radius, distance + radius)
        * lookingAlong(position, (center - position) / distance);
    return {.rect = {0, 0, side, side},
            .faces = {{clipFromWorld, {0, 0, side, side}}},
            .texel = 2 * std::tan(halfAngle) / side};
}

ShadowLayout fromInside(const glm::dvec3 &position, double reach, int side)
{
    constexpr double spread = 1.25; // wider than a cube's face, so that the filter need not leave it
    const glm::dmat4 projection = glm::perspectiveRH_NO(2 * std::atan(spread), 1.0, reach / 500, reach);
    ShadowLayout layout{.rect = {0, 0, 3 * side, 2 * side}, .center = position, .texel = 2 * spread / side};
    for (int face = 0; face < 6; ++face) {
        glm::dvec3 axis(0);
        axis[face / 2] = face % 2 == 0 ? 1 : -1;
        layout.faces.append(
            {projection * lookingAlong(position, axis), {face / 2 * side, face % 2 * side, side, side}});
    }
    return layout;
}

ShadowLayout layOutShadow(const PlacedLight &light, const Box &casters, double softness, double finest)
{
    const double share = widestBlur * std::clamp(softness, 0.0, 1.0);
    // In steps, so that a slider's drag can keep its map.
    const int side = 64 * int(std::min(2 * texelsInBlur / std::max(share, 1e-6), finest) / 64 + 1);
    const double radius = std::max(1.02 * casters.radius(), 1e-9);
    const double distance = glm::distance(light.position, casters.center());

    ShadowLayout layout;
    if (light.light.type == LightType::Directional) {
        const bool hasDirection = light.direction != glm::dvec3(0);
        layout = fromAfar(hasDirection ? light.direction : glm::dvec3(0, -1, 0), casters.center(), radius, side);
    } else if (distance > 1.3 * radius) {
        layout = fromOutside(light.position, casters.center(), radius, side);
    } else {
        layout = fromInside(light.position, distance + radius, std::min(side, 1024));
    }
    layout.blur = share * radius;
    return layout;
}

} // namespace

ShadowAtlas layOutShadows(std::span<const PlacedLight> lights, const Box &casters, double softness,
                          double pictureHeight)
{
    constexpr int widest = 8192;
    constexpr int gap = 2; // so that filtering reads nothing of a neighbour
    const double finest = std::clamp(2 * pictureHeight, 512.0, lights.size() > 4 ? 1024.0 : 2048.0);
    ShadowAtlas atlas;
    QPoint next;
    for (const PlacedLight &light : lights) {
        ShadowLayout &layout = atlas.layouts.emplaceBack(layOutShadow(light, casters, softness, finest));
        if (next.x() + layout.rect.width() > widest)
            next = {0, atlas.size.height() + gap};
        layout.rect.translate(next);
        for (ShadowLayout::Face &face : layout.faces)
            face.rect.translate(next);
        atlas.size = atlas.size.expandedTo({layout.rect.right() + 1, layout.rect.bottom() + 1});
        next.rx() += layout.rect.width() + gap;
    }
    return atlas;
}

ShadowAtlas layOutUndersides(const glm::dvec3 &center, double halfWidth, double height, double pictureUp)
{
    const QRect rect(0, 0, 256, 256);
    const glm::dmat4 axes({1 / halfWidth, 0, 0, 0}, {0, 0, 2 / height, 0}, {0, -pictureUp / halfWidth, 0, 0},
                          {0, 0, -1, 1});
    return {rect.size(), {{.rect = rect, .faces = {{glm::translate(axes, -center), rect}}}}};
}

} // namespace glint
