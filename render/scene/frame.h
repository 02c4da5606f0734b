#pragma once

#include "render/scene/shadows.h"

namespace glint {

/// What the views of a frame share.
struct FrameContext
{
    Gpu &gpu;
    Assets &assets;
    Programs &programs;
    DrawLists &drawLists;
    ShadowMaps &shadows;
    Framebuffers &framebuffers;
    QList<RenderPass> &earlyPasses; ///< Those that come before the scene's, in order.
    int samples = 1;
    bool isRaw = false; ///< Nothing is exposed or clamped.
    int refinement = 0; ///< As FrameOptions has it.
    bool isReduced = false;

    /// The settings that a view is shown with: none where it shows no light.
    Display displayOf(const View &view) const
    {
        return view.showsLight() && !isRaw ? view.scene.display : Display();
    }
};

} // namespace glint
