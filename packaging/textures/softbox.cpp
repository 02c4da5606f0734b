#include "packaging/textures/softbox.h"

#include <glm/glm.hpp>

#include <array>
#include <numbers>

namespace glint::textures {
namespace {

/// A lamp or a black flag, which faces the middle of the room.
struct Panel
{
    glm::dvec3 direction;
    glm::dvec2 halfSize; ///< At a distance of 1.
    double radiance;
};

constexpr std::array<Panel, 6> panels{{{{-2.4, 2.6, 3.4}, {0.42, 0.3}, 5},
                                       {{3.8, 0.5, 1.9}, {0.13, 0.75}, 3},
                                       {{1.4, 2.6, -3.6}, {0.6, 0.22}, 3.5},
                                       {{-3.8, 0.3, -1.2}, {0.11, 0.7}, 2.5},
                                       {{2.4, 0.2, 3.4}, {0.12, 0.65}, 0.04},
                                       {{-4, 0.2, 0.6}, {0.14, 0.65}, 0.04}}};

/// The walls brighten upwards, and the floor has a pool of light before the subject and its shadow behind.
double roomTowards(const glm::dvec3 &direction)
{
    const auto glow = [&](const glm::dvec3 &center, double tightness) {
        return std::exp(tightness * (glm::dot(direction, glm::normalize(center)) - 1));
    };
    const double wall = 0.15 + (0.3 * glm::smoothstep(0.0, 0.9, direction.y)) + (0.55 * glow({-0.4, 0.8, 0.7}, 3));
    const double lit = 0.07 + (0.95 * glow({-0.35, -0.75, 0.6}, 6)) + (0.6 * glow({0.8, -0.6, 0}, 9))
                       + (0.3 * glow({-0.7, -0.6, -0.5}, 5));
    return glm::mix(lit * (1 - (0.85 * glow({0.1, -1, -0.1}, 14))), wall,
                    glm::smoothstep(-0.02, 0.02, direction.y));
}

double radianceFrom(const glm::dvec3 &direction)
{
    constexpr double corner = 0.05;
    double radiance = roomTowards(direction);
    for (const Panel &panel : panels) {
        const glm::dvec3 axis = glm::normalize(panel.direction);
        const glm::dvec3 right = glm::normalize(glm::cross({0, 1, 0}, axis));
        const glm::dvec2 place =
            glm::dvec2(glm::dot(direction, right), glm::dot(direction, glm::cross(axis, right)))
            / std::max(glm::dot(direction, axis), 1e-6);
        const double outside = glm::length(glm::max(glm::abs(place) - panel.halfSize + corner, 0.0));
        const double fromMiddle = std::min(glm::dot(place / panel.halfSize, place / panel.halfSize), 2.0);
        radiance =
            glm::mix(panel.radiance * (1 - (0.3 * fromMiddle)), radiance, glm::smoothstep(0.03, 0.07, outside));
    }
    return radiance;
}

} // namespace

QImage softboxSky()
{
    QImage image(1024, 512, QImage::Format_RGBX32FPx4);
    for (int y = 0; y < image.height(); ++y) {
        const double down = std::numbers::pi * (y + 0.5) / image.height();
        for (int x = 0; x < image.width(); ++x) {
            const double around = std::numbers::pi * (((x + 0.5) / image.height()) - 1);
            const double radiance = radianceFrom(
                {std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around)});
            reinterpret_cast<glm::vec4 *>(image.scanLine(y))[x] = {glm::vec3(float(radiance)), 1};
        }
    }
    return image;
}

} // namespace glint::textures
