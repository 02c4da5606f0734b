#pragma once

#include "core/shaderlab/passes.h"

namespace glint::unity {

/// The functions glintFixedVertex and glintFixedPixel, for a pass that has no program. It throws a Rejection.
QString fixedFunctionCode(const CodePass &pass, const QList<Property> &properties);

} // namespace glint::unity
