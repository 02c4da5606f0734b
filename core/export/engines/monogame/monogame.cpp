#include "core/export/engines/fx.h"
#include "core/export/engines/monogame/class_reader.h"
#include "core/export/engines/monogame/material_class.h"
#include "core/export/engines/plumbing.h"
#include "core/export/engines/reduction.h"
#include "core/export/engines/surroundings.h"
#include "core/export/engines/targets.h"
#include "core/export/passes.h"
#include "core/shading/templates.h"

namespace glint {
namespace {

using namespace engines;
using namespace engines::monogame;

language::Dialect monoGameDialect(const ExportJob &job)
{
    language::Dialect dialect = fxDialect();
    dialect.flatReads = {"SAMPLE({texture}, {place})", "SAMPLE_BIAS({texture}, {place}, {level})",
                         "SAMPLE_LEVEL({texture}, {place}, {level})",
                         "SAMPLE_GRAD({texture}, {place}, {ddx}, {ddy})"};
    dialect.upwardDerivative = "PictureUp * ddy(%1)";
    // MojoShader prints constants with six decimals, into a short buffer.
    dialect.numbers = {{1e-6, 1e18, "MonoGame on OpenGL"}};
    const QStringList taken =
        QString("World WorldInverseTranspose ViewProjection CameraPosition CameraForward AmbientColor SkyZenith "
                "SkyHorizon SkyGround FogMode FogColor FogStart FogEnd FogDensity LightCount Attenuation AddLamp "
                "SurroundingLight SumLights FogVisibility Decoded CosineOfTurns TangentOfTurns SAMPLE SAMPLE_GRAD "
                "SAMPLE_BIAS SAMPLE_LEVEL VERTEX_PROFILE PIXEL_PROFILE SM4 SM6 MGFX DEBUG PictureUp Addressed")
            .split(' ');
    dialect.taken += QSet<QString>(taken.begin(), taken.end());
    for (int slot = 0; slot < mostLights; ++slot) {
        for (const char *part : {"Position", "Direction", "Color", "Falloff"})
            dialect.taken.insert("Light" + QString::number(slot) + part);
    }
    for (const QString &texture : job.key.textures.keys())
        dialect.taken += {texture + "Sampler", texture + "IsSrgb", texture + "Addressing"};
    return dialect;
}

/// The game may switch on any falloff, any fog and the sky, so the program has them all.
Technique monoGameTechnique(const ExportJob &job)
{
    ProgramKey key = job.key;
    key.sky = SkyKind::Gradient;
    QStringList entries{"ambientLight",       "mirrorSmoothness", "clampLight",   "interpolatedLight",
                        "litColor",           "EPSILON",          "softFalloff",  "linearFalloff",
                        "exponentialFalloff", "directxFalloff",   "unityFalloff", "urpFalloff",
                        "spotCone",           "linearFog",        "expFog",       "exp2Fog",
                        "skyGradient",        "addIndirect"};
    if (key.colorSpace == ColorSpace::Linear)
        entries.append("encodeSrgb");
    return engineTechnique(key, monoGameDialect(job), entries, PassLayout::OneText);
}

QString effectFile(const ExportJob &job, const Technique &technique)
{
    const auto anyCodeHas = [&](const char *pattern) {
        return std::ranges::any_of(technique.passes, [&](const Pass &pass) {
            return pass.code.pixel.contains(QRegularExpression(pattern));
        });
    };
    QJsonObject data = describeFx(job, technique, "exports/monogame/pass.fx.in",
                                  {{"isLinear", job.scene.colorSpace == ColorSpace::Linear},
                                   {"mostLights", mostLights},
                                   {"pixelSemantic", "SV_TARGET"},
                                   {"hasUpwardChange", anyCodeHas(R"(\bPictureUp\b)")}},
                                  {"Attenuation", "AddLamp", "SurroundingLight", "SumLights", "FogVisibility"});
    QJsonArray colorMaps;
    for (const Resource &texture : withAllInputs(technique, job.material.look.effect).resources) {
        if (needsDecoding(job, texture))
            colorMaps.append(texture.name);
    }
    data["colorMaps"] = colorMaps;
    data["hasSines"] = anyCodeHas(R"(\b(sin|cos|tan)\()");
    data["className"] = className(job);
    data["vertexProfile"] = "VERTEX_PROFILE";
    data["pixelProfile"] = "PIXEL_PROFILE";
    data["moreStates"] = QJsonArray();
    return fillTemplate("exports/monogame/effect.fx.in", data);
}

/// Gives a trial what the class would set. `samplerEnding` follows a texture's name in the code that reads it.
void applyClass(Trial &trial, const ExportJob &job, const Uploads &uploads, const QString &samplerEnding)
{
    for (const auto &[name, texture] : uploads.textures.asKeyValueRange())
        trial.textures.insert(name + samplerEnding, texture);
    trial.uniforms = [written = uploads.values, camera = job.scene.camera,
                      clipFromWorld = job.clipFromWorld](const Placing &placing) {
        UniformValues values = written;
        values["World"] = vectorFirst(placing.worldFromPart);
        values["WorldInverseTranspose"] = vectorFirst(glm::transpose(glm::inverse(placing.worldFromPart)));
        values["ViewProjection"] = vectorFirst(clipFromWorld);
        values["standInDeviceFromClip"] = numbersOf(placing.deviceFromClip);
        values["CameraPosition"] = numbersOf(camera.position);
        values["CameraForward"] = numbersOf(camera.forward());
        values["_Time"] = {0, 0, 0, 0};
        return values;
    };
}

class MonoGameTarget : public Target
{
public:
    Choice choice() const override { return {"monogame", "MonoGame and XNA"}; }

