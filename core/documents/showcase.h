#pragma once

#include "core/assets/assets.h"

namespace glint {

constexpr QLatin1StringView starterMaterialName("Red plastic");

/// Points the camera at the scene's meshes and adds the default lights, to suit their size and place.
void frameAndLight(Scene &scene, Assets &assets);

/// Fills an empty scene with the material on a built-in shape, under the default lights.
void showMaterial(Scene &scene, Material material);

/// Shows a panorama around a mirror ball.
void showSky(Scene &scene, const QString &image);

/// Adds a studio's light and a tone curve to the default lights, which are dimmed to make room. It does so once.
void useStudioSky(Scene &scene);

/// Switches on the ground, and shadows if they were off.
void standOnGround(Scene &scene);

} // namespace glint
