#pragma once

#include "render/scene/shadows.h"
#include "render/scene/view.h"

namespace glint {

/// What the views of a frame share.
struct FrameContext
{
    Gpu &gpu;
    Assets &assets;
    Programs &programs;
    DrawLists &drawLists;
    ShadowMaps &shadows;
    QList<RenderPass> &shadowPasses;
    RenderPass &scenePass;
    bool isRaw = false; ///< Nothing is clamped.
};

/// Adds the draws of a view's meshes to the frame: opaque ones by pipeline, the ground, then transparent ones from
/// the back. The view's rectangle must lie inside the target.
void planView(const FrameContext &frame, const View &view);

} // namespace glint
