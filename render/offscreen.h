#pragma once

#include "render/backend.h"
#include "render/renderer.h"

namespace glint {

/// The longest side of a picture.
constexpr int maxPictureSide = 16384;

/// Pictures with no window. It belongs to the thread that made it.
class Offscreen
{
public:
    /// See Device::create().
    static Result<std::unique_ptr<Offscreen>> create(Assets &assets, std::optional<Backend> backend = {},
                                                     const std::shared_ptr<QOffscreenSurface> &surface = {});
    ~Offscreen();
    Q_DISABLE_COPY_MOVE(Offscreen)

    /// As Format_RGBX8888. A large picture is drawn in tiles. It is null while shaders are awaited.
    /// All frames up to the options' refinement are drawn.
    Result<QImage> render(const QList<View> &views, QSize size, const FrameOptions &options = {});
    /// One scene, filling the picture.
    Result<QImage> render(const Scene &scene, QSize size, int samples = 4);
    /// As Format_RGBX32FPx4: what render() gives before it is rounded to eight bits.
    Result<QImage> renderUnrounded(const View &view, const FrameOptions &options = {});
    /// As Format_RGBA8888, with straight alpha that is 0 for the background. The view fills the picture.
    Result<QImage> renderCutOut(const View &view, const FrameOptions &options = {});
    /// A small view that fills the picture, with one sample. The most recent are kept, and are not drawn again.
    Result<QImage> renderOnce(const View &view);

    /// What a view shows at a point of its whole picture (0 to 1 from the top left), before it is clamped, encoded
    /// or rounded to eight bits.
    Result<glm::dvec3> sample(const View &view, QPointF point);

    /// From now on, drawing fails as soon as this says so. It is asked before each frame.
    void cancelWhen(const std::function<bool()> &isCancelled);

    /// Of the last render().
    const FrameStats &stats() const;
    const Device &device() const;

private:
    struct State;
    explicit Offscreen(std::unique_ptr<State> state);
    std::unique_ptr<State> m_state;
};

} // namespace glint
