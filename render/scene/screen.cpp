#include "render/scene/screen.h"

namespace glint {

void addScreenDraw(RenderPass &pass, const ScreenDraw &draw, Gpu &gpu, Programs &programs)
{
    const std::shared_ptr<GpuProgram> program = programs.screen(draw.shader);
    if (!program)
        return;
    const QSize size = pass.target->pixelSize();
    UniformValues values = draw.values;
    values["rect"] = numbersOf(framebufferRect(draw.rect, size, gpu));
    RenderState state = RenderState::covering(draw.clearsDepth);
    state.pass.blend = draw.blend;
    QRhiGraphicsPipeline &pipeline = program->pipeline(state, PassFormat(*pass.target));
    const Bound bound = gpu.bind(program, {program->blocks().first().filled(values)}, draw.textures);
    for (const QRect &part : QRegion(draw.rect) - draw.omitted)
        pass.draws.append({&pipeline, bound, viewportFor(part, size)});
}

glm::dvec4 framebufferRect(const QRect &rect, QSize target, const Gpu &gpu)
{
    return {rect.x(), gpu.pictureUp() > 0 ? target.height() - rect.y() - rect.height() : rect.y(), rect.width(),
            rect.height()};
}

} // namespace glint
