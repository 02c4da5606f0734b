#pragma once

#include "core/scene/scene.h"

namespace glint {

/// What one light adds to a surface, in the working colour space. `diffuse` is not yet multiplied by the albedo.
struct LightResponse
{
    glm::dvec3 diffuse{0};
    glm::dvec3 specular{0};
};

// These run the shader code itself on the CPU, so a plot cannot drift from the picture.

/// A look's `surface` and `lighting` under a white light of strength 1, with every texture at its default.
/// The normal is +Z; both directions are unit vectors.
LightResponse evaluateLighting(const Look &look, ColorSpace space, const glm::dvec3 &toEye,
                               const glm::dvec3 &toLight);

/// A light's falloff, without a spot's cone; 1 for a directional light.
double evaluateFalloff(const Light &light, double distance);

/// Fog visibility, from 1 (clear) to 0, at a depth along the view axis.
double evaluateFog(const Fog &fog, double depth);

/// Light that a curve turns into that colour, or as near to it as light up to 4 comes.
glm::dvec3 lightShownAs(const glm::dvec3 &color, ToneMap curve);

} // namespace glint
