#pragma once

#include "core/language/function_library.h"
#include "core/scene/property.h"

namespace glint {

/// Glint's own shader code, checked once.
struct ShaderLibrary
{
    QList<Property> surfaceProperties;
    language::Scope prelude;      ///< Surface, Light, and the replacements for built-in functions.
    language::Scope helpers;      ///< What an effect may call beside the built-in functions.
    language::Scope sceneMaths;   ///< Falloff, fog, sky, tone mapping and sRGB.
    language::Scope surroundings; ///< What an effect may call, and each host defines in its own way.
    language::FunctionLibrary includes{prelude};
};

const ShaderLibrary &shaderLibrary();

} // namespace glint
