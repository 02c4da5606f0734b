#include "core/scene/gloss.h"

#include <QtGlobal>

#include <algorithm>
#include <cmath>

namespace glint {
namespace {

/// Equal half-brightness angles in the plane of incidence give n = 4 p + ln 2, to within 0.11 for p of 1 or more.
constexpr double phongOffset = 0.7;

double alphaOf(double exponent)
{
    return std::sqrt(2 / (exponent + 2));
}

double exponentOfAlpha(double alpha)
{
    return alpha <= alphaOf(largestExponent) ? largestExponent : 2 / (alpha * alpha) - 2;
}

} // namespace

double toBlinn(Gloss gloss, double value)
{
    const auto unclamped = [&] {
        switch (gloss) {
        case Gloss::Phong:
            return 4 * value + phongOffset;
        case Gloss::Blinn:
            return value;
        case Gloss::Shininess:
            return 128 * value;
        case Gloss::UrpSmoothness:
            return std::min(std::exp2(10 * value + 1), largestExponent);
        case Gloss::Smoothness:
            return exponentOfAlpha((1 - value) * std::abs(1 - value));
        case Gloss::Roughness:
            return exponentOfAlpha(value * std::abs(value));
        case Gloss::Alpha:
            return exponentOfAlpha(value);
        }
        Q_UNREACHABLE();
    };
    return std::max(unclamped(), 0.0);
}

double fromBlinn(Gloss gloss, double exponent)
{
    switch (gloss) {
    case Gloss::Phong:
        return std::max((exponent - phongOffset) / 4, 0.0);
    case Gloss::Blinn:
        return exponent;
    case Gloss::Shininess:
        return exponent / 128;
    case Gloss::UrpSmoothness:
        return (std::log2(std::max(exponent, 1 / largestExponent)) - 1) / 10;
    case Gloss::Smoothness:
        return 1 - std::sqrt(alphaOf(exponent));
    case Gloss::Roughness:
        return std::sqrt(alphaOf(exponent));
    case Gloss::Alpha:
        return alphaOf(exponent);
    }
    Q_UNREACHABLE();
}

// A classic highlight peaks at its colour, and GGX's at its reflectance over 4 alpha squared. More than twice the
// usual reflectance would look like metal under a sky.
glm::dvec3 tintForHighlight(const glm::dvec3 &color, double smoothness)
{
    const double brightest = std::max({color.r, color.g, color.b, 1e-9});
    const double matching = brightest * 4 * std::pow(1 - smoothness, 4) / 0.04;
    return color / brightest * std::clamp(matching, brightest, std::max(brightest, 2.0));
}

} // namespace glint
