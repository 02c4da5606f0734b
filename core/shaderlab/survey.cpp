#include "core/shaderlab/survey.h"

#include "core/language/hlsl_globals.h"
#include "core/language/open_loop.h"
#include "core/language/usage.h"
#include "core/shaderlab/checked_pass.h"
#include "core/shaderlab/exponent_search.h"
#include "core/shaderlab/pass_state.h"

#include <QCache>
#include <QMutex>

namespace glint::unity {
namespace {

using language::Declaration;

/// A scene that has all that a pass's code can depend on.
ProgramKey fullKey(const SharedUnityCode &code, const QStringList &keywords)
{
    return {.code = code,
            .keywords = keywords,
            .seesDepth = true,
            .lights = {{LightType::Directional, Falloff::None, 1, 1}, {LightType::Point, Falloff::None, 1, 1}},
            .fog = FogMode::Linear,
            .sky = SkyKind::Gradient,
            .seesBehind = true,
            .output = Output::Canvas};
}

class Survey
{
public:
    Survey(const SharedUnityCode &code, const QStringList &keywords) : m_key(fullKey(code, keywords)) {}

    CodeFacts run()
    {
        if (const Result<void> done = attempt([&] { checkAll(); }); !done)
            m_facts.obstacle = done.error();
        m_facts.keywords.removeIf(isEngineKeyword);
        m_facts.keywords.removeDuplicates();
        return m_facts;
    }

private:
    void checkAll()
    {
        m_shader = passesOf(*m_key.code);
        m_facts.queue = m_shader.queue;
        m_facts.notes = m_shader.notes;
        m_facts.caster = m_shader.hasPlainShadow ? Caster::Mesh : Caster::None;
        for (const CodePass &pass : std::as_const(m_shader.passes))
            m_facts.keywords += pass.kind == CodePass::Kind::Unused ? QStringList() : pass.pragmas.keywords();
        for (const CodePass &pass : std::as_const(m_shader.passes)) {
            if (pass.kind == CodePass::Kind::Shadow)
                checkShadow(pass);
            else if (pass.kind != CodePass::Kind::Unused)
                check(pass);
        }
    }

    void checkShadow(const CodePass &pass)
    {
        const Result<void> done = attempt([&] { check(pass); });
        m_facts.caster = done ? Caster::Code : Caster::Mesh;
        if (!done)
            note(done.error().place, done.error().cause + "; the shadow is that of the mesh alone");
    }

    void check(const CodePass &pass)
    {
        stateSetBy(pass.commands, pass.at.file);
        for (const QString &name : propertiesNamedBy(pass.commands))
            m_facts.usedProperties.insert(name);
        const CheckedPass checked(
            m_key, m_shader, pass, LightType::Point, [&](const language::Declarations &parsed) {
                if (!m_facts.exponent && pass.kind == CodePass::Kind::Main)
                    m_facts.exponent = findExponent(parsed, *m_key.code, m_shader.properties);
            });
        const language::Usage usage({&checked.entry("glintVertex"), &checked.entry("glintPixel")});
        for (const auto &declared : checked.declarations()) {
            // A texture without an image has been folded away.
            if (declared->kind == Declaration::Kind::Uniform
                && (usage.has(*declared) || declared->type.isTexture()))
                noteUniform(*declared, checked.uniforms().sourceOf(*declared), pass);
            if (usage.has(*declared))
                noteFunction(*declared, pass);
        }
        // Only code that tells the kinds of light apart needs checking for each.
        const auto mentionsKinds = [](const QString &text) {
            return text.contains("SPOT") || text.contains("DIRECTIONAL");
        };
        if (pass.kind == CodePass::Kind::PerLight && std::ranges::any_of(m_key.code->texts, mentionsKinds)) {
            for (const LightType light : {LightType::Directional, LightType::Spot})
                const CheckedPass other(m_key, m_shader, pass, light);
        }
    }

    void noteUniform(const Declaration &uniform, const CodeUniforms::Source &source, const CodePass &pass)
    {
        const QString name = language::writtenName(uniform);
        m_facts.isAnimated |= name == "_Time";
        m_facts.isLit |= name.startsWith("glintLight") && pass.kind != CodePass::Kind::Shadow;
        m_facts.hasOtherLights |=
            pass.kind == CodePass::Kind::PerLight || pass.lightMode == "vertex" || pass.code.isEmpty();
        if (source.property)
            m_facts.usedProperties.insert(source.property->name);
        if (!source.isOfScript
            || (language::isInLibrary(uniform.at)
                && (pass.kind == CodePass::Kind::Shadow || uniform.type.isTexture())))
            return;
        if (!source.property)
            note(language::placeOf({}, uniform.at),
                 QString("only a script sets %1; here it is %2")
                     .arg(name, uniform.type.isOneMatrix() ? "the identity" : "all zeros"));
        else if (!std::ranges::contains(m_facts.scriptValues, name, &Property::name))
            m_facts.scriptValues.append(*source.property);
    }

    void noteFunction(const Declaration &function, const CodePass &pass)
    {
        if (!function.isOfEffect) {
            m_facts.looksBehind |= function.name == "glintBehind";
            m_facts.readsDepth |= function.name == "glintDepth" && pass.kind != CodePass::Kind::Shadow;
            m_facts.reflectsSky |= function.name == "glintReflection";
            m_facts.hasOtherLights |= function.name == "GetAdditionalLight";
            return;
        }
        for (const language::Statement &statement : function.body) {
            forEachStatement(statement, [&](const language::Statement &loop) {
                if (loop.rounds.isLimited && loop.rounds.bySliders == 0)
                    note(language::placeOf({}, loop.at),
                         QString("nothing tells how long this loop runs, so it stops after %1 rounds")
                             .arg(loop.rounds.most));
            });
        }
    }

    void note(const Place &place, const QString &cause)
    {
        if (!m_facts.notes.contains(warning(place, cause)))
            m_facts.notes.append(warning(place, cause));
    }

    ProgramKey m_key;
    ShaderPasses m_shader;
    CodeFacts m_facts;
};

} // namespace

std::shared_ptr<const CodeFacts> surveyCode(const SharedUnityCode &code, const QStringList &keywords)
{
    using Shared = std::shared_ptr<const CodeFacts>;
    static QMutex mutex;
    static QCache<std::pair<QByteArray, QStringList>, Shared> recent(128);
    const std::pair key(code->digest, keywords);
    if (const QMutexLocker lock(&mutex); const Shared *known = recent.object(key))
        return *known;
    Shared facts = std::make_shared<const CodeFacts>(Survey(code, keywords).run());
    const QMutexLocker lock(&mutex);
    recent.insert(key, new Shared(facts));
    return facts;
}

void checkEveryPass(const SharedUnityCode &code, const QStringList &keywords)
{
    const ProgramKey key = fullKey(code, keywords);
    const ShaderPasses shader = passesOf(*code);
    for (const CodePass &pass : shader.passes) {
        if (pass.kind == CodePass::Kind::Shadow || pass.kind == CodePass::Kind::Unused)
            const CheckedPass checked(key, shader, pass, LightType::Point);
    }
    if (const std::optional<Problem> &obstacle = surveyCode(code, keywords)->obstacle)
        throw Rejection{*obstacle};
}

} // namespace glint::unity
