#include "core/conversion/conversion.h"

#include "core/conversion/converted_pass.h"
#include "core/conversion/effect_printing.h"
#include "core/conversion/effect_properties.h"
#include "core/language/pass_block.h"
#include "core/shaderlab/pass_state.h"
#include "core/shading/effects.h"
#include "core/unity/code_edits.h"
#include "core/unity/running.h"

#include <QRegularExpression>

namespace glint::unity {
namespace {

using language::Declaration;

constexpr qsizetype maxEffectPasses = 4;
constexpr int alphaTestQueue = 2450;

QString passBlock(const QString &name, const PassState &state)
{
    QStringList settings;
    if (state.cull != Cull::Back)
        settings << "Cull " + language::shaderLabText(state.cull);
    if (state.blend != Blend::Off)
        settings << "Blend " + language::shaderLabText(state.blend);
    if (state.depthTest != DepthTest::LessOrEqual)
        settings << "ZTest " + language::shaderLabText(state.depthTest);
    if (state.writesDepth != (state.blend == Blend::Off))
        settings << (state.writesDepth ? "ZWrite On" : "ZWrite Off");
    if (!state.writesColor)
        settings << "ColorMask 0";
    return QString("Pass %1 { %2 }").arg(name, settings.join("  ")).simplified() + '\n';
}

class Converter
{
public:
    Converter(const UnityLink &link, const Scene &scene)
        : m_link(link), m_scene(scene), m_shader(passesOf(*link.code)), m_properties(link, scene.colorSpace)
    {
        const Look values = valuesForCode(link, scene.colorSpace);
        m_key = {.code = link.code,
                 .keywords = link.keywords,
                 .tunedNumber = link.facts->exponent ? link.facts->exponent->from : -1,
                 .isOpaque = queueOf(link) <= lastOpaqueQueue,
                 .colorSpace = scene.colorSpace,
                 .lights = {{LightType::Directional, Falloff::None, 1, 1}},
                 .sky = SkyKind::Gradient};
        for (const Property &slot : values.effect.properties)
            m_key.textures.insert(
                slot.name, {.isImportedNormal = values.texture(slot.name).normalForm != NormalForm::Automatic});
    }

    Conversion run(const QString &name)
    {
        for (const CodePass &pass : std::as_const(m_shader.passes)) {
            if (pass.kind == CodePass::Kind::Main)
                add(pass);
        }
        if (m_passes.empty())
            reject({m_link.code->file}, "the shader has no pass that draws the surface");
        const Pass &main = mainPass();
        QString blocks;
        QList<const Declaration *> hooks;
        QList<language::Module *> modules;
        for (Pass &pass : m_passes) {
            const QString called = &pass == &main ? QString() : nameFor(pass);
            if (m_passes.size() > 1 || pass.state != PassState())
                blocks += passBlock(called, pass.state);
            m_properties.rebind(pass.code->module(), pass.code->uniforms());
            hooks += pass.code->finish(called, pass.code->motion().moves || main.code->motion().moves);
            modules.append(&pass.code->module());
        }
        noteDifferences(main);

        const QString code = printAsEffect(modules, hooks);
        QList<Role> working{Role::Cutoff};
        if (!main.code->bendsNormal())
            working << Role::NormalMap << Role::NormalStrength;
        const QStringList parts{
            "// Converted from a Unity shader. The functions at the end hand Glint's values to its own.\n",
            m_properties.block(working), blocks, code};
        const Result<Effect> effect = parseEffect(name, parts.filter(QRegularExpression(".")).join('\n'));
        if (!effect)
            reject(language::placeOf({}, main.source->at),
                   "as an effect, the code has a mistake: " + effect.error().cause);
        return {{.effect = *effect, .values = m_properties.values()}, m_notes};
    }

private:
    struct Pass
    {
        const CodePass *source = nullptr;
        PassState state;
        std::unique_ptr<ConvertedPass> code;
    };

