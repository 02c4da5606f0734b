#pragma once

#include <QByteArray>

namespace glint {

// What the HLSL from SPIRV-Cross needs before Direct3D can take it.

/// Gives a pixel shader an input for every varying of the vertex shader. Direct3D joins the stages by register,
/// and FXC hands those out in the order of the declarations, so an input that an optimiser has dropped would shift
/// all that follow it.
QByteArray withEveryVarying(const QByteArray &pixel, const QByteArray &vertex);

/// Writes each `discard` as a `clip`, since FXC stumbles over more than one, and switches off its false warnings.
QByteArray withFxcHabits(QByteArray hlsl);

/// Starts local structs at zero. GLSL may pass one that is half filled as `inout`, which FXC refuses.
QByteArray withStructsZeroed(const QByteArray &hlsl);

} // namespace glint
