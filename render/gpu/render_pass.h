#pragma once

#include "render/gpu/frame_stats.h"

#include <glm/glm.hpp>
#include <rhi/qrhi.h>

namespace glint {

/// A program's resources, with this frame's uniforms.
struct Bound
{
    QRhiShaderResourceBindings *bindings = nullptr;
    QVarLengthArray<QRhiCommandBuffer::DynamicOffset, 2> offsets;

    bool operator==(const Bound &) const = default;
};

/// With no indices, one triangle that fills the viewport.
struct Geometry
{
    QVarLengthArray<QRhiCommandBuffer::VertexInput, 3> buffers;
    QRhiBuffer *indices = nullptr;
    quint32 firstIndex = 0;
    quint32 indexCount = 0;
    quint32 instanceCount = 1;
};

struct Draw
{
    QRhiGraphicsPipeline *pipeline = nullptr;
    Bound bound;
    QRhiViewport viewport;
    Geometry geometry;
    bool isCounted = false; ///< It is one of the scene's meshes, as the statistics count them.
    int stencilReference = 0;
};

/// A pass is planned whole before any is recorded, since uploads must come before the first.
struct RenderPass
{
    QByteArray name;
    QRhiRenderTarget *target = nullptr;
    glm::vec4 clear{0, 0, 0, 1};
    QList<Draw> draws;
    QRhiTexture *mipmapped = nullptr; ///< Its smaller levels are made after the draws.

    void record(QRhiCommandBuffer &commands, FrameStats &stats) const;
};

/// QRhi counts a viewport from the bottom.
QRhiViewport viewportFor(const QRect &rect, QSize target);

} // namespace glint