    void add(const CodePass &pass)
    {
        const Place place = language::placeOf({}, pass.at);
        if (std::ssize(m_passes) == maxEffectPasses)
            reject(place, QString("an effect has at most %1 passes").arg(maxEffectPasses));
        ConvertedPass::Setting setting{stateSetBy(pass.commands, pass.at.file, m_link.values), true,
                                       m_scene.camera, !m_link.facts->hasOtherLights};
        fitState(setting, place);
        auto code = std::make_unique<ConvertedPass>(m_key, m_shader, pass, setting);
        if (code->motion().followsLight)
            reject(place, "this pass moves vertices by where the light is, which an effect cannot know");
        if (code->motion().followsCamera && setting.state.cull != Cull::Front)
            reject(place, "this pass moves vertices by where the camera is, which an effect cannot know");
        if (code->motion().followsCamera)
            m_notes.append(
                warning(place, "this outline keeps the width that it has from the camera's present distance"));
        m_passes.push_back({&pass, setting.state, std::move(code)});
    }

    void fitState(ConvertedPass::Setting &setting, const Place &place)
    {
        PassState &state = setting.state;
        setting.usesAlpha = state.blend != Blend::Multiply && state.blend != Blend::Other;
        if (state.blending() == BlendEquation{BlendFactor::One, BlendFactor::One})
            state.blend = Blend::Additive;
        if (state.blending() == BlendEquation{BlendFactor::Zero, BlendFactor::SrcColor})
            state.blend = Blend::Multiply;
        const bool masksChannels = state.writesColor && std::ranges::contains(state.channels, false);
        const char *lack = state.blend == Blend::Other           ? "this way of blending"
                           : state.stencil != Stencil()          ? "a stencil"
                           : masksChannels                       ? "a ColorMask of some channels"
                           : state.depthTest == DepthTest::Never ? "ZTest Never"
                                                                 : nullptr;
        if (lack)
            reject(place, QString("an effect cannot have %1").arg(lack));
        if (std::exchange(state.offset, {}) != DepthOffset())
            m_notes.append(warning(place, "an effect has no Offset, so this pass is drawn at its own depth"));
    }

    const Pass &mainPass() const
    {
        return *std::ranges::max_element(m_passes, {}, [](const Pass &pass) {
            return std::tuple(pass.state.writesColor, pass.state.cull != Cull::Front, pass.code->isLit(),
                              pass.state.depthTest <= DepthTest::Equal);
        });
    }

    QString nameFor(const Pass &pass)
    {
        const QString stem = pass.state.cull == Cull::Front && pass.code->motion().moves ? "Outline" : "Extra";
        const qsizetype earlier = m_stems.count(stem);
        m_stems.append(stem);
        return earlier == 0 ? stem : stem + QString::number(earlier + 1);
    }

    void noteDifferences(const Pass &main)
    {
        const Place place = language::placeOf({}, main.source->at);
        const auto noteIf = [&](bool holds, const char *cause) {
            if (holds)
                m_notes.append(warning(place, cause));
        };
        const bool hasStages = !main.source->pragmas.find("surface");
        noteIf(hasStages && main.code->isLit() && m_link.facts->hasOtherLights,
               "the effect runs this pass for every light, as if each were the sun");
        const int queue = queueOf(m_link);
        noteIf(queue != (main.state.isSolid() ? geometryQueue : transparentQueue)
                   && !(main.state.isSolid() && queue == alphaTestQueue),
               "an effect has no queue, so it is drawn with the opaque or the transparent meshes");
        noteIf(
            hasStages,
            "the effect runs the vertex function for each pixel, and does not tell it how the object is turned");
        noteIf(!m_link.facts->keywords.isEmpty(), "the effect has only the code for the keywords that are on now");
    }

    const UnityLink &m_link;
    const Scene &m_scene;
    ShaderPasses m_shader;
    ProgramKey m_key;
    EffectProperties m_properties;
    std::vector<Pass> m_passes;
    QStringList m_stems;
    Problems m_notes;
};

} // namespace

Result<Conversion> convertToEffect(const Look &look, const Scene &scene, const QString &name)
{
    if (const std::optional<Problem> mistake = mistakeIn(*look.unity))
        return std::unexpected(*mistake);
    return attempt([&] { return Converter(*look.unity, scene).run(name); });
}

void adoptConversion(Material &material, const Look &converted)
{
    if (material.look.unity)
        material.makeLocal(); // a Unity file could not hold it
    material.look = converted;
    material.look.carriesEffect = true;
}

} // namespace glint::unity
