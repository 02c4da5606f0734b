#pragma once

#include "core/images/panorama.h"

#include <QImage>

/// Ward's Radiance pictures (.hdr): three 8-bit mantissas and a shared exponent for each texel.
namespace glint {

bool isRadiance(QByteArrayView bytes);

/// It throws a Rejection at a damaged file. An EXPOSURE line is ignored, as engines ignore it.
PanoramaBuilder readRadiance(QByteArrayView bytes, const Place &place);

/// The nearest colour that a Radiance file can hold.
glm::vec3 roundedToRadiance(const glm::vec3 &color);

/// The file for an image of floats.
QByteArray radianceBytes(const QImage &image);

} // namespace glint
