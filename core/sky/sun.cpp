#include "core/sky/sun.h"

#include "core/sky/resampling.h"

#include <numbers>

namespace glint {
namespace {

constexpr double sunRadius = glm::radians(10.0); // with its halo
constexpr double ringRadius = glm::radians(15.0);
/// How many times as bright as the ring around it a sun's texels are.
constexpr double leastContrast = 4;
/// A spot whose light is a smaller share of the sky's mean would cast no shadow to be seen.
constexpr double leastShare = 0.02;

double brightnessOf(const glm::dvec3 &color)
{
    return (color.r + color.g + color.b) / 3;
}

/// In a small copy, so that the spot with the most light wins over one hot texel.
glm::dvec3 brightestDirection(const Panorama &panorama)
{
    const Panorama small = sampleGridOf(panorama, 128).radiance;
    const auto index = int(std::ranges::max_element(small.texels, {}, brightnessOf) - small.texels.begin());
    return small.direction(index % small.width, index / small.width);
}

/// Calls `visit(x, y, direction)` for the texels up to an angle from `center`.
template<class Visitor>
void forEachWithin(const Panorama &panorama, const glm::dvec3 &center, double angle, const Visitor &visit)
{
    const double leastCosine = std::cos(angle);
    for (int y = 0; y < panorama.height; ++y) {
        if (std::abs(std::acos(panorama.direction(0, y).y) - std::acos(center.y)) > angle)
            continue;
        for (int x = 0; x < panorama.width; ++x) {
            if (const glm::dvec3 direction = panorama.direction(x, y); glm::dot(direction, center) >= leastCosine)
                visit(x, y, direction);
        }
    }
}

double ringBrightness(const Panorama &panorama, const glm::dvec3 &center)
{
    double sum = 0;
    double area = 0;
    forEachWithin(panorama, center, ringRadius, [&](int x, int y, const glm::dvec3 &direction) {
        if (glm::dot(direction, center) < std::cos(sunRadius)) {
            sum += brightnessOf(panorama.at(x, y)) * panorama.solidAngle(y);
            area += panorama.solidAngle(y);
        }
    });
    return area > 0 ? sum / area : HUGE_VAL;
}

} // namespace

std::optional<Sun> takeOutSun(Panorama &panorama)
{
    const glm::dvec3 center = brightestDirection(panorama);
    const double ceiling = leastContrast * ringBrightness(panorama, center);
    const auto excessAt = [&](int x, int y) {
        const double brightness = brightnessOf(panorama.at(x, y));
        return glm::dvec3(panorama.at(x, y)) * (brightness > ceiling ? 1 - (ceiling / brightness) : 0);
    };

    Sun sun;
    forEachWithin(panorama, center, sunRadius, [&](int x, int y, const glm::dvec3 &direction) {
        const glm::dvec3 light = excessAt(x, y) * panorama.solidAngle(y) / std::numbers::pi;
        sun.color += light;
        sun.direction += direction * brightnessOf(light);
    });
    if (brightnessOf(sun.color) <= leastShare * brightnessOf(meanRadiance(panorama)))
        return std::nullopt;
    forEachWithin(panorama, center, sunRadius, [&](int x, int y, const glm::dvec3 &) {
        panorama.at(x, y) = glm::dvec3(panorama.at(x, y)) - excessAt(x, y);
    });
    sun.direction = glm::normalize(sun.direction);
    return sun;
}

} // namespace glint
