#pragma once

#include "core/images/panorama.h"
#include "core/scene/scene.h"

namespace glint::reference {

/// A scene's sky. An image is summed texel by texel for each question, with nothing prefiltered.
class SkyLight
{
public:
    explicit SkyLight(const Scene &scene);

    /// Irradiance over pi.
    glm::dvec3 gathered(const glm::dvec3 &normal) const;
    glm::dvec3 mirrored(const glm::dvec3 &direction, double roughness) const;

private:
    struct Texel
    {
        glm::dvec3 direction;
        glm::dvec3 radiance;
        double solidAngle;
    };

    glm::dvec3 gradient(double y, double blur) const;
    glm::dvec3 sharp(const glm::dvec3 &direction) const;
    glm::dvec3 convolved(const glm::dvec3 &direction, double alpha) const;

    Sky m_sky;
    bool m_decodes;
    Panorama m_image;
    std::vector<Texel> m_texels; ///< Empty for the gradient.
};

} // namespace glint::reference
