#include "render/scene/bloom.h"

#include "render/scene/screen.h"

namespace glint {

Sampled planBloom(const FrameContext &frame, const Framebuffer &canvas, const QRect &rect,
                  QList<RenderPass> &passes)
{
    constexpr int coarsest = 8;      // rows
    constexpr int finestMixed = 256; // finer levels only lead down to it
    const auto draw = [&](int height, ScreenDraw step) {
        const QSize size(std::clamp(int(std::lround(double(height) * rect.width() / rect.height())), 1, 8192),
                         height);
        const Framebuffer &level = frame.framebuffers.take({.size = size});
        step.rect = {{}, size};
        addScreenDraw(passes.emplaceBack("Bloom", level.target.get()), step, frame.gpu, frame.programs);
        return frame.gpu.drawn(level.texture);
    };
    const auto shaderFor = [](const char *step) { return ScreenShader{"bloom", {}, {{"step", step}}}; };

    // Gathering reads four pixels for each of its own, so it misses none at half the size or more.
    int height = std::max(int(std::bit_ceil(unsigned(rect.height() + 1) / 2)), 2 * coarsest);
    const int samples = canvas.texture->sampleCount();
    QList<Sampled> levels{
        draw(height, {.shader = {"bloom", {}, {{"step", "gather"}, {"samples", samples}}},
                      .values = {{"source", numbersOf(framebufferRect(rect, canvas.kind.size, frame.gpu))}},
                      .textures = {frame.gpu.drawn(canvas.texture)}})};
    while (height > coarsest) {
        height /= 2;
        levels.append(draw(height, {.shader = shaderFor("shrink"), .textures = {levels.last()}}));
    }

    // Each level gets an equal share. The finest one of a small picture also has those of the levels that it
    // lacks.
    Sampled glow = levels.takeLast();
    for (int mixed = 1; !levels.isEmpty() && height < finestMixed; ++mixed) {
        height *= 2;
        const Sampled finer = levels.takeLast();
        const double own = levels.isEmpty() ? 1 + std::log2(finestMixed / height) : 1;
        glow = draw(height, {.shader = shaderFor("widen"),
                             .values = {{"share", {own / (own + mixed)}}},
                             .textures = {glow, finer}});
    }
    return glow;
}

} // namespace glint
