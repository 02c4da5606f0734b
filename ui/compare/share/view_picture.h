#pragma once

#include "ui/compare/studio/studio.h"

namespace glint {

/// What the viewport shows, with labels and loupe but without gizmos, laid out afresh for another size.
Result<QImage> viewPicture(const Studio &studio, QSize size);

/// The viewport's own size, in pixels.
QSize viewSize(const Studio &studio);

void copyView(const Studio &studio);

} // namespace glint
