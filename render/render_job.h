#pragma once

#include "core/images/animation_files.h"
#include "core/writing/write_gate.h"
#include "render/sheet.h"

namespace glint {

/// What changes from frame to frame.
enum class Motion {
    None,
    Turntable,  ///< The meshes go once round.
    LightOrbit, ///< The lights do.
    Time,       ///< `_Time` runs as fast as the frames are played.
    Sweep,      ///< A value goes through those of a sweep.
};

/// A picture, a contact sheet, or an animation of either.
struct RenderJob
{
    Scene scene;
    bool isSheet = false; ///< Of the scene's comparison.
    SheetOptions options; ///< A single picture is one cell, and has a label only in a sweep.
    Motion motion = Motion::None;
    int frames = 1;
    double framesPerSecond = 24;
    Sweep sweep; ///< For Motion::Sweep.
};

/// One frame, counted from 0. But for a sweep, the first is the picture that there would be without motion. What
/// it cost is added to `cost`.
Result<QImage> renderFrame(Offscreen &offscreen, Assets &assets, const RenderJob &job, int frame,
                           FrameStats *cost = nullptr);

/// What a job made, not yet written.
struct Rendered
{
    QList<FileWrite> writes;
    FrameStats cost;
    Problems warnings;
    std::shared_ptr<AnimationFiles> frames; ///< It holds what the writes copy.
};

/// Draws and encodes all frames for `path`, and tells `watch` of each.
Result<Rendered> renderFiles(Offscreen &offscreen, Assets &assets, const RenderJob &job, const QString &path,
                             const std::function<void(int frame, const QImage &)> &watch = {});

} // namespace glint
