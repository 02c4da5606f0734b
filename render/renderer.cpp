#include "render/renderer.h"

#include "render/gpu/created.h"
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

/// Whether the canvas holds the view as linear light. Normals and the like are shown as the numbers that they are.
bool holdsLinearLight(const View &view)
{
    using enum ViewMode;
    return view.scene.colorSpace == ColorSpace::Linear && !view.shadersEncode
           && QList{Shaded, Diffuse, Specular, Wireframe}.contains(view.mode);
}

glm::vec3 backgroundOf(const View &view)
{
    const Color picked = glm::clamp(view.scene.background, 0.0, 1.0);
    return holdsLinearLight(view) ? decodeSrgb(picked) : picked;
}

int nearestSampleCount(const QRhi &rhi, int wanted)
{
    return std::ranges::min(rhi.supportedSampleCounts(), {}, [&](int count) {
        return std::pair(std::abs(std::log2(double(count) / wanted)), -count);
    });
}

} // namespace

struct Renderer::State
{
    State(QRhi &rhi, Assets &assets)
        : assets(assets), gpu(rhi), programs(rhi), drawLists(assets), shadows(gpu, programs, assets)
    {
    }

    /// Blending and antialiasing are linear only in a float target, so the scene goes there first.
    void prepareCanvas(QSize size, const FrameOptions &options)
    {
        QRhi &rhi = gpu.rhi();
        const QRhiTexture::Format format = options.isRaw ? QRhiTexture::RGBA32F : QRhiTexture::RGBA16F;
        const int samples = nearestSampleCount(rhi, options.samples);
        if (!canvas.holds(format, size, samples))
            canvas = Framebuffer::forScene(rhi, format, size, samples);
        if (!nearest) {
            nearest = created(rhi.newSampler(QRhiSampler::Nearest, QRhiSampler::Nearest, QRhiSampler::None,
                                             QRhiSampler::ClampToEdge, QRhiSampler::ClampToEdge),
                              "the canvas's sampler");
        }
    }

    void fill(RenderPass &pass, const QRect &rect, const QString &fragment, bool clearsDepth,
              const UniformValues &values, const QList<Sampled> &textures)
    {
        const std::shared_ptr<GpuProgram> program = programs.screen(fragment);
        if (!program)
            return;
        pass.draws.append(
            {.pipeline = &program->pipeline(RenderState::covering(clearsDepth), PassFormat(*pass.target)),
             .bound = gpu.bind(program, {program->blocks().first().filled(values)}, textures),
             .viewport = viewportFor(rect, pass.target->pixelSize())});
    }

    QList<RenderPass> plan(QRhiRenderTarget &target, const QList<View> &views, const FrameOptions &options)
    {
        RenderPass present{.name = "Encode", .target = &target, .clear = options.clear};
        if (views.isEmpty())
            return {present};
        prepareCanvas(target.pixelSize(), options);
        QList<RenderPass> passes;
        RenderPass scene{.name = "Scene", .target = canvas.target.get(), .clear = backgroundOf(views.first())};
        const FrameContext frame{gpu, assets, programs, drawLists, shadows, passes, scene, options.isRaw};
        for (auto view = views.begin(); view != views.end(); ++view) {
            const bool coversAnother = std::any_of(
                views.begin(), view, [&](const View &earlier) { return earlier.rect.intersects(view->rect); });
            if (coversAnother || backgroundOf(*view) != scene.clear) {
                fill(scene, view->rect, "backdrop.frag", /*clearsDepth=*/true,
                     {{"background", numbersOf(glm::dvec3(backgroundOf(*view)))}}, {});
            }
            planView(frame, *view);
            fill(present, view->rect, "encode.frag", /*clearsDepth=*/false,
                 {{"encodes", {double(holdsLinearLight(*view) && !options.isRaw)}}},
                 {{canvas.texture, nearest.get()}});
        }
        return passes << scene << present;
    }

    /// A failed allocation must not unwind through the caller's open frame, which could then never be ended.
    Result<QList<RenderPass>> prepare(QRhiRenderTarget &target, const QList<View> &views,
                                      const FrameOptions &options)
    try {
        return attempt([&] {
            QList<RenderPass> passes = plan(target, visibleParts(views, target.pixelSize()), options);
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
    Framebuffer canvas;
    std::unique_ptr<QRhiSampler> nearest;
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
    const QRhiTexture *oldCanvas = state.canvas.texture.get();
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
    const bool keepsSpares = !assetsChanged && state.canvas.texture.get() == oldCanvas;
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
