#pragma once

#include "core/language/reach.h"
#include "core/shaderlab/passes.h"

namespace glint::unity {

/// The functions glintSurfaceVertex and glintSurfacePixel, as Unity would generate them for one pass of a surface
/// shader. It throws a Rejection.
QString surfacePassCode(const language::Reach &code, const CodePass &pass);

} // namespace glint::unity
