#pragma once

#include "core/scene/placing.h"

#include <QRect>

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

    QSize size;
    QList<Face> faces;    ///< A cube's are +X, -X, +Y, -Y, +Z, -Z.
    glm::dvec3 center{0}; ///< Of the cube.
    double blur = 0;      ///< The radius of the penumbra, in the world.
    double texel = 0;     ///< A texel's width in the world, where the clip space's w is 1.

    bool operator==(const ShadowLayout &) const = default;
};

/// A larger picture may have a larger map.
ShadowLayout layOutShadow(const PlacedLight &light, const Box &casters, double softness, double pictureHeight);

} // namespace glint
