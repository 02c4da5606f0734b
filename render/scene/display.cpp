#include "render/scene/display.h"

#include "core/scene/fields.h"
#include "render/scene/backdrop.h"
#include "render/scene/bloom.h"
#include "render/scene/screen.h"
#include "render/scene/view_planner.h"

namespace glint {
namespace {

/// Shows a view's part of a texture as it is, but for clamping and sRGB.
ScreenDraw plainDraw(const FrameContext &frame, const View &view, const Framebuffer &source)
{
    return {.shader = {"display",
                       {"encodeSrgb"},
                       {{"samples", source.texture->sampleCount()},
                        {"toneMap", frame.isRaw ? "raw" : "none"},
                        {"glows", false},
                        {"averages", false}}},
            .rect = view.rect,
            .values = {{"encodes", {double(view.holdsLinearLight() && !frame.isRaw)}}},
            .textures = {frame.gpu.drawn(source.texture)}};
}

/// A part of a picture, as in a loupe or a tile, has glow from beyond its edges. So the whole is drawn for that.
Sampled glowOf(const FrameContext &frame, const View &view, const Framebuffer &canvas, QList<RenderPass> &passes)
{
    if (view.crop == QRectF(0, 0, 1, 1))
        return planBloom(frame, canvas, view.rect, passes);
    const Framebuffer &whole = planWholePicture(frame, view, Meshes::All);
    return planBloom(frame, whole, {{}, whole.kind.size}, passes);
}

ScreenDraw displayDraw(const FrameContext &frame, const View &view, const Framebuffer &canvas,
                       QList<RenderPass> &passes)
{
    ScreenDraw draw = plainDraw(frame, view, canvas);
    const Display display = view.shadersEncode ? Display() : frame.displayOf(view);
    if (display.toneMap != ToneMap::None) {
        const auto curve = std::get<QString>(fieldOf<Display>("toneMap")->get(display));
        draw.shader.maths.append(curve + "Curve");
        draw.shader.data["toneMap"] = curve;
        draw.values["background"] = numbersOf(glm::dvec3(flatBackgroundOf(view)));
    }
    if (display.bloom > 0) {
        const QRectF &crop = view.crop;
        draw.shader.data["glows"] = true;
        draw.values["bloom"] = {display.bloom};
        draw.values["glowPlace"] = {crop.x(), frame.gpu.pictureUp() > 0 ? 1 - crop.bottom() : crop.y(),
                                    crop.width(), crop.height()};
        draw.textures.append(glowOf(frame, view, canvas, passes));
    }
    return draw;
}

} // namespace

void planDisplay(const FrameContext &frame, const QList<View> &views, const Framebuffer &canvas, RenderPass last,
                 QList<RenderPass> &passes)
{
    if (frame.refinement == 0) {
        for (const View &view : views)
            addScreenDraw(last, displayDraw(frame, view, canvas, passes), frame.gpu, frame.programs);
        passes.append(last);
        return;
    }
    // Two targets take turns: one has the mean of the earlier frames, and the other gets that of all.
    const std::array means{&frame.framebuffers.take({.size = canvas.kind.size}),
                           &frame.framebuffers.take({.size = canvas.kind.size})};
    const Framebuffer &mean = *means[frame.refinement % 2];
    RenderPass averaging{.name = "Refine", .target = mean.target.get()};
    for (const View &view : views) {
        ScreenDraw draw = displayDraw(frame, view, canvas, passes);
        draw.values.insert({{"encodes", {0}}, {"weight", {1.0 / frame.refinement}}});
        if (frame.refinement > 1) {
            draw.shader.data["averages"] = true;
            draw.textures.append(frame.gpu.drawn(means[1 - (frame.refinement % 2)]->texture));
        }
        addScreenDraw(averaging, draw, frame.gpu, frame.programs);
        addScreenDraw(last, plainDraw(frame, view, mean), frame.gpu, frame.programs);
    }
    passes << averaging << last;
}

} // namespace glint
