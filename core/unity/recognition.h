#pragma once

#include "core/scene/unity_link.h"
#include "core/unity/shader_file.h"

namespace glint::unity {

/// A link to the shader's properties at their defaults, which drives nothing yet.
UnityLink linkOf(const Shader &shader);

/// The closest effect, driven by those of the link's properties whose names and ranges are recognised.
Look previewOf(const Shader &shader, UnityLink link);

} // namespace glint::unity
