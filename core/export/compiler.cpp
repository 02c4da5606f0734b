#include "core/export/compiler.h"

#include <QCache>
#include <QMutex>
#include <QRegularExpression>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <glslang/SPIRV/spirv.hpp11>

#include <span>

namespace glint {
namespace {

enum class Purpose { Checking, Drawing };

struct CompiledPass
{
    QByteArray vertex;
    QByteArray pixel;
    QStringList inputs;   ///< Of the vertex stage. In HLSL a struct's member is "input.position".
    QStringList uniforms; ///< Those that it reads, textures too, by their bare names.
};

/// glslang's first error, as in "ERROR: 0:12: 'x' : undeclared identifier".
[[noreturn]] void rejectLog(const QString &file, const char *log)
{
    static const QRegularExpression error(R"(ERROR: (?:\d+:(\d+): )?(.*))");
    const QString text = QString::fromUtf8(log).trimmed();
    const QRegularExpressionMatch match = error.match(text);
    reject({file, match.captured(1).toInt()},
           "does not compile: " + (match.hasMatch() ? match.captured(2).simplified() : text));
}

/// HLSL's stages meet by position, and QRhi's OpenGL backend wants them to meet by name.
std::vector<unsigned> withVaryingsNamed(const std::vector<unsigned> &module, spv::StorageClass varying)
{
    constexpr size_t headerWords = 5;
    std::vector<std::span<const unsigned>> instructions;
    for (size_t at = headerWords; at < module.size(); at += instructions.back().size())
        instructions.push_back(std::span(module).subspan(at, module[at] >> spv::WordCountShift));
    const auto is = [](std::span<const unsigned> words, spv::Op op) {
        return spv::Op(words[0] & spv::OpCodeMask) == op;
    };

    QHash<unsigned, unsigned> locations;
    QHash<unsigned, QByteArray> names;
    for (const auto words : instructions) {
        if (is(words, spv::Op::OpDecorate) && spv::Decoration(words[2]) == spv::Decoration::Location)
            locations.insert(words[1], words[3]);
        if (is(words, spv::Op::OpVariable) && spv::StorageClass(words[3]) == varying
            && locations.contains(words[2]))
            names.insert(words[2], "varying" + QByteArray::number(locations[words[2]]));
    }

    std::vector<unsigned> named(module.begin(), module.begin() + headerWords);
    for (const auto words : instructions) {
        if (!is(words, spv::Op::OpName) || !names.contains(words[1])) {
            named.insert(named.end(), words.begin(), words.end());
            continue;
        }
        const QByteArray name = names[words[1]];
        const unsigned nameWords = (name.size() / 4) + 1;
        named.insert(named.end(),
                     {((2 + nameWords) << spv::WordCountShift) | unsigned(spv::Op::OpName), words[1]});
        named.resize(named.size() + nameWords);
        std::memcpy(&named[named.size() - nameWords], name.constData(), name.size());
    }
    return named;
}

class Compilation
{
public:
    Compilation(const TrialPass &pass, ShaderLanguage language, Purpose purpose)
        : m_language(language), m_purpose(purpose)
    {
        parse(m_vertex, pass.vertex);
        parse(m_pixel, pass.pixel);
        if (!m_program.link(messages()) || (purpose == Purpose::Drawing && !assignSlots()))
            rejectLog(pass.pixel.file, m_program.getInfoLog());
    }

