#include "core/export/engines/fx.h"

#include "core/export/engines/plumbing.h"

namespace glint::engines {
namespace {

constexpr auto samplerPattern =
    R"((?<kept>sampler2D (?<name>\w+)) = sampler_state \{\s*Texture = <(?<texture>\w+)>;[^}]*\})";

/// The pixel shader of the pass that culls those triangles; empty if there is none.
QString pixelFunction(const ExportedText &fx, const QString &culled)
{
    const QString pattern = R"(^\s*pass \w+ \{\s*CullMode = %1;[^}]*PixelShader = compile \w+ (\w+)\(\);)";
    return linePattern(pattern.arg(culled)).match(fx.text).captured(1);
}

QJsonArray interpolated(const ExportedText &fx)
{
    const QString body = fx.find(R"(^struct PixelIn \{([^}]*)\})", "struct PixelIn").captured(1);
    QJsonArray members;
    for (const QRegularExpressionMatch &member : linePattern(R"((\w+) (\w+) : TEXCOORD\d+;)").globalMatch(body))
        members.append(QJsonObject{{"type", member.captured(1)}, {"name", member.captured(2)}});
    return members;
}

} // namespace

language::Dialect fxDialect()
{
    language::Dialect dialect = language::hlslDialect();
    useCombinedSamplers(dialect);
    dialect.imagesStartAtTop = true;
    dialect.taken = {"VertexIn", "PixelIn", "MeshVertex", "ShadeSide", "FrontPixel", "BackPixel"};
    dialect.isModel3 = true;
    return dialect;
}

void describeFx(const ExportJob &job, QJsonObject &data)
{
    // Direct3D's front faces wind clockwise. They come last, which suits blending and leaves the usual state.
    QJsonArray sides{QJsonObject{{"name", "Front"}, {"facing", "1.0"}, {"culled", "CCW"}}};
    if (job.key.twoSided)
        sides.prepend(QJsonObject{{"name", "Back"}, {"facing", "-1.0"}, {"culled", "CW"}});
    data["sides"] = sides;
    data["title"] = job.title();
    data["identifier"] = identifierOf(job);
}

QMap<QString, QString> samplerTextures(const ExportedText &fx)
{
    QMap<QString, QString> textures;
    for (const QRegularExpressionMatch &sampler : fx.findAll(samplerPattern))
        textures.insert(sampler.captured("name"), sampler.captured("texture"));
    return textures;
}

Trial fxTrial(ExportedText fx, ShaderLanguage language, const QStringList &macros,
              const QMap<QString, QString> &sources)
{
    const QString front = pixelFunction(fx, "CCW");
    const QString back = pixelFunction(fx, "CW");
    if (front.isEmpty())
        reject({fx.name}, "it lacks a pass that draws front faces");
    const bool blends = fx.has(R"(^\s*AlphaBlendEnable = true;)");
    if (blends && fx.has(R"(^\s*(SrcBlend = (?!SrcAlpha;)|DestBlend = (?!InvSrcAlpha;)))"))
        reject({fx.name}, "it does not blend as the material does");
    QJsonObject data{
        {"macros", QJsonArray::fromStringList(macros)},
        {"vertexFunction", fx.find(R"(^\s*VertexShader = compile \w+ (\w+)\(\);)", "a vertex shader").captured(1)},
        {"frontFunction", front},
        {"backFunction", back},
        {"inputs", fx.inputsOf("VertexIn", sources)},
        {"passed", interpolated(fx)}};
    fx.blank(R"(^technique \w+ \{[\s\S]*?^\})");
    fx.blank(R"(^ *texture \w+;.*)");
    fx.blank(samplerPattern);
    fx.blank(R"(^ *#define SV_\w+ .*)"); // the stand-in's own entries need them as they are
    data["code"] = fx.text;

    Trial trial = hlslTrial(fx.name, "exports/fx/stand_in.hlsl.in", data, language);
    trial.passes[0].state = plainState(!back.isEmpty(), blends);
    trial.altered = {"the technique and the sampler states were taken off, and its passes drawn as one"};
    return trial;
}

} // namespace glint::engines
