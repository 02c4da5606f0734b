#include "core/images/cube_faces.h"

#include "core/images/images.h"

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace glint {
namespace {

/// Where the faces lie in a grid of squares.
struct CubeLayout
{
    QSize grid;
    std::array<QPoint, 6> cells;
    bool isLastUpsideDown = false; ///< A vertical cross reaches -Z by folding on past -Y.
};

constexpr std::array cubeLayouts{CubeLayout{{4, 3}, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}}},
                                 CubeLayout{{3, 4}, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}}}, true},
                                 CubeLayout{{6, 1}, {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}}},
                                 CubeLayout{{1, 6}, {{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}}}};

const CubeLayout *cubeLayoutOf(QSize size)
{
    const auto found = std::ranges::find_if(cubeLayouts, [&](const CubeLayout &layout) {
        const int side = size.width() / layout.grid.width();
        return QSize(layout.grid.width() * side, layout.grid.height() * side) == size;
    });
    return found == cubeLayouts.end() ? nullptr : &*found;
}

bool isPanorama(QSize size)
{
    return std::abs(size.width() - 2 * size.height()) <= 1 && size.width() > size.height();
}

QImage cutFace(const QImage &image, const CubeLayout &layout, int face)
{
    const int side = image.width() / layout.grid.width();
    const QImage square = image.copy({layout.cells[face] * side, QSize(side, side)});
    return face == 5 && layout.isLastUpsideDown ? square.flipped(Qt::Horizontal | Qt::Vertical) : square;
}

/// The inverse of the OpenGL specification's "Selection of cube map images". `s` runs right and `t` down, from -1
/// to 1.
glm::vec3 cubeDirection(int face, float s, float t)
{
    const std::array<glm::vec3, 6> directions{
        {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
    return glm::normalize(directions[face]);
}

/// Bilinear, wrapping round the horizon and clamped at the poles.
glm::u8vec4 panoramaColor(const QImage &panorama, const glm::vec3 &direction)
{
    constexpr float pi = std::numbers::pi_v<float>;
    const glm::ivec2 size(panorama.width(), panorama.height());
    const glm::vec2 uv(0.5F + std::atan2(direction.z, direction.x) / (2 * pi),
                       std::acos(std::clamp(direction.y, -1.0F, 1.0F)) / pi);
    const glm::vec2 point = uv * glm::vec2(size) - 0.5F;
    const glm::ivec2 corner(glm::floor(point));
    const glm::vec2 share = glm::fract(point);
    const auto across = [&](int y) {
        const auto *row =
            reinterpret_cast<const glm::u8vec4 *>(panorama.constScanLine(std::clamp(y, 0, size.y - 1)));
        return glm::mix(glm::vec4(row[(corner.x + size.x) % size.x]), glm::vec4(row[(corner.x + 1) % size.x]),
                        share.x);
    };
    return {glm::mix(across(corner.y), across(corner.y + 1), share.y) + 0.5F};
}

QImage resampleFace(const QImage &panorama, int face)
{
    const int side = std::clamp(panorama.width() / 4, 1, maxPanoramaFaceSide);
    const auto centre = [&](int texel) { return float(2 * texel + 1) / float(side) - 1; };
    QImage square(side, side, QImage::Format_RGBA8888);
    for (int y = 0; y < square.height(); ++y) {
        auto *row = reinterpret_cast<glm::u8vec4 *>(square.scanLine(y));
        for (int x = 0; x < side; ++x)
            row[x] = panoramaColor(panorama, cubeDirection(face, centre(x), centre(y)));
    }
    return square;
}

} // namespace

bool isCubeShaped(QSize size)
{
    return !size.isEmpty() && (isPanorama(size) || cubeLayoutOf(size));
}

Result<void> checkCubeShape(QSize size, const Place &place)
{
    if (isCubeShaped(size))
        return {};
    return failure(place,
                   QString("an image of %1 x %2 is no cube map; use a 2:1 panorama, a 4:3 or 3:4 cross, or a "
                           "strip of six squares")
                       .arg(size.width())
                       .arg(size.height()));
}

Result<std::array<QImage, 6>> cubeFaces(const QImage &image, const Place &place)
{
    return checkCubeShape(image.size(), place).and_then([&]() -> Result<std::array<QImage, 6>> {
        const QImage source = image.convertToFormat(QImage::Format_RGBA8888);
        const CubeLayout *layout = cubeLayoutOf(image.size());
        std::array<QImage, 6> faces;
        for (int face = 0; face < 6 && !source.isNull(); ++face)
            faces[face] = layout ? cutFace(source, *layout, face) : resampleFace(source, face);
        if (std::ranges::any_of(faces, &QImage::isNull))
            return failure(place, noMemoryForImage);
        return faces;
    });
}

QImage stripOf(const QList<QImage> &faces)
{
    const QSize size = faces.value(0).size();
    if (!std::ranges::all_of(faces, [&](const QImage &face) { return face.size() == size; }))
        return {};
    QImage strip(size.width() * int(faces.size()), size.height(), QImage::Format_RGBA8888);
    for (qsizetype i = 0; i < faces.size() && !strip.isNull(); ++i) {
        const QImage face = faces[i].convertToFormat(QImage::Format_RGBA8888);
        for (int y = 0; y < size.height(); ++y)
            std::copy_n(face.constScanLine(y), face.bytesPerLine(), strip.scanLine(y) + i * face.bytesPerLine());
    }
    return strip;
}

} // namespace glint
