#pragma once

#include "render/scene/frame.h"

namespace glint {

/// Adds the passes that blur whatever is brighter than white in a rectangle of a canvas, and gives their result.
/// The glow's widths are shares of the rectangle's height, so a picture looks the same at any size.
Sampled planBloom(const FrameContext &frame, const Framebuffer &canvas, const QRect &rect,
                  QList<RenderPass> &passes);

} // namespace glint
