#pragma once

#include "core/assets/assets.h"

namespace glint {

/// Points the camera at the scene's meshes and adds the default lights, to suit their size and place.
void frameAndLight(Scene &scene, Assets &assets);

/// Fills an empty scene with the material on a built-in shape, under the default lights.
void showMaterial(Scene &scene, Material material);

/// Shows the panorama that the scene's file is, around a mirror ball. It throws a Rejection if that cannot be
/// read.
void showSky(Scene &scene, Assets &assets, Problems &warnings);

} // namespace glint
