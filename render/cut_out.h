#pragma once

#include "render/scene/view.h"

#include <QImage>

namespace glint {

/// A view's meshes with straight alpha, as Format_RGBA8888. `draw` must give Format_RGBX32FPx4.
///
/// The view is drawn over black and over grey, and alpha is what the grey fails to add (Smith and Blinn, "Blue
/// Screen Matting", 1996). That holds for every way of blending, for glass, and for the shadows on a ground.
QImage cutOut(View view, const std::function<QImage(const View &)> &draw);

} // namespace glint
