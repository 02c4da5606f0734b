#pragma once

#include "ui/compare/studio/studio.h"

namespace glint {

// Remarks in the banner for what would otherwise puzzle, each with a button that puts it right.

/// From now on, a change of a swept value, which no cell shows, offers a cell for it.
void followEditsWithOffers(Studio &studio);

/// If the material's specular colour is black.
void offerToShowHighlight(Studio &studio, Id material);

} // namespace glint
