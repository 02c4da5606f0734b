#include "render/gpu/baker.h"

#include "core/base/problem.h"
#include "render/gpu/bytecode.h"
#include "render/gpu/fxc_errors.h"
#include "render/gpu/hlsl_mends.h"
#include "render/gpu/shader_cache.h"

#include <QtShaderTools/private/qspirvshader_p.h>
#include <rhi/qshaderbaker.h>

namespace glint {
namespace {

QShaderKey languageOf(QRhi::Implementation backend)
{
    switch (backend) {
    case QRhi::OpenGLES2:
        return {QShader::GlslShader, 330};
    case QRhi::D3D11:
        return {QShader::HlslShader, 50};
    case QRhi::Metal:
        return {QShader::MslShader, 21};
    default:
        return {QShader::SpirvShader, 100};
    }
}

int bindingOf(const QByteArray &name, const QList<QShaderDescription::InOutVariable> &variables)
{
    const auto found = std::ranges::find(variables, name, &QShaderDescription::InOutVariable::name);
    return found == variables.end() ? -1 : found->binding;
}

/// OpenGL has no separate samplers: QRhi must be told which pairs were made one.
QByteArray toGlsl(const QSpirvShader &spirv, const QShaderKey &language, QShader &shader)
{
    QList<QSpirvShader::SeparateToCombinedImageSamplerMapping> pairs;
    QByteArray code = spirv.translateToGLSL(language.sourceVersion().version(), {}, shader.stage(), {}, &pairs);
    QShader::SeparateToCombinedImageSamplerMappingList bindings;
    for (const auto &pair : std::as_const(pairs)) {
        bindings.append({pair.combinedSamplerName,
                         bindingOf(pair.textureName, shader.description().separateImages()),
                         bindingOf(pair.samplerName, shader.description().separateSamplers())});
    }
    shader.setSeparateToCombinedImageSamplerMappingList(language, bindings);
    return code;
}

/// OpenGL gets each block of uniforms as a variable. An unnamed one is called by its number, which the other stage
/// may have given to another block.
QByteArray withBlocksNamed(QByteArray spirv, QShader::Stage stage)
{
    constexpr qsizetype header = 5;
    constexpr quint32 shortOpName = (3 << 16) | 5;
    const std::span words(reinterpret_cast<quint32 *>(spirv.data()), spirv.size() / sizeof(quint32));
    int count = 0;
    for (size_t i = header; i + 2 < words.size(); i += std::max(words[i] >> 16, 1U)) {
        if (words[i] == shortOpName && words[i + 2] == 0) {
            const std::array<char, 4> name{stage == QShader::VertexStage ? 'V' : 'P', 'B',
                                           char('A' + (count++ % 26))};
            words[i + 2] = std::bit_cast<quint32>(name);
        }
    }
    return spirv;
}

QShader adoptShader(const QByteArray &spirv, QShader::Stage stage, QRhi::Implementation backend,
                    const QString &what)
{
    QSpirvShader translator;
    translator.setSpirvBinary(backend == QRhi::OpenGLES2 ? withBlocksNamed(spirv, stage) : spirv, stage);
    QShader shader;
    shader.setStage(stage);
    shader.setDescription(translator.shaderDescription());

    const QShaderKey language = languageOf(backend);
    const int version = language.sourceVersion().version();
    QShaderCode code(spirv, "main");
    QShader::NativeResourceBindingMap registers;
    if (language.source() == QShader::GlslShader) {
        code.setShader(toGlsl(translator, language, shader));
    } else if (language.source() == QShader::HlslShader) {
        code.setShader(withStructsZeroed(translator.translateToHLSL(version, &registers)));
    } else if (language.source() == QShader::MslShader) {
        QShader::NativeShaderInfo info{};
        code = {translator.translateToMSL(version, {}, stage, &registers, &info, {}, {}), "main0"};
        shader.setNativeShaderInfo(language, info);
    }
    if (code.shader().isEmpty())
        reject({.file = what}, "its shader cannot be translated: " + translator.translationErrorMessage());
    shader.setShader(language, code);
    shader.setResourceBindingMap(language, registers);
    return shader;
}

QByteArray hlslOf(const QShader &shader)
{
    return shader.shader(languageOf(QRhi::D3D11)).shader();
}

/// QRhi prefers bytecode to HLSL, and looks for the registers under the key of whichever it takes.
void addBytecode(QShader &shader, const std::string &bytecode, const QShader &hlsl)
{
    const QShaderKey key(QShader::DxbcShader, 50);
    shader.setShader(key, {QByteArray::fromStdString(bytecode), "main"});
    shader.setResourceBindingMap(key, hlsl.nativeResourceBindingMap(languageOf(QRhi::D3D11)));
}

struct ProgramMaker
{
    using Stage = QShader Stages<QShader>::*;

