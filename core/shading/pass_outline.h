#pragma once

#include "core/shading/specialized_effect.h"
#include "core/shading/technique.h"

namespace glint {

/// All that is known of a pass before its code is printed: its state, its inputs and what its hooks use.
Pass outlinePass(const SpecializedEffect &effect, const EffectPass &pass, const ProgramKey &key);

} // namespace glint
