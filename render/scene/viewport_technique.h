#pragma once

#include "core/language/printer.h"
#include "core/shading/technique.h"

namespace glint {

enum class Samplers {
    Plenty,
    Sixteen, ///< For each stage, as in Direct3D and Metal. A material with many textures then shares them.
};

/// The viewport is one more target of buildTechnique(). Its passes have whole shaders, in Vulkan's GLSL.
/// It throws a Rejection on failure.
Technique viewportTechnique(const ProgramKey &key, Samplers available = Samplers::Plenty,
                            language::LineMarks marks = language::LineMarks::None);

} // namespace glint
