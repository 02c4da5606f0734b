#pragma once

#include "core/assets/assets.h"
#include "render/gpu/frame_stats.h"
#include "render/scene/view.h"

class QRhi;
class QRhiCommandBuffer;
class QRhiRenderTarget;

namespace glint {

/// After this many frames, a refinement shows no further gain.
constexpr int fullRefinement = 12;

struct FrameOptions
{
    int samples = 4;         ///< The nearest count that the device has is used.
    Color clear{0, 0, 0, 1}; ///< What shows between the views, as picked.
    bool isRaw = false;      ///< For a float target: colours are neither clamped nor encoded.
    /// Without waiting, shaders compile on other threads, and frames leave the target as it is until they have
    /// finished: see FrameStats::awaitsShaders.
    bool waitsForShaders = true;
    /// Counts the frames of a picture at rest from 1. Each looks at other places within the pixels, and the target
    /// gets the mean of all so far. 0 is a frame by itself.
    int refinement = 0;
    double scale = 1; ///< Below 1, the picture is drawn that much smaller, with coarser shapes, and then enlarged.
};

/// The views for a target of another size. Those that touch still touch.
QList<View> resizedViews(QList<View> views, QSize from, QSize to);

/// Draws views into a render target. The viewport, the command line, thumbnails and tests all go through it.
/// A Renderer must be destroyed before its QRhi.
class Renderer
{
public:
    Renderer(QRhi &rhi, Assets &assets);
    ~Renderer();
    Q_DISABLE_COPY_MOVE(Renderer)

    /// Records all passes of a frame. The target needs one sample and no depth buffer: it only receives the
    /// finished picture. Later views cover earlier ones.
    Result<FrameStats> render(QRhiCommandBuffer &commands, QRhiRenderTarget &target, const QList<View> &views,
                              const FrameOptions &options);
    /// Whether any shader that the last frame awaited is unfinished.
    bool isCompiling() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace glint
