#include "core/export/engines/fx.h"
#include "core/export/engines/plumbing.h"
#include "core/export/engines/reduction.h"
#include "core/export/engines/targets.h"
#include "core/formats/json/json.h"
#include "core/shading/templates.h"

namespace glint {
namespace {

using namespace engines;
using language::Numbers;

/// Shader model 3 cannot index a pixel shader's constants, so each light is a copy of the code.
constexpr int mostLights = 8;

/// A C# literal, in ASCII.
QString quoted(const QString &text)
{
    QString escaped;
    for (const QChar unit : text) {
        const bool isPlain = unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\';
        escaped += isPlain ? QString(unit) : QString::asprintf("\\u%04x", unit.unicode());
    }
    return '"' + escaped + '"';
}

QString arguments(const Numbers &numbers, int size)
{
    if (size == 1)
        return floatList(numbers, "f");
    QStringList vectors;
    for (qsizetype first = 0; first < numbers.size(); first += size)
        vectors.append(
            QString("new Vector%1(%2)").arg(size).arg(floatList({&numbers[first], &numbers[first] + size}, "f")));
    const QString gap = '\n' + QString(16, ' ');
    return vectors.size() > 1 ? gap + vectors.join(',' + gap) : vectors[0];
}

Program monoGameProgram(const Subject &subject)
{
    ProgramStyle style{.dialect = fxDialect(), .isOneFile = true};
    style.dialect.sample = "SAMPLE(%1, %1Sampler, %2)";
    style.dialect.sampleWithSlopes = "SAMPLE_GRAD(%1, %1Sampler, %2, %3, %4)";
    // MojoShader prints constants with six decimals, into a short buffer.
    style.dialect.numbers = {{1e-6, 1e18, "MonoGame on OpenGL"}};
    style.dialect.taken += {"World",
                            "WorldInverseTranspose",
                            "ViewProjection",
                            "SAMPLE",
                            "VERTEX_PROFILE",
                            "PIXEL_PROFILE",
                            "SM4",
                            "SM6",
                            "MGFX",
                            "DEBUG"};
    for (const QString &texture : subject.key.textures.keys())
        style.dialect.taken.insert(texture + "Sampler");
    ProgramKey key = subject.key;
    key.encodes = key.colorSpace == ColorSpace::Linear;
    return require(buildProgram(key, style));
}

void describeMonoGameValues(const Subject &subject, const Program &program, QJsonObject &data)
{
    const UniformValues ofScene = sceneUniforms(subject.scene, subject.lights, 0);
    QJsonArray materialSettings;
    QJsonArray sceneSettings;
    QJsonObject names;
    for (const Uniform &uniform : program.uniforms) {
        const Numbers numbers =
            uniform.property ? propertyUniform(subject.material.look, *uniform.property, subject.scene.colorSpace)
                             : ofScene[uniform.source];
        const QString value = arguments(numbers, uniform.type.size);
        (uniform.property ? materialSettings : sceneSettings)
            .append(QJsonObject{{"name", uniform.name},
                                {"value", value.startsWith('\n') ? value : ' ' + value},
                                {"comment", uniform.comment.isEmpty() ? QString() : " // " + uniform.comment}});
        if (!uniform.property)
            names[uniform.source] = uniform.name;
    }
    data["materialSettings"] = materialSettings;
    data["sceneSettings"] = sceneSettings;
    data["names"] = names;
    data["vectorSizes"] = QJsonArray{2, 3, 4};
}

QJsonArray describeImages(const Subject &subject, const Program &program, Bundle &bundle)
{
    QJsonArray images;
    for (const Uniform &texture : program.textures) {
        const bool isSrgb = subject.scene.colorSpace == ColorSpace::Linear && texture.property.value().isSrgb();
        images.append(
            QJsonObject{{"name", texture.name},
                        {"file", quoted(bundle.addImage(subject.material.look.texture(texture.source).image))},
                        {"isSrgb", isSrgb}});
    }
    return images;
}

/// Gives a trial what the class would set. `samplerEnding` follows a texture's name in the code that reads it.
void runClass(Trial &trial, const Subject &subject, const ExportedFiles &files, const QString &samplerEnding)
{
    const ExportedText code(files, subject.stem + ".cs");
    UniformValues written;
    for (const QRegularExpressionMatch &call : code.findAll(R"re(^\s*Set\("(\w+)",(\s+(?:new|-?\d)[^;]*)\);)re")) {
        if (!written.contains(call.captured(1))) // the constructor comes first
            written.insert(call.captured(1), numbersIn(call.captured(2)));
    }
    for (const QRegularExpressionMatch &call :
         code.findAll(R"re(^\s*SetTexture\("(\w+)", content, (".*"), (\w+)\);)re")) {
        Problems ignored;
        const QString file = require(parseJson(call.captured(2), code.name, ignored)).text; // the same escapes
        trial.textures.insert(call.captured(1) + samplerEnding,
                              {files.image(file), call.captured(3) == "true", true});
    }
    trial.uniforms = [written, clipFromWorld = subject.clipFromWorld](const Placing &placing) {
        UniformValues values = written;
        values["World"] = vectorFirst(placing.worldFromPart);
        values["WorldInverseTranspose"] = vectorFirst(glm::transpose(glm::inverse(placing.worldFromPart)));
        values["ViewProjection"] = vectorFirst(placing.deviceFromClip * clipFromWorld);
        return values;
    };
}

class MonoGameTarget : public Target
{
public:
    Choice choice() const override { return {"monogame", "MonoGame and XNA"}; }

