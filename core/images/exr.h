#pragma once

#include "core/images/panorama.h"

#include <QImage>

namespace glint {

bool isExr(QByteArrayView bytes);

/// Reads an OpenEXR file's colours, as Rec. 709. It throws a Rejection at a damaged file.
PanoramaBuilder readExr(QByteArrayView bytes, const Place &place);
/// An OpenEXR file as a texture of Format_RGBA32FPx4, with its numbers as they are. One channel alone is a grey.
QImage readExrTexture(QByteArrayView bytes, const Place &place);

} // namespace glint
