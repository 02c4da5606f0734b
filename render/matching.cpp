#include "render/matching.h"

namespace glint {

Result<Fit> matchReference(Offscreen &offscreen, Assets &assets, const FitRequest &request, double time,
                           const FitWatcher &watch)
{
    const auto draw = [&](const Scene &scene, QSize size, Finish finish) {
        return offscreen.renderUnrounded({.scene = scene, .rect = {{}, size}, .time = time},
                                         {.samples = finish == Finish::Sketch ? 1 : FrameOptions().samples});
    };
    return fitValues(request, assets, draw, watch);
}

} // namespace glint
