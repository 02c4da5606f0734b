#pragma once

#include "core/scene/scene.h"
#include "core/shading/uniforms.h"
#include "core/sky/sun.h"

#include <QImage>

namespace glint {

/// A sky's panorama at each level of blur, side by side in one image. skyLevel() in scene_maths.hlsl says which
/// level a roughness reads. A cube map's mipmaps would have to halve at each level, which leaves too few texels
/// for the irradiance of a sun.
struct SkyAtlas
{
    /// As Format_RGBX16FPx4. A Radiance file holds its texels exactly, so an export draws with the same ones.
    QImage image;
    /// One for each level. Around it lies a border with the texels that are its neighbours on the sphere.
    QList<QRect> levels;
    double scale = 1; ///< Radiance for a texel of 1. It keeps the texels within the range of half floats.
};

struct PrefilteredSky
{
    SkyAtlas lighting;
    std::optional<SkyAtlas> detail; ///< For a sharp background, where the image is finer than the first level.
    std::optional<Sun> sun;         ///< What was taken out of the image.
};

enum class SunIs { InImage, TakenOut };

PrefilteredSky prefilterSky(Panorama panorama, SunIs sun);

/// `skyLevels`, `skyScale` and `skyTurn`.
UniformValues skyUniforms(const SkyAtlas &atlas, const Sky &sky);

/// A panorama of floats as an image, and nothing else changed.
QImage halfFloatImage(const Panorama &panorama);

} // namespace glint
