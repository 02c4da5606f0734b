#include "core/conversion/converted_pass.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/conversion/effect_properties.h"
#include "core/conversion/state_lifting.h"
#include "core/language/printer.h"
#include "core/shaderlab/checked_pass.h"
#include "core/shaderlab/pass_state.h"
#include "core/shaderlab/surface_pass.h"
#include "core/shading/library.h"
#include "core/shading/templates.h"

namespace glint::unity {
namespace {

using language::Declaration;
using language::Reach;

struct Hook
{
    const char *generated;
    const char *name;
    const char *mark;
    bool needsMark; ///< Also in the main pass.
};

constexpr std::array hooks{Hook{"glintMove", "move", "Vertex", true},
                           Hook{"glintSurface", "surface", "Surface", false},
                           Hook{"glintLighting", "lighting", "Lighting", false},
                           Hook{"glintEnvironment", "environment", "Environment", false},
                           Hook{"glintFinish", "finish", "FinalColor", true}};

QString givenCode(const Camera &camera)
{
    const auto spelt = [](double number) { return language::floatText(roundToDigits(number, 4)); };
    return presetText("shaders/unity/conversion/given.hlsl")
        .replace("GLINT_EYE_DISTANCE", spelt(camera.distance()))
        .replace("GLINT_FOCAL_LENGTH", spelt(1 / std::tan(glm::radians(camera.fov) / 2)));
}

SurfaceSpellings spellingsOfHooks()
{
    return {.uvs = {"s.uv", "s.uv2", "s.uv2", "s.uv2"},
            .color = "s.color",
            .position = "glintMirrored(s.position)",
            .screenPosition = "float4(s.screenPosition, 0.0, 1.0) * glintEyeDistance",
            .normal = "glintWorldNormal",
            .toLight = "_WorldSpaceLightPos0.xyz",
            .facing = "s.facing"};
}

language::Scope effectsScope()
{
    const ShaderLibrary &library = shaderLibrary();
    return {{"GlintSurface", library.prelude["Surface"]},
            {"GlintLight", library.prelude["Light"]},
            {"GlintVertex", library.prelude["Vertex"]},
            {"hostIrradiance", library.surroundings["irradiance"]},
            {"hostReflection", library.surroundings["reflection"]}};
}

const Declaration &memberNamed(const Declaration &structure, const QString &name)
{
    return **std::ranges::find(structure.parts, name, [](const auto &member) { return member->name; });
}

} // namespace

ConvertedPass::ConvertedPass(const ProgramKey &key, const ShaderPasses &shader, const CodePass &pass,
                             const Setting &setting)
    : m_uniforms(key, shader)
{
    PassText text(key, shader, pass, LightType::Directional, givenCode(setting.camera));
    const Pragma *surface = pass.pragmas.find("surface");
    language::Position cause = surface ? surface->at : pass.at;
    QJsonObject data;
    if (surface) {
        data = surfacePassData(Reach(text.tokens()), pass, spellingsOfHooks());
    } else {
        const Stages<QString> functions = completePass(text, shader, pass, cause);
        const Entries entries = connectEntries(Reach(text.tokens()), functions, cause);
        if (entries.writesDepth)
            reject(language::placeOf({}, cause), "an effect cannot write a pixel's depth");
        data = entries.data;
        if (data["vertexLines"].toVariant().toStringList().join(' ').contains("glintMesh.index"))
            reject(language::placeOf({}, cause), "an effect cannot read a vertex's number");
    }
    m_bendsNormal = !surface || data["bendsNormal"].toBool();
    data["rebuildsNormal"] =
        data["bendsNormal"].toBool() || std::ranges::contains(shader.properties, "_BumpMap", &Property::name);
    data["lampSwitch"] = setting.hasLampSwitch ? lampSwitchName.toString() : QString();
    data["facing"] = setting.state.cull == Cull::Back ? "1.0" : "s.facing";
    data["blends"] = setting.state.blend != Blend::Off;
    data["usesAlpha"] = setting.usesAlpha;
    data["masksByAlpha"] = masksByAlpha(pass.commands);
    text.addGenerated(
        fillTemplate(QString("shaders/unity/conversion/%1.hlsl.in").arg(surface ? "surface" : "stages"), data),
        cause);

    QStringList roots;
    for (const Hook &hook : hooks)
        roots.append(hook.generated);
    const Reach code(text.tokens());
    m_module = language::parseHlsl(pass.at.file, code.from(roots + m_uniforms.readersOf(code.from(roots))));
    language::CheckOptions options = m_uniforms.checkOptions(effectsScope());
    options.inlinesGlobals = false;
    language::check(m_module, options);

    if (const Declaration *hook = find("glintMove")) {
        m_motion = motionOf(*hook, surface ? memberNamed(*shaderLibrary().prelude["Vertex"][0], "position")
                                           : memberNamed(*find("GlintCarried"), "clipPosition"));
        m_motion.moves |= surface != nullptr; // it may also change normals or UVs
    }
    if (!surface) {
        const language::Usage usage({find("glintSurface")});
        m_isLit = std::ranges::any_of(usage.globals(), [](const Declaration *global) {
            return global->name == "glintLightPosition" || global->name == "glintLightColor"
                   || global->name == "glintShadow";
        });
    }
}

Declaration *ConvertedPass::find(const QString &name)
{
    const auto found =
        std::ranges::find(m_module.declarations, name, [](const auto &declared) { return declared->name; });
    return found == m_module.declarations.end() ? nullptr : found->get();
}

QList<const Declaration *> ConvertedPass::finish(const QString &name, bool hasVertexHook)
{
    QList<std::pair<Declaration *, Hook>> chosen;
    QList<const Declaration *> functions;
    for (const Hook &hook : hooks) {
        const QString mark = hook.mark;
        Declaration *function = find(hook.generated);
        if (function && (mark != "Vertex" || hasVertexHook) && (mark != "Lighting" || m_isLit))
            functions.append(chosen.emplaceBack(function, hook).first);
    }
    dropIdleWork(m_module, functions);
    liftStatics(m_module, functions);
    for (const auto &[function, hook] : std::as_const(chosen)) {
        function->name = hook.name + name;
        if (hook.needsMark || !name.isEmpty())
            function->marks = {{.name = hook.mark, .argument = name}};
    }
    return functions;
}

} // namespace glint::unity
