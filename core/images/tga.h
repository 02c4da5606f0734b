#pragma once

#include "core/base/problem.h"

#include <QImage>

#include <optional>

namespace glint {

/// TGA has no signature: this gives the image's size if the first bytes make sense as a TGA header.
std::optional<QSize> tgaSize(QByteArrayView bytes);

/// Colour, grey or palette, plain or run-length coded, from any corner; Qt's reader takes only the first kind.
Result<QImage> decodeTga(QByteArrayView bytes, const Place &place);

} // namespace glint
