#pragma once

#include "core/base/problem.h"

#include <QImage>

#include <span>

namespace glint {

/// The longest side of a texture on Direct3D 11 and on desktop GPUs.
constexpr int maxImageSide = 16384;

constexpr QLatin1StringView noMemoryForImage("there is not enough memory for the image");

// These throw a Rejection, and are for the readers of images.

void checkImageSize(qint64 width, qint64 height, const Place &place);
/// An image whose texels are not yet set.
QImage newImage(qint64 width, qint64 height, QImage::Format format, const Place &place);

/// All of an image's texels, top row first. Its format must have no padding, as none of 4 bytes or more has.
template<class Texel>
std::span<Texel> texelsOf(QImage &image)
{
    auto *texels = reinterpret_cast<Texel *>(image.bits());
    if (!texels)
        throw std::bad_alloc();
    return {texels, size_t(image.sizeInBytes()) / sizeof(Texel)};
}

template<class Texel>
std::span<const Texel> constTexelsOf(const QImage &image)
{
    return {reinterpret_cast<const Texel *>(image.constBits()), size_t(image.sizeInBytes()) / sizeof(Texel)};
}

} // namespace glint
