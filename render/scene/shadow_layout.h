#pragma once

#include "core/scene/placing.h"

#include <QRect>

#include <span>

namespace glint {

/// How a light sees what casts its shadows: in one picture where that can hold it all, else in a cube's six.
struct ShadowLayout
{
    struct Face
    {
        glm::dmat4 clipFromWorld{1}; ///< Into OpenGL's clip space.
        QRect rect;                  ///< In the map, from its bottom left corner.

        bool operator==(const Face &) const = default;
    };

    QRect rect;           ///< Of all its faces.
    QList<Face> faces;    ///< A cube's are +X, -X, +Y, -Y, +Z, -Z.
    glm::dvec3 center{0}; ///< Of the cube.
    double blur = 0;      ///< The radius of the penumbra, in the world.
    double texel = 0;     ///< A texel's width in the world, where the clip space's w is 1.

    bool operator==(const ShadowLayout &) const = default;
};

/// The layouts that share one depth map.
struct ShadowAtlas
{
    QSize size{0, 0};
    QList<ShadowLayout> layouts;

    bool operator==(const ShadowAtlas &) const = default;
};

/// A larger picture may have a larger map.
ShadowAtlas layOutShadows(std::span<const PlacedLight> lights, const Box &casters, double softness,
                          double pictureHeight);

/// Looks up from a square of the ground, to a height. Its rows run towards -Z, as the ground's V does.
ShadowAtlas layOutUndersides(const glm::dvec3 &center, double halfWidth, double height, double pictureUp);

} // namespace glint
