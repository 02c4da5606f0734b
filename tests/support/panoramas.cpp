#include "tests/support/panoramas.h"

#include "core/images/radiance.h"

namespace glint::test {

Panorama paintPanorama(int width, const std::function<glm::dvec3(const glm::dvec3 &)> &radianceFrom)
{
    Panorama panorama{width, width / 2};
    for (int y = 0; y < panorama.height; ++y) {
        for (int x = 0; x < width; ++x)
            panorama.at(x, y) = radianceFrom(panorama.direction(x, y));
    }
    return panorama;
}

glm::dvec3 mottledSky(const glm::dvec3 &direction)
{
    const auto glow = [&](const glm::dvec3 &center) {
        return std::exp(3 * (glm::dot(direction, glm::normalize(center)) - 1));
    };
    return 0.3 + 1.2 * glm::dvec3(glow({1, 0.4, 0.6}), glow({-0.3, 1, 0.2}), glow({-1, -0.2, -0.8}));
}

QByteArray radianceFileOf(const Panorama &panorama)
{
    QImage image(panorama.width, panorama.height, QImage::Format_RGBX32FPx4);
    for (int y = 0; y < panorama.height; ++y) {
        for (int x = 0; x < panorama.width; ++x)
            reinterpret_cast<glm::vec4 *>(image.scanLine(y))[x] = {panorama.at(x, y), 1};
    }
    return radianceBytes(image);
}

} // namespace glint::test
