#pragma once

#include "render/scene/frame.h"

namespace glint {

/// The flat background as the canvas holds it. Its alpha is 0, since no surface covers it.
glm::vec4 flatBackgroundOf(const View &view);

/// Whether a view's background is that colour alone, with no sky or fog over it.
bool hasFlatBackground(const View &view);

/// `exposure` and `brightest`, which all that is drawn on the canvas applies.
UniformValues canvasUniforms(const FrameContext &frame, const View &view);

/// Fills the view's rectangle with its background, and clears the depth there.
void addBackdrop(const FrameContext &frame, const View &view, RenderPass &pass);

} // namespace glint
