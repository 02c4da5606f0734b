#pragma once

#include "core/unity/material_file.h"
#include "core/unity/shader_file.h"

namespace glint::unity {

/// What Unity has in the place of a GUID for all that is built into it.
constexpr QLatin1StringView builtinGuid("0000000000000000f000000000000000");
constexpr qint64 standardShaderId = 46;
constexpr qint64 bumpedSpecularShaderId = 4;

/// One of Unity's built-in or URP surface shaders, with the properties that matter to a preview.
std::optional<Shader> stockShader(const Reference &reference);

/// How the stock shaders describe a property of this name and type, if any does.
std::optional<Property> stockProperty(const Property &stored);

} // namespace glint::unity
