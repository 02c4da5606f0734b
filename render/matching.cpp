#include "render/matching.h"

namespace glint {

Result<Fit> matchReference(Offscreen &offscreen, Assets &assets, const FitRequest &request, double time,
                           const FitWatcher &watch)
{
    const auto draw = [&](const Scene &scene, QSize size) {
        return offscreen.renderUnrounded({.scene = scene, .rect = {{}, size}, .time = time});
    };
    return fitValues(request, assets, draw, watch);
}

} // namespace glint
