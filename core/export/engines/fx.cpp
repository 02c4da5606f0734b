#include "core/export/engines/fx.h"

#include "core/export/engines/plumbing.h"
#include "core/export/passes.h"
#include "core/shading/template_data.h"
#include "core/shading/templates.h"

namespace glint::engines {
namespace {

constexpr auto samplerPattern =
    R"((?<kept>sampler2D (?<name>\w+)) = sampler_state \{\s*Texture = <(?<texture>\w+)>;(?<states>[^}]*)\})";

// Each in the order of its enumeration.
const QStringList addressNames{"Wrap", "Clamp", "Mirror"};
const QStringList compareNames{"Less", "LessEqual", "Equal", "NotEqual", "GreaterEqual", "Greater", "Always"};
const QList<std::pair<QString, QString>> blendFactors{
    {"", ""}, {"SrcAlpha", "InvSrcAlpha"}, {"One", "InvSrcAlpha"}, {"SrcAlpha", "One"}, {"DestColor", "Zero"}};

QString stateIn(const QString &block, const QString &name)
{
    return linePattern(R"(\b)" + name + R"( = (?:compile \w+ )?(\w+))").match(block).captured(1);
}

/// Direct3D keeps a state until a pass sets it again, so what one pass sets, all do.
QJsonArray statesOf(const PassState &state, const Technique &technique)
{
    const auto anyPass = [&](bool (*isSo)(const PassState &)) {
        return std::ranges::any_of(technique.passes, isSo, &Pass::state);
    };
    const auto truth = [](bool isTrue) { return QString(isTrue ? "true" : "false"); };
    QJsonArray states{"AlphaBlendEnable = " + truth(state.blend != Blend::Off)};
    if (state.blend != Blend::Off)
        states << "SrcBlend = " + blendFactors[int(state.blend)].first
               << "DestBlend = " + blendFactors[int(state.blend)].second;
    states << "ZWriteEnable = " + truth(state.writesDepth);
    if (anyPass([](const PassState &one) { return one.depthTest != DepthTest::LessOrEqual; }))
        states << "ZFunc = " + compareNames[int(state.depthTest)];
    if (anyPass([](const PassState &one) { return !one.writesColor; }))
        states << QString("ColorWriteEnable = ") + (state.writesColor ? "Red | Green | Blue | Alpha" : "0");
    return states;
}

PassState fxStateOf(const QString &block, const QString &file)
{
    const bool blends = stateIn(block, "AlphaBlendEnable") == "true";
    const qsizetype blend =
        blends ? blendFactors.indexOf(std::pair(stateIn(block, "SrcBlend"), stateIn(block, "DestBlend"))) : 0;
    if (blend < 0)
        reject({file}, "it does not blend as the material does");
    const qsizetype test = compareNames.indexOf(stateIn(block, "ZFunc"));
    return {.cull = stateIn(block, "CullMode") == "CW" ? Cull::Front : Cull::Back,
            .blend = Blend(blend),
            .depthTest = test < 0 ? DepthTest::LessOrEqual : DepthTest(test),
            .writesDepth = stateIn(block, "ZWriteEnable") != "false",
            .writesColor = stateIn(block, "ColorWriteEnable") != "0"};
}

/// Direct3D's front faces wind clockwise. They come last, which suits blending and leaves the usual state.
QJsonArray sidesOf(const Pass &pass)
{
    QJsonArray sides;
    if (pass.state.cull != Cull::Back)
        sides.append(QJsonObject{{"name", "Back"}, {"facing", "-1.0"}, {"culled", "CW"}});
    if (pass.state.cull != Cull::Front)
        sides.append(QJsonObject{{"name", "Front"}, {"facing", "1.0"}, {"culled", "CCW"}});
    return sides;
}

QJsonArray interpolated(const ExportedText &fx, const QString &structure)
{
    const QString body = fx.find("^struct " + structure + R"( \{([^}]*)\})", "struct " + structure).captured(1);
    QJsonArray members;
    for (const QRegularExpressionMatch &member : linePattern(R"((\w+) (\w+) : TEXCOORD\d+;)").globalMatch(body))
        members.append(QJsonObject{{"type", member.captured(1)}, {"name", member.captured(2)}});
    return members;
}

/// One of the effect's passes: one or two of the technique's, which share a vertex function.
struct FxPass
{
    QString vertexFunction;
    QString frontFunction;
    QString backFunction;
    PassState state;
};

QList<FxPass> fxPassesOf(const ExportedText &fx)
{
    QList<FxPass> passes;
    for (const QRegularExpressionMatch &block : fx.findAll(R"(^\s*pass \w+ \{([^}]*)\})")) {
        const QString vertex = stateIn(block.captured(1), "VertexShader");
        const PassState state = fxStateOf(block.captured(1), fx.name);
        if (passes.isEmpty() || passes.last().vertexFunction != vertex)
            passes.append({.vertexFunction = vertex, .state = state});
        else if (passes.last().state.cull != state.cull)
            passes.last().state.cull = Cull::Off;
        (state.cull == Cull::Back ? passes.last().frontFunction : passes.last().backFunction) =
            stateIn(block.captured(1), "PixelShader");
    }
    if (passes.isEmpty())
        reject({fx.name}, "it lacks a pass");
    return passes;
}

} // namespace

language::Dialect fxDialect()
{
    language::Dialect dialect = language::hlslDialect();
    useCombinedSamplers(dialect);
    dialect.imagesStartAtTop = true;
    dialect.taken = {"VertexIn",   "PixelIn",   "MeshVertex",       "ShadeSide",
                     "FrontPixel", "BackPixel", "EngineIrradiance", "EngineReflection"};
    dialect.isModel3 = true;
    return dialect;
}

Capabilities fxCapabilities()
{
    using enum Capability;
    return {VertexHook, ExtraPass,      RenderState,    LitMultiply, Unlit,        FinalColor,  ShadowTerm,
            SecondUv,   ObjectPosition, ScreenPosition, Sampler,     IndirectHook, Surroundings};
}

QJsonObject describeFx(const ExportJob &job, const Technique &technique, const QString &passTemplate,
                       const QJsonObject &particulars, QStringList templateNames)
{
    templateNames += {"VertexIn", "PixelIn", "MeshVertex", "ShadeSide", "FrontPixel", "BackPixel"};
    const auto dataOf = [&](const Pass &pass) {
        QJsonObject data = templateData(pass);
        for (const QString &key : particulars.keys())
            data.insert(key, particulars[key]);
        return data;
    };
    QJsonArray passes;
    for (const Pass &pass : technique.passes) {
        QJsonObject data = dataOf(pass);
        data["sides"] = sidesOf(pass);
        passes.append(QJsonObject{{"code", withPassPrefix(fillTemplate(passTemplate, data), pass, templateNames)},
                                  {"prefix", prefixedName(pass, {})},
                                  {"sides", sidesOf(pass)},
                                  {"states", statesOf(pass.state, technique)}});
    }

    const Pass all = withAllInputs(technique, job.material.look.effect);
    QJsonObject addressing;
    for (const Resource &texture : all.resources) {
        const Sampler &sampler = texture.sampler;
        addressing[texture.name] = QJsonObject{
            {"filter", sampler.filter == Filter::Linear ? "Linear" : "Point"},
            {"u", addressNames[int(sampler.wrap.u)]},
            {"v", addressNames[int(sampler.wrap.v)]},
            {"numbers", floatList({double(sampler.wrap.u), double(sampler.wrap.v), double(sampler.filter)})}};
    }
    QJsonObject data = dataOf(all);
    data["passes"] = passes;
    data["samplers"] = addressing;
    data["hasSamplers"] =
        std::ranges::any_of(all.resources, [](const Resource &texture) { return texture.sampler != Sampler(); });
    data["title"] = job.title();
    data["identifier"] = identifierOf(job);
    return data;
}

QMap<QString, FxSampler> samplersOf(const ExportedText &fx)
{
    QMap<QString, FxSampler> samplers;
    for (const QRegularExpressionMatch &found : fx.findAll(samplerPattern)) {
        const QString states = found.captured("states");
        const auto wrapOf = [&](const char *axis) {
            return Wrap(std::max<qsizetype>(addressNames.indexOf(stateIn(states, axis)), 0));
        };
        samplers.insert(found.captured("name"),
                        {found.captured("texture"),
                         {{wrapOf("AddressU"), wrapOf("AddressV")},
                          stateIn(states, "MagFilter") == "Point" ? Filter::Nearest : Filter::Linear}});
    }
    return samplers;
}

Trial fxTrial(ExportedText fx, ShaderLanguage language, const QStringList &macros,
              const QMap<QString, QString> &sources)
{
    const QList<FxPass> passes = fxPassesOf(fx);
    fx.blank(R"(^technique \w+ \{[\s\S]*?^\})");
    fx.blank(R"(^ *texture \w+;.*)");
    fx.blank(samplerPattern);
    fx.blank(R"(^ *#define SV_\w+ .*)"); // the stand-in's own entries need them as they are

    Trial trial{
        .proof = Proof::StandIn,
        .language = language,
        .altered = {
            "the technique and the sampler states were taken off, and the two sides of a pass drawn as one"}};
    for (const FxPass &pass : passes) {
        const QString prefix =
            pass.vertexFunction.chopped(std::min(pass.vertexFunction.size(), QString("MeshVertex").size()));
        const QJsonObject data{
            {"macros", QJsonArray::fromStringList(macros)},
            {"code", fx.text},
            {"prefix", prefix},
            {"vertexFunction", pass.vertexFunction},
            {"frontFunction", pass.frontFunction.isEmpty() ? pass.backFunction : pass.frontFunction},
            {"backFunction", pass.frontFunction.isEmpty() ? QString() : pass.backFunction},
            {"inputs", fx.inputsOf(prefix + "VertexIn", sources)},
            {"passed", interpolated(fx, prefix + "PixelIn")}};
        trial.passes.append(hlslPass(fx.name, "exports/fx/stand_in.hlsl.in", data, pass.state));
    }
    return trial;
}

} // namespace glint::engines
