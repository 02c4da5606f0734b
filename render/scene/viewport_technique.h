#pragma once

#include "core/language/printer.h"
#include "core/shading/technique.h"

namespace glint {

/// The viewport is one more target of buildTechnique(). Its passes have whole shaders, in Vulkan's GLSL.
/// It throws a Rejection on failure.
Technique viewportTechnique(const ProgramKey &key, language::LineMarks marks = language::LineMarks::None);

} // namespace glint
