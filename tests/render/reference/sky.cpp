#include "tests/render/reference/sky.h"

#include "core/base/files.h"
#include "tests/render/reference/sampler.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace glint::reference {

using std::numbers::pi;

SkyLight::SkyLight(const Scene &scene) : m_sky(scene.sky), m_decodes(scene.colorSpace == ColorSpace::Linear)
{
    if (!m_sky.showsImage())
        return;
    Problems warnings;
    m_image = require(decodePanorama(require(readBytes(m_sky.image, maxTextFileBytes)), {}, warnings));
    for (int y = 0; y < m_image.height; ++y) {
        const double down = pi * (y + 0.5) / m_image.height;
        for (int x = 0; x < m_image.width; ++x) {
            // Turning about +Y takes +X towards -Z, which lowers atan2(z, x).
            const double around = (2 * pi * (((x + 0.5) / m_image.width) - 0.5)) - glm::radians(m_sky.rotation);
            m_texels.push_back(
                {{std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around)},
                 glm::dvec3(m_image.at(x, y)) * m_sky.intensity,
                 std::sin(down) * 2 * pi * pi / (m_image.width * m_image.height)});
        }
    }
}

glm::dvec3 SkyLight::gathered(const glm::dvec3 &normal) const
{
    if (m_texels.empty())
        return gradient(normal.y, 1);
    glm::dvec3 irradiance(0);
    for (const Texel &texel : m_texels)
        irradiance += texel.radiance * (std::max(glm::dot(normal, texel.direction), 0.0) * texel.solidAngle);
    return irradiance / pi;
}

glm::dvec3 SkyLight::mirrored(const glm::dvec3 &direction, double roughness) const
{
    const double alpha = std::pow(std::clamp(roughness, 0.0, 1.0), 2);
    if (m_texels.empty())
        return gradient(direction.y, alpha);
    if (alpha > 0 && alpha < 2 * pi / m_image.width)
        qFatal("the reference's sky has too few texels for a roughness of %g", roughness);
    return alpha == 0 ? sharp(direction) : convolved(direction, alpha);
}

glm::dvec3 SkyLight::gradient(double y, double blur) const
{
    const auto working = [&](const Color &picked) { return m_decodes ? decoded(picked) : glm::dvec3(picked); };
    const double height = std::lerp(std::sqrt(std::clamp(y, 0.0, 1.0)), 0.55 + y / 4, blur);
    const double t = std::clamp(0.5 + y / (2 * std::lerp(0.015, 1.0, blur)), 0.0, 1.0);
    const glm::dvec3 above = glm::mix(working(m_sky.horizon), working(m_sky.zenith), height);
    return m_sky.intensity * glm::mix(working(m_sky.ground), above, t * t * (3 - 2 * t));
}

glm::dvec3 SkyLight::sharp(const glm::dvec3 &direction) const
{
    const double u = 0.5 + ((std::atan2(direction.z, direction.x) + glm::radians(m_sky.rotation)) / (2 * pi));
    const glm::dvec2 place((u * m_image.width) - 0.5, (std::acos(direction.y) / pi * m_image.height) - 0.5);
    const glm::ivec2 corner = glm::floor(place);
    const auto texel = [&](int right, int down) {
        const int row = std::clamp(corner.y + down, 0, m_image.height - 1);
        const int column = corner.x + right + (row == corner.y + down ? 0 : m_image.width / 2); // over the pole
        return glm::dvec3(m_image.at(((column % m_image.width) + m_image.width) % m_image.width, row));
    };
    const glm::dvec2 t = glm::fract(place);
    return m_sky.intensity
           * glm::mix(glm::mix(texel(0, 0), texel(1, 0), t.x), glm::mix(texel(0, 1), texel(1, 1), t.x), t.y);
}

glm::dvec3 SkyLight::convolved(const glm::dvec3 &direction, double alpha) const
{
    glm::dvec3 sum(0);
    double weights = 0;
    for (const Texel &texel : m_texels) {
        const double cosine = glm::dot(direction, texel.direction);
        if (cosine <= 0)
            continue;
        const double root = ((1 + cosine) / 2 * ((alpha * alpha) - 1)) + 1;
        const double weight = cosine * texel.solidAngle / (root * root);
        sum += texel.radiance * weight;
        weights += weight;
    }
    return sum / weights;
}

} // namespace glint::reference
