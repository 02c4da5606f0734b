#pragma once

#include "core/scene/comparison.h"

#include <QImage>

namespace glint {

/// Where a picture of this size lies in the camera's picture, which spans 0 to 1 from its top left.
QRectF placeOf(QSizeF picture, const LineUp &lineUp, double frameAspect);

/// Zooms around a point of the camera's picture, which keeps the part of the file that it shows.
void zoomAround(LineUp &lineUp, double factor, QPointF point, double frameAspect);

/// The picture where it lies in a frame of this size, on nothing. Null if there is no memory for it.
QImage placedPicture(const QImage &picture, const LineUp &lineUp, QSize frame);

/// The mask in the same frame, as Format_Grayscale8: white where the picture counts.
QImage placedMask(QSizeF picture, const LineUp &lineUp, QSize frame);

} // namespace glint
