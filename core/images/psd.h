#pragma once

#include "core/base/problem.h"

#include <QImage>

namespace glint {

/// The merged picture of a Photoshop document, as Format_RGBA8888, RGBA64 or RGBA32FPx4 by its depth. Alpha is its
/// transparency, else its first alpha channel. It throws a Rejection at a damaged file.
QImage readPsd(QByteArrayView bytes, const Place &place);

} // namespace glint