    Mark mark() const override { return {".fx", "// For MonoGame"}; }

    Capabilities capabilities() const override { return fxCapabilities(); }

    QStringList reduceScene(Scene &scene) const override
    {
        QStringList notes = limitLights(scene, mostLights, QString("the effect has room for %1").arg(mostLights));
        if (scene.sky.showsImage())
            notes.append("the MonoGame effect has the sky's gradient in place of its image");
        scene.sky.image = Sky().image;
        return notes + dropDisplay(scene, "MonoGame") + dropShadows(scene);
    }

    void write(const ExportJob &job, Bundle &bundle) const override
    {
        const Technique technique = monoGameTechnique(job);
        bundle.addText(job.stem + ".fx", effectFile(job, technique));
        const qsizetype next = bundle.files().size();
        bundle.addText(job.stem + ".cs",
                       materialClass(job, withAllInputs(technique, job.material.look.effect), bundle));
        bundle.bringForward(job.stem + ".cs", next);
        bundle.addText(supportFile, supportCode());
    }

    QList<Trial> trials(const ExportJob &job, const ExportedFiles &files) const override
    {
        // As the content pipeline leaves a model.
        const QMap<QString, QString> sources{
            {"POSITION0", "float4(mesh.position, 1.0)"},
            {"NORMAL0", "mesh.normal"},
            {"TEXCOORD0", "float2(mesh.uv.x, 1.0 - mesh.uv.y)"},
            {"TEXCOORD1", "float2(mesh.uv2.x, 1.0 - mesh.uv2.y)"},
            {"TANGENT0", "mesh.tangent.xyz"},
            {"BINORMAL0", "-mesh.tangent.w * cross(mesh.normal, mesh.tangent.xyz)"},
            {"COLOR0", "mesh.color"}};
        const Uploads uploads = readClass({files, job.stem + ".cs"}, files);
        QStringList unchecked{"the C#, of which only the values, images and lighting were read",
                              "the limits of each shader model"};
        if (ExportedText(files, supportFile).text != supportCode())
            unchecked.append(QString("%1, which is not as Glint writes it").arg(supportFile));
        const auto trialOf = [&](const QString &variant, ShaderLanguage language, const QString &macro) {
            Trial trial = fxTrial({files, job.stem + ".fx"}, language, {macro}, sources);
            applyClass(trial, job, uploads, language == ShaderLanguage::Hlsl9 ? "Sampler" : "");
            for (const auto &[name, found] : samplersOf({files, job.stem + ".fx"}).asKeyValueRange()) {
                if (trial.textures.contains(name)) // only where the effect's own samplers apply
                    trial.textures[name].sampler = found.sampler;
            }
            trial.variant = variant;
            trial.writesSrgb = true;
            trial.unchecked = unchecked;
            return trial;
        };
        return {trialOf("shader model 3", ShaderLanguage::Hlsl9, "OPENGL"),
                trialOf("shader model 6", ShaderLanguage::Hlsl, "SM6")};
    }
};

} // namespace

const Target &monoGameTarget()
{
    static const MonoGameTarget target;
    return target;
}

} // namespace glint
