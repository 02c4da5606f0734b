#pragma once

#include "core/base/problem.h"

#include <QImage>

namespace glint {

/// The longest side of a texture on Direct3D 11 and on desktop GPUs.
constexpr int maxImageSide = 16384;
constexpr qint64 maxImageFileBytes = qint64(2047) << 20;

constexpr QLatin1StringView noMemoryForImage("there is not enough memory for the image");

/// Whether an image is missing through no fault of its file, so that going on without it would be wrong.
inline bool isOutOfMemory(const Result<QImage> &image)
{
    return !image && image.error().cause == noMemoryForImage;
}

/// The usual ending of the format that the bytes are in, whatever their file is called; empty if it is not read.
QString imageEnding(QByteArrayView bytes);

/// As Format_RGBA8888 with straight alpha, top row first. Colour profiles and camera orientation are ignored, as
/// engines ignore them.
Result<QImage> decodeImage(const QByteArray &bytes, const Place &place);

/// Whether a decoded image has no colour, give or take the noise of compression.
bool isGrey(const QImage &image);

} // namespace glint
