#include "render/gpu/gpu_program.h"

#include "render/gpu/created.h"
#include "render/gpu/pipeline_state.h"

namespace glint {

PassFormat::PassFormat(const QRhiRenderTarget &target)
    : descriptor(target.renderPassDescriptor()), layout(descriptor->serializedFormat()),
      samples(target.sampleCount())
{
}

GpuProgram::GpuProgram(QRhi &rhi, QString name, const QShader &vertex, const QShader &fragment,
                       const VertexLayout &layout)
    : m_rhi(rhi), m_name(std::move(name)), m_vertex(vertex), m_fragment(fragment)
{
    QList<QRhiVertexInputAttribute> attributes;
    for (const QShaderDescription::InOutVariable &input : vertex.description().inputVariables()) {
        const auto source = layout.sources.find(QString::fromUtf8(input.name));
        if (source == layout.sources.end())
            reject({.file = m_name}, "no mesh has the vertex input " + QString::fromUtf8(input.name));
        attributes.append({source->buffer, input.location, source->format, source->offset});
    }
    // Direct3D numbers the inputs in the order of this list.
    std::ranges::sort(attributes, {}, &QRhiVertexInputAttribute::location);
    m_inputs.setBindings(layout.buffers.begin(), layout.buffers.end());
    m_inputs.setAttributes(attributes.begin(), attributes.end());

    addResources(vertex.description());
    addResources(fragment.description());
    std::ranges::sort(m_slots, {}, &Slot::binding);
    for (const Slot &slot : std::as_const(m_slots)) {
        if (std::ranges::contains(m_blocks, slot.binding, &UniformBlock::binding))
            reject({.file = m_name}, slot.name + " has the same binding as a block of uniforms");
    }
    m_bindingLayout =
        makeBindings(nullptr, QList<QRhiShaderResourceBinding::TextureAndSampler>(m_slots.size(), {}));
}

void GpuProgram::addResources(const QShaderDescription &description)
{
    for (const QShaderDescription::UniformBlock &block : description.uniformBlocks()) {
        // For OpenGL a block is translated into plain uniforms, which have no layout.
        if (std::ranges::count(m_blocks, block.binding, &UniformBlock::binding) == 0)
            m_blocks.append(UniformBlock(block, m_rhi.backend() == QRhi::OpenGLES2));
    }
    const auto add = [&](const QList<QShaderDescription::InOutVariable> &variables, Slot::Kind kind) {
        for (const QShaderDescription::InOutVariable &variable : variables) {
            if (std::ranges::count(m_slots, variable.binding, &Slot::binding) == 0)
                m_slots.append({QString::fromUtf8(variable.name), variable.binding, kind});
        }
    };
    add(description.combinedImageSamplers(), Slot::Kind::TextureAndSampler);
    add(description.separateImages(), Slot::Kind::Texture);
    add(description.separateSamplers(), Slot::Kind::Sampler);
}

std::unique_ptr<QRhiShaderResourceBindings>
GpuProgram::makeBindings(QRhiBuffer *uniforms,
                         const QList<QRhiShaderResourceBinding::TextureAndSampler> &textures) const
{
    using Binding = QRhiShaderResourceBinding;
    constexpr Binding::StageFlags stages = Binding::VertexStage | Binding::FragmentStage;
    QList<Binding> list;
    for (const UniformBlock &block : m_blocks)
        list.append(Binding::uniformBufferWithDynamicOffset(block.binding(), stages, uniforms, block.size()));
    for (qsizetype i = 0; i < m_slots.size(); ++i) {
        const int binding = m_slots[i].binding;
        if (m_slots[i].kind == Slot::Kind::TextureAndSampler)
            list.append(Binding::sampledTexture(binding, stages, textures[i].tex, textures[i].sampler));
        else if (m_slots[i].kind == Slot::Kind::Texture)
            list.append(Binding::texture(binding, stages, textures[i].tex));
        else
            list.append(Binding::sampler(binding, stages, textures[i].sampler));
    }
    std::unique_ptr<QRhiShaderResourceBindings> bindings(m_rhi.newShaderResourceBindings());
    bindings->setBindings(list.begin(), list.end());
    return created(std::move(bindings), "the bindings of " + m_name);
}

QRhiGraphicsPipeline &GpuProgram::pipeline(const RenderState &state, const PassFormat &pass)
{
    const auto found = std::ranges::find_if(m_pipelines, [&](const Pipeline &made) {
        return made.state == state && made.samples == pass.samples && made.passLayout == pass.layout;
    });
    return *(found != m_pipelines.end() ? *found : m_pipelines.emplace_back(makePipeline(state, pass))).pipeline;
}

GpuProgram::Pipeline GpuProgram::makePipeline(const RenderState &state, const PassFormat &pass) const
{
    // With a descriptor of its own, a pipeline outlives the target that it was first made for.
    std::unique_ptr<QRhiRenderPassDescriptor> descriptor(pass.descriptor->newCompatibleRenderPassDescriptor());
    std::unique_ptr<QRhiGraphicsPipeline> made(m_rhi.newGraphicsPipeline());
    made->setShaderStages({{QRhiShaderStage::Vertex, m_vertex}, {QRhiShaderStage::Fragment, m_fragment}});
    made->setVertexInputLayout(m_inputs);
    made->setShaderResourceBindings(m_bindingLayout.get());
    made->setRenderPassDescriptor(descriptor.get());
    made->setSampleCount(pass.samples);
    made->setTopology(state.drawsLines ? QRhiGraphicsPipeline::Lines : QRhiGraphicsPipeline::Triangles);
    setPassState(*made, state.pass);
    made->setFrontFace(state.isMirrored ? QRhiGraphicsPipeline::CW : QRhiGraphicsPipeline::CCW);
    made->setDepthBias(qRound(std::clamp(state.pass.offset.steps, -1e9, 1e9)) + (state.recedes ? 2 : 0));
    made->setSlopeScaledDepthBias(float(state.pass.offset.bySlope) + (state.recedes ? 1.5F : 0));
    return {state, pass.layout, pass.samples, std::move(descriptor),
            created(std::move(made), "a pipeline for " + m_name)};
}

} // namespace glint
