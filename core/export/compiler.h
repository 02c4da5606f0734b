#pragma once

#include "core/base/problem.h"
#include "core/export/trial.h"

namespace glint {

/// Compiles and links a trial's passes with glslang, into SPIR-V for Vulkan: plain uniforms are gathered in
/// blocks, each texture is one with its sampler, and everything keeps its name. GLSL must first pass by the rules
/// of its own #version. A trial that is to be drawn must give a value to all that its code reads. Recent results
/// are kept by their text, so materials that share a program have it compiled once. `clipFromWorld` is the one of
/// the trial's ExportJob.
Result<Technique> compileTrial(const Trial &trial, const glm::dmat4 &clipFromWorld = glm::dmat4(1));

} // namespace glint
