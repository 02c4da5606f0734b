#pragma once

#include "core/scene/property.h"

#include <vector>

// Everything in this folder is written from the published maths (docs/lighting.md). It takes a Scene and triangles
// as data and calls none of the code that it checks.
namespace glint::reference {

glm::dvec3 decoded(const glm::dvec3 &srgb);
glm::dvec3 encoded(const glm::dvec3 &linear);

/// A place in a texture, with how far it moves from one pixel to the next.
struct Footprint
{
    glm::dvec2 uv{0};
    glm::dvec2 acrossPixel{0};
    glm::dvec2 downPixel{0};
    double levelBias = 0;
};

/// A mipmapped texture whose sides are powers of two.
class Sampler
{
public:
    Sampler() = default;
    Sampler(const Texture &texture, bool isDecoded);

    bool isSet() const { return !m_levels.empty(); }
    /// White if it is not set.
    glm::dvec4 sample(const Footprint &footprint) const;

private:
    struct Level
    {
        int width = 0;
        int height = 0;
        WrapPair wrap;
        std::vector<glm::dvec4> texels; ///< Bottom row first.

        const glm::dvec4 &at(int x, int y) const;
        glm::dvec4 bilinear(const glm::dvec2 &uv) const;
        Level halved() const;
    };

    std::vector<Level> m_levels;
    glm::dmat2 m_scaleAndTurn{1};
    bool m_isNearest = false;
    glm::dvec2 m_offset{0};
};

} // namespace glint::reference
