#pragma once

#include <QString>

namespace glint {

// FXC names lines of the HLSL that SPIRV-Cross has made of the viewport's GLSL, and Qt offers no way to carry line
// directives through that translation. Statements do come through, in their order and their blocks.

/// The first error of FXC's log, without its place.
QString firstFxcError(const QString &log);

/// Turns each `#line` before a statement into a statement that only holds the number.
QByteArray withLineStatements(const QByteArray &glsl);

/// The effect's line of the first error that lies in the effect, or 0. `hlsl` was translated from such GLSL, and
/// `log` is what FXC said of it.
int effectLineOfError(const QString &log, const QByteArray &hlsl);

} // namespace glint
