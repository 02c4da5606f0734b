#pragma once

#include "render/scene/frame.h"

namespace glint {

/// Adds the passes that turn the canvas into the target's picture: bloom, the tone curve, the mean of each pixel's
/// samples and of the frames of a refinement, and sRGB. `last` is the pass that draws into the target.
void planDisplay(const FrameContext &frame, const QList<View> &views, const Framebuffer &canvas, RenderPass last,
                 QList<RenderPass> &passes);

} // namespace glint
