#pragma once

#include "core/base/problem.h"

#include <QImage>

#include <array>

namespace glint {

/// Whether cubeFaces() takes an image of this size.
bool isCubeShaped(QSize size);

/// A cube map's faces in OpenGL's order and orientation (+X, -X, +Y, -Y, +Z, -Z), each with its top row first.
Result<std::array<QImage, 6>> cubeFaces(const QImage &image, const Place &place);

} // namespace glint
