#pragma once

#include "render/scene/frame.h"

namespace glint {

enum class Meshes {
    All,
    Behind, ///< What shows through the materials that call behind(), which are left out.
};

/// Adds the draws of a view's meshes to a pass: opaque ones by pipeline, the ground, then transparent ones from
/// the back. The view's rectangle must lie inside the pass's target.
void planView(const FrameContext &frame, const View &view, RenderPass &pass);

/// Adds an early pass that draws the view's whole picture, whatever its crop, into a texture with mipmaps.
const Framebuffer &planWholePicture(const FrameContext &frame, const View &view, Meshes meshes);

} // namespace glint