    decltype(&adoptShader) translate;
    QString what;
    std::function<Stages<QByteArray>()> withLines;

    Stages<QShader> translated(const Stages<QByteArray> &code, QRhi::Implementation backend) const
    {
        Stages<QShader> shaders{translate(code.vertex, QShader::VertexStage, backend, what),
                                translate(code.pixel, QShader::FragmentStage, backend, what)};
        if (backend == QRhi::D3D11) {
            const QByteArray linked = withEveryVarying(hlslOf(shaders.pixel), hlslOf(shaders.vertex));
            shaders.pixel.setShader(languageOf(backend), {withFxcHabits(linked), "main"});
            shaders.vertex.setShader(languageOf(backend), {withFxcHabits(hlslOf(shaders.vertex)), "main"});
        }
        return shaders;
    }

    int lineOfRefusal(BytecodeCompiler &compiler, Stage stage) const
    {
        const Stages<QByteArray> glsl = withLines();
        const QShader marked =
            translated({withLineStatements(glsl.vertex), withLineStatements(glsl.pixel)}, QRhi::D3D11).*stage;
        const FxcOutput output = compiler.compile(hlslOf(marked), marked.stage());
        return effectLineOfError(QString::fromStdString(output.log), hlslOf(marked));
    }

    std::string bytecodeOf(BytecodeCompiler &compiler, const Stages<QShader> &hlsl, Stage stage) const
    {
        FxcOutput output = compiler.compile(hlslOf(hlsl.*stage), (hlsl.*stage).stage());
        if (!output.bytecode.empty())
            return std::move(output.bytecode);
        const int line = withLines ? attempt([&] { return lineOfRefusal(compiler, stage); }).value_or(0) : 0;
        reject({what, line}, "Direct3D cannot compile it: " + firstFxcError(QString::fromStdString(output.log)));
    }

    Stages<QShader> make(const Stages<QByteArray> &code, QRhi::Implementation backend) const
    {
        Stages<QShader> shaders = translated(code, backend);
        if (const std::shared_ptr<BytecodeCompiler> compiler = BytecodeCompiler::of(backend)) {
            const Stages<QShader> hlsl = backend == QRhi::D3D11 ? shaders : translated(code, QRhi::D3D11);
            for (const Stage stage : {&Stages<QShader>::vertex, &Stages<QShader>::pixel})
                addBytecode(shaders.*stage, bytecodeOf(*compiler, hlsl, stage), hlsl.*stage);
        }
        return shaders;
    }
};

} // namespace

QShader bakeShader(const QByteArray &source, QShader::Stage stage, QRhi::Implementation backend,
                   const QString &what)
{
    const QByteArray recipe = QString("%1 %2 %3\n").arg(qVersion()).arg(backend).arg(stage).toUtf8() + source;
    if (const QByteArray cached = readCachedShader(recipe); !cached.isEmpty())
        return QShader::fromSerialized(cached);

    const QShaderKey language = languageOf(backend);
    QShaderBaker baker;
    baker.setSourceString(source, stage);
    baker.setGeneratedShaders({{language.source(), language.sourceVersion()}});
    baker.setGeneratedShaderVariants({QShader::StandardShader});
    QShader shader = baker.bake();
    if (!shader.isValid())
        reject({.file = what}, "its shader does not compile: " + baker.errorMessage().trimmed());
    writeCachedShader(recipe, shader.serialized());
    return shader;
}

Stages<QShader> bakeProgram(const Stages<QByteArray> &glsl, QRhi::Implementation backend, const QString &what,
                            const std::function<Stages<QByteArray>()> &withLines)
{
    return ProgramMaker{bakeShader, what, withLines}.make(glsl, backend);
}

Stages<QShader> adoptProgram(const Stages<QByteArray> &spirv, QRhi::Implementation backend, const QString &what)
{
    return ProgramMaker{adoptShader, what}.make(spirv, backend);
}

} // namespace glint
