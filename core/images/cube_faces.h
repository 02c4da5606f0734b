#pragma once

#include "core/base/problem.h"

#include <QImage>

#include <array>

namespace glint {

/// The longest side of a face that is resampled from a panorama.
constexpr int maxPanoramaFaceSide = 2048;

/// Whether cubeFaces() takes an image of this size.
bool isCubeShaped(QSize size);
/// Checks that an image of this size can be a cube, with a message for the user.
Result<void> checkCubeShape(QSize size, const Place &place);

/// The faces +X, -X, +Y, -Y, +Z and -Z in OpenGL's orientation, top row first, as Format_RGBA8888. The image is a
/// 2:1 panorama whose centre faces +X, a 4:3 or 3:4 cross around +Z, or a 6:1 or 1:6 strip in the faces' order.
Result<std::array<QImage, 6>> cubeFaces(const QImage &image, const Place &place);

/// The faces side by side, which is one of the layouts that cubeFaces() takes. Null unless they are alike in size.
QImage stripOf(const QList<QImage> &faces);

} // namespace glint
