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
    pass.draws.append(
        {.pipeline = &program->pipeline(RenderState::covering(draw.clearsDepth), PassFormat(*pass.target)),
         .bound = gpu.bind(program, {program->blocks().first().filled(values)}, draw.textures),
         .viewport = viewportFor(draw.rect, size)});
}

glm::dvec4 framebufferRect(const QRect &rect, QSize target, const Gpu &gpu)
{
    return {rect.x(), gpu.pictureUp() > 0 ? target.height() - rect.y() - rect.height() : rect.y(), rect.width(),
            rect.height()};
}

} // namespace glint
