#pragma once

#include "core/images/panorama.h"

namespace glint {

bool isExr(QByteArrayView bytes);

/// Reads an OpenEXR file's colours, as Rec. 709. It throws a Rejection at a damaged file.
PanoramaBuilder readExr(QByteArrayView bytes, const Place &place);

} // namespace glint
