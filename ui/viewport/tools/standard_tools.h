#pragma once

#include "ui/viewport/tools/navigation.h"

namespace glint {

/// Gives a viewport its camera controls, picking, gizmos and captions. Call it before adding any other tool.
Navigation &addStandardTools(Viewport &viewport);

} // namespace glint
