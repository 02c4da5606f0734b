#pragma once

#include "core/scene/scene.h"

namespace glint::unity {

struct Conversion
{
    Look look;      ///< It has no link to Unity.
    Problems notes; ///< Where the effect draws otherwise than the shader.
};

/// Makes an effect, called `name`, of the code of a look that has a Unity shader. The scene gives the colour space
/// and the camera. A problem names the shader's line that stands in the way.
Result<Conversion> convertToEffect(const Look &look, const Scene &scene, const QString &name);

/// Gives a material the converted look, which ends its link to any Unity file.
void adoptConversion(Material &material, const Look &converted);

} // namespace glint::unity
