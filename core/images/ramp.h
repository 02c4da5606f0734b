#pragma once

#include "core/scene/texture.h"

#include <QImage>

namespace glint {

/// Wide enough that a step's edge stays sharp, and within a pixel of its place, on an object that fills a window.
constexpr int rampWidth = 1024;

/// One row, as Format_RGBA8888. A texel has the gradient's colour at the texel's centre, but the first and the
/// last have those at 0 and 1, so that a clamped lookup gives the ends exactly.
QImage rampImage(const Gradient &gradient);

} // namespace glint