    Mark mark() const override { return {".fx", "// For MonoGame"}; }

    QStringList reduceScene(Scene &scene) const override
    {
        return limitLights(scene, mostLights, QString("shader model 3 has room for %1").arg(mostLights))
               + dropShadows(scene);
    }

    void write(const Subject &subject, Bundle &bundle) const override
    {
        const Program program = monoGameProgram(subject);
        QJsonObject data = program.data;
        describeFx(subject, data);
        data["vertexProfile"] = "VERTEX_PROFILE";
        data["pixelProfile"] = "PIXEL_PROFILE";
        data["pixelSemantic"] = "SV_TARGET";
        data["moreStates"] = QJsonArray();
        bundle.addText(subject.stem + ".fx", fillTemplate("exports/monogame/effect.fx.in", data));

        describeMonoGameValues(subject, program, data);
        data["assetName"] = quoted(subject.stem);
        data["images"] = describeImages(subject, program, bundle);
        bundle.addText(subject.stem + ".cs", fillTemplate("exports/monogame/material.cs.in", data));
    }

    QList<Trial> trials(const Subject &subject, const ExportedFiles &files) const override
    {
        // As the content pipeline leaves a model.
        const QMap<QString, QString> sources{
            {"POSITION0", "float4(mesh.position, 1.0)"},
            {"NORMAL0", "mesh.normal"},
            {"TEXCOORD0", "float2(mesh.uv.x, 1.0 - mesh.uv.y)"},
            {"TANGENT0", "mesh.tangent.xyz"},
            {"BINORMAL0", "-mesh.tangent.w * cross(mesh.normal, mesh.tangent.xyz)"},
            {"COLOR0", "mesh.color"}};
        const auto trialOf = [&](const QString &variant, ShaderLanguage language, const QString &macro) {
            Trial trial = fxTrial({files, subject.stem + ".fx"}, language, {macro}, sources);
            runClass(trial, subject, files, language == ShaderLanguage::Hlsl9 ? "Sampler" : "");
            trial.variant = variant;
            trial.writesSrgb = true;
            trial.unchecked = {"the C#, of which only the constructor's values were read",
                               "the limits of each shader model"};
            return trial;
        };
        return {trialOf("shader models 3 and 4", ShaderLanguage::Hlsl9, "OPENGL"),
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
