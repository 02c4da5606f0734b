#include "render/scene/programs.h"

#include "core/base/files.h"
#include "core/shading/templates.h"
#include "render/gpu/bytecode.h"
#include "render/scene/draw_list.h"

namespace glint {
namespace {

using Attribute = QRhiVertexInputAttribute;

VertexSource sourceOf(ForeignProgram::Input input)
{
    static const std::array<VertexSource, 5> sources{{{0, Attribute::Float3, offsetof(Vertex, position)},
                                                      {0, Attribute::Float3, offsetof(Vertex, normal)},
                                                      {0, Attribute::Float2, offsetof(Vertex, uv)},
                                                      {0, Attribute::Float4, offsetof(Vertex, tangent)},
                                                      {0, Attribute::Float4, offsetof(Vertex, color)}}};
    return sources[size_t(input)];
}

VertexLayout layoutOf(const QHash<QString, ForeignProgram::Input> &inputs)
{
    VertexLayout layout{.buffers = {QRhiVertexInputBinding(sizeof(Vertex))}};
    for (const auto &[name, input] : inputs.asKeyValueRange())
        layout.sources.insert(name, sourceOf(input));
    return layout;
}

VertexLayout instancedLayout()
{
    using enum ForeignProgram::Input;
    VertexLayout layout = layoutOf({{"inPosition", Position},
                                    {"inNormal", Normal},
                                    {"inUv", Uv},
                                    {"inTangent", Tangent},
                                    {"inColor", Color}});
    layout.buffers.emplaceBack(sizeof(GpuInstance), QRhiVertexInputBinding::PerInstance);
    for (quint32 row = 0; row < sizeof(GpuInstance) / sizeof(glm::vec4); ++row)
        layout.sources.insert(QString("inRow%1").arg(row),
                              {1, Attribute::Float4, quint32(row * sizeof(glm::vec4))});
    return layout;
}

/// GLSL, less the names that the viewport's templates use.
language::Dialect viewportDialect()
{
    language::Dialect dialect = language::glslDialect();
    const QStringList names =
        QString(
            "Uniforms clipFromWorld shadowFromWorld shadowCenter shadowBlur shadowTexel shadowMap outColor "
            "inPosition inNormal inUv inTangent inColor inRow0 inRow1 inRow2 inRow3 inRow4 inRow5 vPosition vNormal "
            "vUv vTangent vColor vDiffuseLight vSpecularLight vBackDiffuseLight vBackSpecularLight vVisibility "
            "vAttenuation unitOrZero")
            .split(' ');
    dialect.taken.unite({names.begin(), names.end()});
    return dialect;
}

ViewportSource sourceInStyle(const ProgramKey &key, Purpose purpose, const ProgramStyle &style)
{
    Program program = require(buildProgram(key, style));
    QJsonObject data = std::exchange(program.data, {});
    data["casts"] = purpose == Purpose::CastingShadows;
    return {std::move(program), fillTemplate("shaders/viewport/surface.vert.in", data).toUtf8(),
            fillTemplate("shaders/viewport/surface.frag.in", data).toUtf8()};
}

/// An exception would not reach the frame from another thread.
Result<BakedProgram> attemptApart(const std::function<BakedProgram()> &bake)
try {
    return attempt(bake);
} catch (const std::bad_alloc &) {
    return failure({}, "there is not enough memory to compile a shader");
}

} // namespace

ViewportSource viewportSource(const ProgramKey &key, Purpose purpose)
{
    static const ProgramStyle style{.dialect = viewportDialect()};
    return sourceInStyle(key, purpose, style);
}

BakedProgram bakeSurface(const ProgramKey &key, Purpose purpose, QRhi::Implementation backend)
{
    const auto withLines = [&]() -> Stages<QByteArray> {
        const ViewportSource marked =
            sourceInStyle(key, purpose, {.dialect = viewportDialect(), .marksLines = true});
        return {marked.vertex, marked.fragment};
    };
    ViewportSource source = viewportSource(key, purpose);
    return {std::move(source.program),
            bakeProgram({source.vertex, source.fragment}, backend, key.effectName, withLines)};
}

void Programs::beginFrame(bool waits)
{
    m_waits = waits || !BytecodeCompiler::of(m_rhi.backend());
    m_awaited.clear();
}

std::shared_ptr<Programs::Entry> Programs::start(const std::function<BakedProgram()> &bake) const
{
    return std::make_shared<Entry>(
        Entry{m_waits ? QtFuture::makeReadyValueFuture(attempt(bake))
                      : QtFuture::makeReadyVoidFuture().then(QtFuture::Launch::Async,
                                                             [bake] { return attemptApart(bake); })});
}

void Programs::finish(Entry &entry, const QString &name, const VertexLayout &layout)
{
    if (!m_waits && !entry.baked.isFinished()) {
        m_awaited.append(entry.baked);
        return;
    }
    auto [program, shaders] = require(entry.baked.result());
    entry = {.made = {std::move(program),
                      std::make_shared<GpuProgram>(m_rhi, name, shaders.vertex, shaders.fragment, layout)}};
}

const SurfaceProgram *Programs::surface(const ProgramKey &key, Purpose purpose)
{
    Entry &entry = *(purpose == Purpose::Shading ? m_shading : m_casting).get(key, [&] {
        return start([key, purpose, backend = m_rhi.backend()] { return bakeSurface(key, purpose, backend); });
    });
    if (!entry.made.gpu) {
        finish(entry, key.effectName, instancedLayout());
        m_made += int(entry.made.gpu && purpose == Purpose::Shading);
    }
    return entry.made.gpu ? &entry.made : nullptr;
}

std::shared_ptr<GpuProgram> Programs::foreign(const ForeignProgram &program)
{
    Entry &entry = *m_foreign.get({program.vertexSpirv, program.fragmentSpirv}, [&] {
        return start([program, backend = m_rhi.backend()] {
            return BakedProgram{
                .shaders = adoptProgram({program.vertexSpirv, program.fragmentSpirv}, backend, program.name)};
        });
    });
    if (!entry.made.gpu)
        finish(entry, program.name, layoutOf(program.inputs));
    return entry.made.gpu;
}

std::shared_ptr<GpuProgram> Programs::screen(const QString &fragment)
{
    Entry &entry = *m_screens.get(fragment, [&] {
        return start([fragment, backend = m_rhi.backend()] {
            const Stages<QByteArray> glsl{presetText("shaders/viewport/screen.vert").toUtf8(),
                                          presetText("shaders/viewport/" + fragment).toUtf8()};
            return BakedProgram{.shaders = bakeProgram(glsl, backend, fragment)};
        });
    });
    if (!entry.made.gpu)
        finish(entry, fragment, {});
    return entry.made.gpu;
}

int Programs::endFrame()
{
    m_shading.endFrame(64);
    m_casting.endFrame(8);
    m_foreign.endFrame(64);
    return std::exchange(m_made, 0);
}

} // namespace glint
