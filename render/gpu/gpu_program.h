#pragma once

#include "core/scene/pass_state.h"
#include "render/gpu/uniform_block.h"

#include <rhi/qrhi.h>

namespace glint {

struct RenderState
{
    PassState pass;
    bool isMirrored = false; ///< Front faces then wind clockwise.
    bool drawsLines = false;
    bool recedes = false; ///< Lies a little behind where it is, to lose against lines or its own shadow.

    /// For a triangle that covers the viewport, whatever is there. With the depth it clears the stencil.
    static RenderState covering(bool writesDepth)
    {
        const StencilFace face{.onPass = writesDepth ? StencilOperation::Zero : StencilOperation::Keep};
        return {{.cull = Cull::Off,
                 .depthTest = DepthTest::Always,
                 .writesDepth = writesDepth,
                 .stencil = {.front = face, .back = face}}};
    }
    bool operator==(const RenderState &) const = default;
};

/// The kind of target that a pipeline draws into.
struct PassFormat
{
    explicit PassFormat(const QRhiRenderTarget &target);

    QRhiRenderPassDescriptor *descriptor;
    QList<quint32> layout;
    int samples;
};

/// Where a vertex input is read from. `buffer` counts within VertexLayout::buffers.
struct VertexSource
{
    int buffer = 0;
    QRhiVertexInputAttribute::Format format = QRhiVertexInputAttribute::Float4;
    quint32 offset = 0;
};

struct VertexLayout
{
    QList<QRhiVertexInputBinding> buffers;
    QHash<QString, VertexSource> sources; ///< By the input's name.
};

/// Two shaders, what they need bound, and the pipelines made of them. It throws a Rejection on failure.
class GpuProgram
{
public:
    struct Slot
    {
        enum class Kind { TextureAndSampler, Texture, Sampler };

        QString name;
        int binding = 0;
        Kind kind = Kind::TextureAndSampler;
    };

    GpuProgram(QRhi &rhi, QString name, const QShader &vertex, const QShader &fragment,
               const VertexLayout &layout);

    const QList<UniformBlock> &blocks() const { return m_blocks; }
    /// In the order of their bindings.
    const QList<Slot> &textureSlots() const { return m_slots; }

    /// `textures` has one entry for each slot. Each block is read from `uniforms` at an offset that a draw gives.
    std::unique_ptr<QRhiShaderResourceBindings>
    makeBindings(QRhiBuffer *uniforms, const QList<QRhiShaderResourceBinding::TextureAndSampler> &textures) const;
    QRhiGraphicsPipeline &pipeline(const RenderState &state, const PassFormat &pass);

private:
    struct Pipeline
    {
        RenderState state;
        QList<quint32> passLayout;
        int samples = 1;
        std::unique_ptr<QRhiRenderPassDescriptor> pass;
        std::unique_ptr<QRhiGraphicsPipeline> pipeline;
    };

    void addResources(const QShaderDescription &description);
    Pipeline makePipeline(const RenderState &state, const PassFormat &pass) const;

    QRhi &m_rhi;
    QString m_name;
    QShader m_vertex;
    QShader m_fragment;
    QRhiVertexInputLayout m_inputs;
    QList<UniformBlock> m_blocks;
    QList<Slot> m_slots;
    std::unique_ptr<QRhiShaderResourceBindings> m_bindingLayout;
    std::vector<Pipeline> m_pipelines;
};

} // namespace glint
