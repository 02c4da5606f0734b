#pragma once

#include "core/fitting/fit.h"
#include "render/offscreen.h"

namespace glint {

/// fitValues() with the real renderer, with `_Time` at `time`.
Result<Fit> matchReference(Offscreen &offscreen, Assets &assets, const FitRequest &request, double time = 0,
                           const FitWatcher &watch = {});

} // namespace glint
