#include "render/renderer.h"

#include "render/scene/backdrop.h"
#include "render/scene/display.h"
#include "render/scene/screen.h"
#include "render/scene/view_planner.h"

#include <QElapsedTimer>

namespace glint {
namespace {

/// The views that show anything, each cut down to the pixels that it may touch.
QList<View> visibleParts(const QList<View> &views, QSize target)
{
    QList<View> parts;
    for (const View &view : views) {
        const QRect kept = view.rect & view.clip.value_or(view.rect) & QRect({}, target);
        if (view.rect.isEmpty() || view.crop.isEmpty() || kept.isEmpty())
            continue;
        if (kept == view.rect) {
            parts.append(view);
            continue;
        }
        const double across = view.crop.width() / view.rect.width();
        const double down = view.crop.height() / view.rect.height();
        View &part = parts.emplaceBack(view);
        part.rect = kept;
        part.crop = {view.crop.x() + ((kept.x() - view.rect.x()) * across),
                     view.crop.y() + ((kept.y() - view.rect.y()) * down), kept.width() * across,
                     kept.height() * down};
    }
    return parts;
}

int nearestSampleCount(const QRhi &rhi, int wanted)
{
    return std::ranges::min(rhi.supportedSampleCounts(), {}, [&](int count) {
        return std::pair(std::abs(std::log2(double(count) / wanted)), -count);
    });
}

} // namespace

QList<View> resizedViews(QList<View> views, QSize from, QSize to)
{
    const auto moved = [&](QPoint corner) {
        return QPointF(double(corner.x()) * to.width() / from.width(),
                       double(corner.y()) * to.height() / from.height())
            .toPoint();
    };
    const auto resized = [&](const QRect &rect) {
        return QRect(moved(rect.topLeft()), moved(rect.bottomRight() + QPoint(1, 1)) - QPoint(1, 1));
    };
    for (View &view : views) {
        view.rect = resized(view.rect);
        view.clip = view.clip.transform(resized);
    }
    views.removeIf([](const View &view) { return view.rect.isEmpty(); });
    return views;
}

struct Renderer::State
{
    State(QRhi &rhi, Assets &assets)
        : assets(assets), gpu(rhi), programs(rhi), drawLists(assets), shadows(gpu, programs, assets),
          framebuffers(rhi)
    {
    }

    QList<RenderPass> plan(QRhiRenderTarget &target, const QList<View> &views, const FrameOptions &options)
    {
        const RenderPass last{.name = "Display", .target = &target, .clear = options.clear};
        if (views.isEmpty())
            return {last};
        // Blending and antialiasing are linear only in a float target, so the scene goes there first.
        const int samples = nearestSampleCount(gpu.rhi(), options.samples);
        const Framebuffer &canvas =
            framebuffers.take({Framebuffer::Use::Canvas, target.pixelSize(),
                               options.isRaw ? QRhiTexture::RGBA32F : QRhiTexture::RGBA16F, samples});
        QList<RenderPass> early;
        const FrameContext frame{gpu,   assets,  programs,      drawLists,          shadows,          framebuffers,
                                 early, samples, options.isRaw, options.refinement, options.scale < 1};
        RenderPass scene{.name = "Scene", .target = canvas.target.get(), .clear = flatBackgroundOf(views.first())};
        for (auto view = views.begin(); view != views.end(); ++view) {
            const bool coversAnother = std::any_of(
                views.begin(), view, [&](const View &earlier) { return earlier.rect.intersects(view->rect); });
            if (coversAnother || !hasFlatBackground(*view) || flatBackgroundOf(*view) != scene.clear)
                addBackdrop(frame, *view, scene);
            planView(frame, *view, scene);
        }
        QList<RenderPass> late{scene};
        planDisplay(frame, views, canvas, last, late);
        return early + late;
    }

    QList<RenderPass> planEnlarged(QRhiRenderTarget &target, const QList<View> &views, const FrameOptions &options)
    {
        const QSize whole = target.pixelSize();
        const Framebuffer &reduced =
            framebuffers.take({.size = (whole * options.scale).expandedTo({1, 1}), .format = QRhiTexture::RGBA8});
        QList<RenderPass> passes = plan(*reduced.target, resizedViews(views, whole, reduced.kind.size), options);
        addScreenDraw(passes.emplaceBack("Enlarge", &target),
                      {.shader = {"enlarge"}, .rect = {{}, whole}, .textures = {gpu.drawn(reduced.texture)}}, gpu,
                      programs);
        return passes;
    }

    /// A failed allocation must not unwind through the caller's open frame, which could then never be ended.
    Result<QList<RenderPass>> prepare(QRhiRenderTarget &target, const QList<View> &views,
                                      const FrameOptions &options)
    try {
        return attempt([&] {
            const QList<View> parts = visibleParts(views, target.pixelSize());
            QList<RenderPass> passes =
                options.scale < 1 ? planEnlarged(target, parts, options) : plan(target, parts, options);
            gpu.submitUniforms();
            return programs.awaited().isEmpty() ? passes : QList<RenderPass>();
        });
    } catch (const std::bad_alloc &) {
        return failure({}, "there is not enough memory to draw the scene");
    }

    Assets &assets;
    Gpu gpu;
    Programs programs;
    DrawLists drawLists;
    ShadowMaps shadows;
    Framebuffers framebuffers;
};

Renderer::Renderer(QRhi &rhi, Assets &assets) : m_state(std::make_unique<State>(rhi, assets)) {}

Renderer::~Renderer() = default;

Result<FrameStats> Renderer::render(QRhiCommandBuffer &commands, QRhiRenderTarget &target,
                                    const QList<View> &views, const FrameOptions &options)
{
    QElapsedTimer timer;
    timer.start();
    State &state = *m_state;
    const bool assetsChanged = state.drawLists.beginFrame();
    state.gpu.beginFrame(commands);
    state.programs.beginFrame(options.waitsForShaders);
    const Result<QList<RenderPass>> passes = state.prepare(target, views, options);

    FrameStats stats{.bytesUploaded = state.gpu.bytesUploaded(),
                     .gpuMs = 1000 * commands.lastCompletedGpuTime(),
                     .awaitsShaders = passes && !state.programs.awaited().isEmpty()};
    for (const RenderPass &pass :
         passes.value_or(QList<RenderPass>{{.name = "Clear", .target = &target, .clear = options.clear}}))
        pass.record(commands, stats);

    state.shadows.endFrame(passes && !stats.awaitsShaders);
    state.drawLists.endFrame();
    // Spare bindings would keep a canvas alive for every size that a window was dragged through.
    const bool keepsSpares = !state.framebuffers.endFrame() && !assetsChanged;
    if (!keepsSpares || !stats.awaitsShaders) // the meshes and textures of an awaited program only seem idle
        state.gpu.endFrame(keepsSpares);
    stats.programsBaked = state.programs.endFrame();
    stats.cpuMs = double(timer.nsecsElapsed()) / 1e6;
    return passes.transform([&](const QList<RenderPass> &) { return stats; });
}

bool Renderer::isCompiling() const
{
    return !std::ranges::all_of(m_state->programs.awaited(), [](const auto &work) { return work.isFinished(); });
}

} // namespace glint
