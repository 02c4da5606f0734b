#include "render/gpu/pipeline_state.h"

namespace glint {
namespace {

using Rhi = QRhiGraphicsPipeline;

// Each table is in the order of Glint's enumeration.

constexpr std::array depthTests{Rhi::Less,           Rhi::LessOrEqual, Rhi::Equal,  Rhi::NotEqual,
                                Rhi::GreaterOrEqual, Rhi::Greater,     Rhi::Always, Rhi::Never};

Rhi::TargetBlend targetBlendOf(const PassState &state)
{
    static constexpr std::array factors{Rhi::Zero,
                                        Rhi::One,
                                        Rhi::DstColor,
                                        Rhi::SrcColor,
                                        Rhi::OneMinusDstColor,
                                        Rhi::SrcAlpha,
                                        Rhi::OneMinusSrcColor,
                                        Rhi::DstAlpha,
                                        Rhi::OneMinusDstAlpha,
                                        Rhi::SrcAlphaSaturate,
                                        Rhi::OneMinusSrcAlpha};
    static constexpr std::array operations{Rhi::Add, Rhi::Subtract, Rhi::ReverseSubtract, Rhi::Min, Rhi::Max};
    const BlendEquation equation = state.blending();
    Rhi::TargetBlend blend{.enable = state.blend != Blend::Off,
                           .srcColor = factors[size_t(equation.source)],
                           .dstColor = factors[size_t(equation.destination)],
                           .opColor = operations[size_t(equation.operation)]};
    // The canvas's alpha is the share of the background that is hidden.
    if (equation.destination != BlendFactor::OneMinusSrcAlpha) {
        blend.srcAlpha = Rhi::Zero;
        blend.dstAlpha = Rhi::One;
    }
    blend.colorWrite.setFlag(Rhi::R, state.channels[0])
        .setFlag(Rhi::G, state.channels[1])
        .setFlag(Rhi::B, state.channels[2]);
    if (!state.writesColor)
        blend.colorWrite = {};
    return blend;
}

Rhi::StencilOpState stencilOf(const StencilFace &face)
{
    static constexpr std::array operations{
        Rhi::Keep,   Rhi::StencilZero,      Rhi::Replace,         Rhi::IncrementAndClamp, Rhi::DecrementAndClamp,
        Rhi::Invert, Rhi::IncrementAndWrap, Rhi::DecrementAndWrap};
    return {operations[size_t(face.onFail)], operations[size_t(face.onDepthFail)], operations[size_t(face.onPass)],
            depthTests[size_t(face.test)]};
}

} // namespace

void setPassState(QRhiGraphicsPipeline &pipeline, const PassState &state)
{
    static constexpr std::array culls{Rhi::Back, Rhi::Front, Rhi::None};
    pipeline.setCullMode(culls[size_t(state.cull)]);
    pipeline.setDepthTest(state.depthTest != DepthTest::Always || state.writesDepth);
    pipeline.setDepthOp(depthTests[size_t(state.depthTest)]);
    pipeline.setDepthWrite(state.writesDepth);
    pipeline.setTargetBlends({targetBlendOf(state)});
    if (!state.stencil.isOn())
        return;
    pipeline.setFlags(Rhi::UsesStencilRef);
    pipeline.setStencilTest(true);
    pipeline.setStencilFront(stencilOf(state.stencil.front));
    pipeline.setStencilBack(stencilOf(state.stencil.back));
    pipeline.setStencilReadMask(state.stencil.readMask);
    pipeline.setStencilWriteMask(state.stencil.writeMask);
}

} // namespace glint
