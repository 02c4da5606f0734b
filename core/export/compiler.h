#pragma once

#include "core/base/problem.h"
#include "core/export/trial.h"

namespace glint {

/// SPIR-V for Vulkan. Plain uniforms are gathered in blocks, each texture is one with its sampler, no two
/// resources share a binding, and everything keeps its name.
struct CompiledTrial
{
    QByteArray vertex;
    QByteArray pixel;
    QStringList inputs;   ///< Of the vertex stage. In HLSL a struct's member is "input.position".
    QStringList uniforms; ///< Those that it reads, textures too, by their bare names.
};

/// Compiles and links a trial's text with glslang. GLSL must first pass by the rules of its own #version.
/// Recent results are kept by their text, so materials that share a program have it compiled once.
Result<CompiledTrial> compileTrial(const Trial &trial);

} // namespace glint