    CompiledPass result()
    {
        static const QRegularExpression decoration(R"(^Uniforms\.|\[.*)");
        CompiledPass compiled{spirv(EShLangVertex), spirv(EShLangFragment)};
        m_program.buildReflection(EShReflectionDefault | EShReflectionAllIOVariables);
        for (int i = 0; i < m_program.getNumPipeInputs(); ++i) {
            if (const glslang::TObjectReflection &input = m_program.getPipeInput(i);
                !input.name.starts_with("gl_"))
                compiled.inputs.append(QString::fromStdString(input.name));
        }
        for (int i = 0; i < m_program.getNumUniformVariables(); ++i) {
            if (const glslang::TObjectReflection &uniform = m_program.getUniform(i); uniform.glDefineType != 0)
                compiled.uniforms.append(QString::fromStdString(uniform.name).remove(decoration));
        }
        return compiled;
    }

private:
    QByteArray spirv(EShLanguage stage) const
    {
        // Code made from HLSL is legal only after the optimiser has taken its structs and calls apart.
        glslang::SpvOptions options{.disableOptimizer = m_language == ShaderLanguage::Glsl};
        std::vector<unsigned> words;
        glslang::GlslangToSpv(*m_program.getIntermediate(stage), words, &options);
        if (isHlsl())
            words = withVaryingsNamed(words, stage == EShLangVertex ? spv::StorageClass::Output
                                                                    : spv::StorageClass::Input);
        return QByteArrayView(std::as_bytes(std::span(words))).toByteArray();
    }

    bool isHlsl() const { return m_language != ShaderLanguage::Glsl; }

    EShMessages messages() const
    {
        unsigned flags = m_purpose == Purpose::Drawing ? EShMsgSpvRules | EShMsgVulkanRules : EShMsgDefault;
        if (isHlsl())
            flags |= EShMsgReadHlsl | EShMsgHlslOffsets | EShMsgHlslLegalization;
        if (m_language == ShaderLanguage::Hlsl9)
            flags |= EShMsgHlslDX9Compatible;
        return EShMessages(flags);
    }

    void aimAtVulkan(glslang::TShader &shader) const
    {
        constexpr int vulkanSemantics = 100;
        shader.setEnvInput(isHlsl() ? glslang::EShSourceHlsl : glslang::EShSourceGlsl, shader.getStage(),
                           glslang::EShClientVulkan, vulkanSemantics);
        shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
        shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
        shader.setAutoMapBindings(true);
        shader.setAutoMapLocations(true);
        if (!isHlsl()) {
            shader.setEnvInputVulkanRulesRelaxed();
            shader.setGlobalUniformBlockName("Uniforms");
            return;
        }
        // Registers b0, t0 and s0 would otherwise all be binding 0. Each stage numbers its textures by itself.
        const unsigned firstTexture = shader.getStage() == EShLangVertex ? 48 : 8;
        shader.setShiftBinding(glslang::EResTexture, firstTexture);
        shader.setShiftBinding(glslang::EResCombinedSampler, firstTexture);
        shader.setShiftBinding(glslang::EResSampler, 32);
        shader.setTextureSamplerTransformMode(EShTexSampTransUpgradeTextureRemoveSampler);
    }

    void parse(glslang::TShader &shader, const ShaderSource &source)
    {
        const QByteArray text = source.text.toUtf8();
        const char *start = text.constData();
        shader.setStrings(&start, 1);
        // The device's window may run the other way from the one that the code was written for.
        if (source.text.contains(isHlsl() ? "ddy(" : "dFdy(")) {
            shader.setPreamble(
                isHlsl()
                    ? "float standInWindowSign;\n#define ddy(x) (standInWindowSign * ddy(x))\n"
                    : "uniform highp float standInWindowSign;\n#define dFdy(x) (standInWindowSign * dFdy(x))\n");
        }
        if (isHlsl()) {
            shader.setSourceEntryPoint(qPrintable(source.entry));
            shader.setEntryPoint("main");
        }
        const bool isDrawn = m_purpose == Purpose::Drawing;
        if (isDrawn)
            aimAtVulkan(shader);
        // SPIR-V cannot be made from ES 3.00, and the text has already passed as what it says it is.
        const bool forcesVersion = isDrawn && !isHlsl();
        if (!shader.parse(GetDefaultResources(), forcesVersion ? 450 : 100,
                          forcesVersion ? ECoreProfile : ENoProfile, forcesVersion, false, messages()))
            rejectLog(source.file, shader.getInfoLog());
        m_program.addShader(&shader);
    }

    /// This mapper sees both stages at once, and so matches them by name.
    bool assignSlots()
    {
        const std::unique_ptr<glslang::TIoMapResolver> resolver(m_program.getGlslIoResolver(EShLangVertex));
        const std::unique_ptr<glslang::TIoMapper> mapper(glslang::GetGlslIoMapper());
        return isHlsl() ? m_program.mapIO() : m_program.mapIO(resolver.get(), mapper.get());
    }

