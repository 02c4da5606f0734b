#include "core/images/cube_faces.h"

#include <glm/glm.hpp>

#include <numbers>

namespace glint {

bool isCubeShaped(QSize size)
{
    return size.width() == 2 * size.height();
}

Result<std::array<QImage, 6>> cubeFaces(const QImage &image, const Place &place)
{
    if (!isCubeShaped(image.size()))
        return failure(place, "a cube map's image is a panorama, twice as wide as it is high");
    const int side = std::max(image.width() / 4, 1);
    std::array<QImage, 6> faces;
    for (size_t face = 0; face < faces.size(); ++face) {
        faces[face] = QImage(side, side, QImage::Format_RGBA8888);
        for (int i = 0; i < side * side; ++i) {
            const QPoint at(i % side, i / side);
            const double s = (2.0 * at.x() + 1) / side - 1;
            const double t = (2.0 * at.y() + 1) / side - 1;
            const std::array<glm::dvec3, 6> towards{
                {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
            const glm::dvec3 d = glm::normalize(towards[face]);
            const double u = 0.5 + std::atan2(d.z, d.x) / (2 * std::numbers::pi);
            const double v = std::acos(d.y) / std::numbers::pi;
            faces[face].setPixel(at, image.pixel(int(u * image.width()) % image.width(),
                                                 std::min(int(v * image.height()), image.height() - 1)));
        }
    }
    return faces;
}

} // namespace glint
