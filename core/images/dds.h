#pragma once

#include "core/base/problem.h"

#include <QImage>

namespace glint {

/// The largest level of a DDS texture as Format_RGBA8888; a cube's six faces come side by side. It throws a
/// Rejection at a damaged file or an encoding that is not read.
QImage readDds(QByteArrayView bytes, const Place &place);

} // namespace glint