    ShaderLanguage m_language;
    Purpose m_purpose;
    glslang::TShader m_vertex{EShLangVertex};
    glslang::TShader m_pixel{EShLangFragment};
    glslang::TProgram m_program;
};

/// Exports of one program differ in the comments that name their materials. A comment that could reach beyond its
/// line, or end a block comment, stays.
QString withoutPlainComments(QString text)
{
    static const QRegularExpression comment(R"((?<=^|\n) *//[^\\*\r\n]*(?=\n))");
    return text.remove(comment);
}

CompiledPass compilePass(const TrialPass &pass, ShaderLanguage language)
{
    [[maybe_unused]] static const bool isInitialized = glslang::InitializeProcess();
    constexpr int mostKept = 256;
    static QMutex mutex;
    static QCache<QStringList, CompiledPass> recent(mostKept);
    const QStringList key{QString::number(int(language)), pass.vertex.entry,
                          withoutPlainComments(pass.vertex.text), pass.pixel.entry,
                          withoutPlainComments(pass.pixel.text)};
    const QMutexLocker lock(&mutex);
    if (const CompiledPass *known = recent.object(key))
        return *known;
    if (language == ShaderLanguage::Glsl)
        const Compilation asWritten(pass, language, Purpose::Checking);
    CompiledPass compiled = Compilation(pass, language, Purpose::Drawing).result();
    recent.insert(key, new CompiledPass(compiled));
    return compiled;
}

/// Feeds a compiled pass from the mesh and from what the trial has read out of the export.
void connectPass(Pass &pass, const CompiledPass &compiled, const Trial &trial)
{
    for (const QString &name : compiled.inputs) {
        const QString member = name.section('.', -1);
        const auto kind = std::ranges::find(attributeKinds(), member, &AttributeKind::name);
        if (kind == attributeKinds().end())
            reject({trial.file()}, QString("a mesh has no \"%1\"").arg(member));
        pass.inputs.append({name, kind->attribute});
    }
    const UniformValues values = pass.givenValues({});
    for (const QString &name : compiled.uniforms) {
        if (values.contains(name))
            pass.uniforms.append({name, name, UniformSource::Given});
        else if (!trial.textures.contains(name))
            reject({trial.file()}, QString("nothing gives \"%1\" a value").arg(name));
    }
    for (const auto &[name, texture] : trial.textures.asKeyValueRange()) {
        pass.resources.append(
            {{name, name, UniformSource::Given},
             texture.kind,
             texture.sampler,
             texture.isSrgb,
             texture.startsAtTop && texture.kind == TextureKind::Flat ? texture.image.flipped() : texture.image});
    }
}

} // namespace

Result<Technique> compileTrial(const Trial &trial, const glm::dmat4 &clipFromWorld)
{
    const auto givenValues = [uniforms = trial.uniforms, runsUp = trial.windowRunsUp,
                              worldFromClip = glm::inverse(clipFromWorld)](const Placement &placement) {
        UniformValues values = uniforms({placement.worldFromPart, placement.clipFromWorld * worldFromClip});
        values["standInWindowSign"] = {runsUp ? placement.pictureUp : -placement.pictureUp};
        return values;
    };
    return attempt([&] {
        Technique technique{.name = trial.file(), .queue = trial.queue};
        for (const TrialPass &source : trial.passes) {
            const CompiledPass compiled = compilePass(source, trial.language);
            Pass pass{.state = source.state,
                      .spirv = {{compiled.vertex, compiled.pixel}},
                      .givenValues =
                          [givenValues, own = source.uniforms](const Placement &placement) {
                              UniformValues values = givenValues(placement);
                              values.insert(own);
                              return values;
                          },
                      .undoesMirroring = trial.undoesMirroring};
            if (trial.proof != Proof::Compiled)
                connectPass(pass, compiled, trial);
            technique.passes.append(pass);
        }
        return technique;
    });
}

} // namespace glint
