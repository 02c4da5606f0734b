#pragma once

#include <glm/vec3.hpp>

namespace glint {

/// The ways in which engines say how tight a highlight is.
enum class Gloss { Phong, Blinn, Shininess, UrpSmoothness, Smoothness, Roughness, Alpha };

/// The exponent that stands for a roughness of 0. GGX's own least alpha, 0.002, is an exponent of 500,000.
constexpr double largestExponent = 1e6;

/// To and from Blinn's exponent, which is never below 0. A result may lie beyond an engine's slider.
double toBlinn(Gloss gloss, double value);
double fromBlinn(Gloss gloss, double exponent);

/// The tint of a physical material's reflectance that is nearest to a classic highlight of this linear colour.
glm::dvec3 tintForHighlight(const glm::dvec3 &color, double smoothness);

} // namespace glint
