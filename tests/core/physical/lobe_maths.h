#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

/// The BRDFs of glTF 2.0 and its extensions as their papers state them, in doubles. The normal is +Z.
namespace glint::test::lobes {

constexpr double pi = std::numbers::pi;

inline glm::dvec3 direction(double degreesFromNormal, double degreesAround)
{
    const double tilt = glm::radians(degreesFromNormal);
    const double turn = glm::radians(degreesAround);
    return {std::sin(tilt) * std::cos(turn), std::sin(tilt) * std::sin(turn), std::cos(tilt)};
}

inline double largest(const glm::dvec3 &color)
{
    return std::max({color.r, color.g, color.b});
}

inline double schlick(double headOn, double cosine)
{
    return headOn + (1 - headOn) * std::pow(1 - cosine, 5);
}

/// D G / (4 NL NV), for alphas along X and Y.
inline double microfacets(const glm::dvec3 &v, const glm::dvec3 &l, const glm::dvec2 &alphas)
{
    if (l.z <= 0)
        return 0;
    const auto lambda = [&](const glm::dvec3 &w) {
        return (std::sqrt(1 + std::pow(glm::length(glm::dvec2(w) * alphas) / w.z, 2)) - 1) / 2;
    };
    const glm::dvec3 h = glm::normalize(v + l);
    const double slope = glm::length(glm::dvec2(h) / alphas) / h.z;
    const double density = 1 / (pi * alphas.x * alphas.y * std::pow(h.z, 4) * std::pow(1 + slope * slope, 2));
    return density / (1 + lambda(v) + lambda(l)) / (4 * v.z * l.z);
}

inline double fibres(const glm::dvec3 &v, const glm::dvec3 &l, double roughness)
{
    if (l.z <= 0)
        return 0;
    const double alpha = roughness * roughness;
    const auto between = [&](double smooth, double rough) {
        return std::lerp(rough, smooth, std::pow(1 - alpha, 2));
    };
    const auto curve = [&](double x) {
        return between(25.3245, 21.5473) / (1 + between(3.32435, 3.82987) * std::pow(x, between(0.16801, 0.19823)))
               + between(-1.27393, -1.97760) * x + between(-4.85967, -4.32054);
    };
    const auto lambda = [&](double x) { return std::exp(x < 0.5 ? curve(x) : 2 * curve(0.5) - curve(1 - x)); };
    const double sine = glm::length(glm::dvec2(glm::normalize(v + l)));
    const double density = (2 + 1 / alpha) * std::pow(sine, 1 / alpha) / (2 * pi);
    return density / (1 + lambda(v.z) + lambda(l.z)) / (4 * v.z * l.z);
}

/// The integral of a BRDF times the light's cosine, over the hemisphere.
inline double albedoOf(const std::function<double(const glm::dvec3 &light)> &brdf)
{
    constexpr int steps = 200;
    double sum = 0;
    for (int i = 0; i < steps; ++i) {
        for (int j = 0; j < 2 * steps; ++j) {
            const glm::dvec3 light = direction((i + 0.5) * 90 / steps, (j + 0.5) * 180 / steps);
            sum += brdf(light) * light.z * glm::length(glm::dvec2(light));
        }
    }
    return sum * pi * pi / (2 * steps * steps);
}

/// Airy's reflectance of a film on a base, summed over the spectrum with Belcour and Barla's curves of the eye.
inline glm::dvec3 film(double filmIor, double baseIor, double nanometres, double cosine)
{
    const double inside = std::cos(std::asin(std::sin(std::acos(cosine)) / filmIor));
    const double top = schlick(std::pow((filmIor - 1) / (filmIor + 1), 2), cosine);
    const double bottom = schlick(std::pow((baseIor - filmIor) / (baseIor + filmIor), 2), inside);
    const double mean = (top + bottom - 2 * top * bottom) / (1 - top * bottom);
    constexpr double step = 2000; // in waves for each metre
    glm::dvec3 xyz(0);
    for (int i = 500; i < 1500; ++i) {
        const double waves = i * step;
        const double phase = 4 * pi * filmIor * nanometres * 1e-9 * inside * waves + (baseIor > filmIor ? 0 : pi);
        const double beat = 2 * std::sqrt(top * bottom) * std::cos(phase);
        const auto peak = [&](double height, double place, double spread) {
            return height * std::exp(-std::pow(waves - place, 2) / (4 * spread)) / std::numbers::sqrt2;
        };
        const glm::dvec3 eye(peak(5.4856e-13, 1.681e6, 4.3278e9) + peak(9.747e-14, 2.2399e6, 4.5282e9),
                             peak(4.4201e-13, 1.7953e6, 9.3046e9), peak(5.2481e-13, 2.2084e6, 6.6121e9));
        xyz += ((top + bottom + beat) / (1 + top * bottom + beat) - mean) * eye * step / 1.0685e-7;
    }
    const glm::dmat3 rgbFromXyz(3.2404542, -0.969266, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314,
                                0.041556, 1.0572252);
    return glm::max(mean + rgbFromXyz * xyz, 0.0);
}

} // namespace glint::test::lobes
