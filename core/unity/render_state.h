#pragma once

#include "core/scene/material.h"
#include "core/shaderlab/shaderlab.h"

namespace glint::unity {

/// Whether `Cull Off` holds where the shader draws its surface: in its first surface program, or with none, in its
/// first pass. Other passes draw outlines, shadows and lightmaps, and cull as they please.
bool isTwoSided(const shaderlab::File &shader);

/// What the shader's Queue and RenderType tags say.
AlphaMode alphaModeOf(const shaderlab::File &shader);

} // namespace glint::unity
