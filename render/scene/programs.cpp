#include "render/scene/programs.h"

#include "core/base/files.h"
#include "core/shading/technique_builder.h"
#include "core/shading/templates.h"
#include "render/gpu/bytecode.h"
#include "render/scene/draw_list.h"
#include "render/scene/viewport_technique.h"

namespace glint {
namespace {

/// An exception would not reach the frame from another thread.
Result<BakedTechnique> attemptApart(const std::function<BakedTechnique()> &bake)
try {
    return attempt(bake);
} catch (const std::bad_alloc &) {
    return failure({}, "there is not enough memory to compile a shader");
}

/// Whether a pass is the one before it, drawn for another light.
bool repeatsCode(const QList<Pass> &passes, qsizetype i)
{
    return i > 0 && passes[i].traits.key.code && passes[i].name == passes[i - 1].name;
}

} // namespace

BakedTechnique bakeTechnique(const ProgramKey &key, QRhi::Implementation backend)
{
    const auto bytesOf = [](const Pass &pass) {
        return Stages<QByteArray>{pass.code.vertex.toUtf8(), pass.code.pixel.toUtf8()};
    };
    const Samplers samplers =
        backend == QRhi::D3D11 || backend == QRhi::Metal ? Samplers::Sixteen : Samplers::Plenty;
    BakedTechnique baked{viewportTechnique(key, samplers)};
    for (qsizetype i = 0; i < baked.technique.passes.size(); ++i) {
        const auto withLines = [&] {
            return bytesOf(viewportTechnique(key, samplers, language::LineMarks::Effect).passes[i]);
        };
        const QList<Pass> &passes = baked.technique.passes;
        if (repeatsCode(passes, i))
            baked.shaders.append(baked.shaders.last());
        else
            baked.shaders.append(bakeProgram(bytesOf(passes[i]), backend, key.effectName,
                                             key.code ? std::function<Stages<QByteArray>()>() : withLines));
    }
    return baked;
}

BakedTechnique bakeTechnique(const Technique &compiled, QRhi::Implementation backend)
{
    BakedTechnique baked{compiled};
    for (const Pass &pass : compiled.passes)
        baked.shaders.append(adoptProgram(pass.spirv.value(), backend, compiled.name));
    return baked;
}

void Programs::beginFrame(bool waits)
{
    m_waits = waits;
    m_awaited.clear();
}

std::shared_ptr<Programs::Entry> Programs::start(const std::function<BakedTechnique()> &bake) const
{
    return std::make_shared<Entry>(
        Entry{m_waits ? QtFuture::makeReadyValueFuture(attempt(bake))
                      : QtFuture::makeReadyVoidFuture().then(QtFuture::Launch::Async,
                                                             [bake] { return attemptApart(bake); })});
}

bool Programs::finish(Entry &entry)
{
    if (entry.technique)
        return false;
    if (!m_waits && !entry.baked.isFinished()) {
        m_awaited.append(entry.baked);
        return false;
    }
    auto [technique, shaders] = require(entry.baked.result());
    QList<std::shared_ptr<GpuProgram>> programs;
    for (qsizetype i = 0; i < shaders.size(); ++i) {
        const Pass &pass = technique.passes[i];
        programs.append(
            repeatsCode(technique.passes, i)
                ? programs.last()
                : std::make_shared<GpuProgram>(m_rhi, technique.name, shaders[i].vertex, shaders[i].pixel,
                                               pass.inputs.isEmpty() ? VertexLayout() : vertexLayoutOf(pass)));
    }
    entry = {.technique = std::move(technique), .programs = programs};
    return true;
}

LoadedTechnique Programs::load(const ProgramKey &key)
{
    Entry &entry = *(key.role == PassRole::Color ? m_shading : m_casting).get(key, [&] {
        return start([key, backend = m_rhi.backend()] { return bakeTechnique(key, backend); });
    });
    if (finish(entry) && key.role == PassRole::Color)
        m_made += int(entry.programs.size());
    return {entry.technique ? &*entry.technique : nullptr, entry.programs};
}

LoadedTechnique Programs::load(const Technique &compiled)
{
    QByteArrayList code;
    for (const Pass &pass : compiled.passes)
        code << pass.spirv.value().vertex << pass.spirv.value().pixel;
    Entry &entry = *m_compiled.get(code, [&] {
        return start([compiled, backend = m_rhi.backend()] { return bakeTechnique(compiled, backend); });
    });
    finish(entry);
    return {entry.technique ? &compiled : nullptr, entry.programs};
}

std::shared_ptr<GpuProgram> Programs::screen(const ScreenShader &shader)
{
    Entry &entry = *m_screens.get(shader, [&] {
        return start([shader, backend = m_rhi.backend()] {
            QJsonObject data = shader.data;
            data["maths"] = sceneMathsCode(shader.maths, language::glslDialect());
            const Stages<QByteArray> glsl{
                presetText("shaders/viewport/screen.vert").toUtf8(),
                fillTemplate("shaders/viewport/" + shader.name + ".frag.in", data).toUtf8()};
            return BakedTechnique{{shader.name, {Pass()}}, {bakeProgram(glsl, backend, shader.name)}};
        });
    });
    finish(entry);
    return entry.programs.value(0);
}

int Programs::endFrame()
{
    m_shading.endFrame(64);
    m_casting.endFrame(8);
    m_compiled.endFrame(64);
    return std::exchange(m_made, 0);
}

} // namespace glint
