#pragma once

#include "core/assets/assets.h"
#include "core/editing/settings.h"

namespace glint {

/// Whether keepOwnMaps() would carry anything over from this look.
bool hasOwnMaps(const Look &look);

/// Gives a preset's look the maps that belong to the mesh which `old` was made for: its colour, bumps, occlusion
/// and glow, with its cut-outs and sides. Roughness and metal stay the preset's, being what it is chosen for.
void keepOwnMaps(Look &preset, const Look &old);

/// What resetting a setting gives: for a material that came with a model, the value in the model's file; else the
/// default.
Value resetValue(const Scene &scene, const Setting &setting, Assets &assets);

} // namespace glint
