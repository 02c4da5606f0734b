#pragma once

#include "core/images/image_size.h"
#include "core/scene/texture.h"

namespace glint {

constexpr qint64 maxImageFileBytes = qint64(2047) << 20;

/// Whether an image is missing through no fault of its file, so that going on without it would be wrong.
inline bool isOutOfMemory(const Result<QImage> &image)
{
    return !image && image.error().cause == noMemoryForImage;
}

/// The usual ending of the format that the bytes are in, whatever their file is called; empty if it is not read.
QString imageEnding(QByteArrayView bytes);

/// As Format_RGBA8888, or Format_RGBA64 for a use that keeps 16 bits, with straight alpha and the top row first.
/// Colour profiles and camera orientation are ignored, as engines ignore them.
Result<QImage> decodeImage(const QByteArray &bytes, const Place &place, ImageUse use = ImageUse::Colors);

} // namespace glint
