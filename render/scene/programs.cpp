#include "render/scene/programs.h"

#include "core/base/files.h"
#include "core/shading/templates.h"
#include "render/gpu/baker.h"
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

} // namespace

ViewportSource viewportSource(const ProgramKey &key, Purpose purpose)
{
    static const ProgramStyle style{.dialect = viewportDialect()};
    Program program = require(buildProgram(key, style));
    QJsonObject data = std::exchange(program.data, {});
    data["casts"] = purpose == Purpose::CastingShadows;
    return {std::move(program), fillTemplate("shaders/viewport/surface.vert.in", data).toUtf8(),
            fillTemplate("shaders/viewport/surface.frag.in", data).toUtf8()};
}

std::shared_ptr<GpuProgram> Programs::bake(const QString &name, const QByteArray &vertex,
                                           const QByteArray &fragment, const VertexLayout &layout) const
{
    return std::make_shared<GpuProgram>(
        m_rhi, name, bakeShader(vertex, QShader::VertexStage, m_rhi.backend(), name),
        bakeShader(fragment, QShader::FragmentStage, m_rhi.backend(), name), layout);
}

const SurfaceProgram &Programs::surface(const ProgramKey &key, Purpose purpose)
{
    return *(purpose == Purpose::Shading ? m_shading : m_casting).get(key, [&] {
        ViewportSource source = viewportSource(key, purpose);
        auto gpu = bake(key.effectName, source.vertex, source.fragment, instancedLayout());
        m_made += int(purpose == Purpose::Shading);
        return std::make_shared<SurfaceProgram>(SurfaceProgram{std::move(source.program), std::move(gpu)});
    });
}

std::shared_ptr<GpuProgram> Programs::foreign(const ForeignProgram &program)
{
    const auto adopt = [&](const QByteArray &spirv, QShader::Stage stage) {
        return adoptShader(spirv, stage, m_rhi.backend(), program.name);
    };
    return m_foreign.get({program.vertexSpirv, program.fragmentSpirv}, [&] {
        return std::make_shared<GpuProgram>(m_rhi, program.name, adopt(program.vertexSpirv, QShader::VertexStage),
                                            adopt(program.fragmentSpirv, QShader::FragmentStage),
                                            layoutOf(program.inputs));
    });
}

std::shared_ptr<GpuProgram> Programs::screen(const QString &fragment)
{
    std::shared_ptr<GpuProgram> &program = m_screens[fragment];
    if (!program) {
        program = bake(fragment, presetText("shaders/viewport/screen.vert").toUtf8(),
                       presetText("shaders/viewport/" + fragment).toUtf8(), {});
    }
    return program;
}

int Programs::endFrame()
{
    m_shading.endFrame(64);
    m_casting.endFrame(8);
    m_foreign.endFrame(64);
    return std::exchange(m_made, 0);
}

} // namespace glint
