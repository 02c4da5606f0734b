#pragma once

#include "core/scene/pose.h"
#include "render/offscreen.h"

namespace glint {

/// How a scene is drawn for somebody else to see.
struct PictureOptions
{
    QSize size{1280, 720};
    int samples = 4;
    bool isRefined = false; ///< As the viewport is at rest.
    bool isTransparent = false;
    double time = 0;
    Pose pose;

    FrameOptions frameOptions() const
    {
        return {.samples = samples, .refinement = isRefined ? fullRefinement : 0};
    }
};

Result<QImage> renderPicture(Offscreen &offscreen, const Scene &scene, const PictureOptions &options);

/// Adds what one picture cost to the figures of a sheet or an animation.
void addCost(FrameStats &total, const FrameStats &picture);

} // namespace glint
