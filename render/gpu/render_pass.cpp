#include "render/gpu/render_pass.h"

namespace glint {

void RenderPass::record(QRhiCommandBuffer &commands, FrameStats &stats) const
{
    commands.debugMarkBegin(name);
    commands.beginPass(target, QColor::fromRgbF(clear.r, clear.g, clear.b, clear.a), {1, 0});
    const Draw *previous = nullptr;
    for (const Draw &draw : draws) {
        const bool switches = !previous || previous->pipeline != draw.pipeline;
        if (switches)
            commands.setGraphicsPipeline(draw.pipeline);
        if (switches || previous->viewport != draw.viewport)
            commands.setViewport(draw.viewport);
        if (switches || previous->bound != draw.bound)
            commands.setShaderResources(draw.bound.bindings, int(draw.bound.offsets.size()),
                                        draw.bound.offsets.data());
        if (draw.pipeline->hasStencilTest())
            commands.setStencilRef(draw.stencilReference);
        previous = &draw;

        const Geometry &geometry = draw.geometry;
        if (!geometry.indices) {
            commands.draw(3);
            continue;
        }
        commands.setVertexInput(0, int(geometry.buffers.size()), geometry.buffers.data(), geometry.indices, 0,
                                QRhiCommandBuffer::IndexUInt32);
        commands.drawIndexed(geometry.indexCount, geometry.instanceCount, geometry.firstIndex);
        if (draw.isCounted) {
            stats.triangles += qint64(geometry.indexCount / 3) * geometry.instanceCount;
            stats.pipelineSwitches += int(switches);
            ++stats.drawCalls;
        }
    }
    QRhiResourceUpdateBatch *afterwards = mipmapped ? commands.rhi()->nextResourceUpdateBatch() : nullptr;
    if (afterwards)
        afterwards->generateMips(mipmapped);
    commands.endPass(afterwards);
    commands.debugMarkEnd();
}

QRhiViewport viewportFor(const QRect &rect, QSize target)
{
    return {float(rect.x()), float(target.height() - rect.y() - rect.height()), float(rect.width()),
            float(rect.height())};
}

} // namespace glint
