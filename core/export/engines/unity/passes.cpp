#include "core/export/engines/unity/passes.h"

#include "core/export/passes.h"
#include "core/language/pass_block.h"
#include "core/shading/template_data.h"
#include "core/shading/templates.h"

namespace glint::engines {
namespace {

QString indentedBy(int spaces, const QString &code)
{
    QStringList lines = code.split('\n');
    for (QString &line : lines | std::views::drop(1)) {
        if (!line.isEmpty())
            line.prepend(QString(spaces, ' '));
    }
    return lines.join('\n');
}

/// The built-in pipeline declares _SpecColor itself.
QJsonArray declarationsOf(const Pass &pass, Pipeline pipeline)
{
    QJsonArray declarations;
    for (const Uniform &uniform : pass.uniforms) {
        if (uniform.property && (pipeline != Pipeline::BuiltIn || uniform.name != "_SpecColor"))
            declarations.append(uniform.typeName + ' ' + uniform.name);
    }
    return declarations;
}

QString tagsOf(const Technique &technique)
{
    QString tags = R"("RenderType" = "Opaque")";
    if (technique.solidPassCount() < technique.passes.size())
        tags = R"("RenderType" = "Transparent" "Queue" = "Transparent" "IgnoreProjector" = "True")";
    else if (technique.mainPass().traits.key.alphaMode == AlphaMode::Cutout)
        tags = R"("RenderType" = "TransparentCutout" "Queue" = "AlphaTest")";
    // Batching would join meshes in world space.
    const bool needsOwnSpace = std::ranges::any_of(technique.passes, [](const Pass &pass) {
        return pass.traits.movesVertices() || pass.traits.surfaceMembers.contains("objectPosition");
    });
    return needsOwnSpace ? tags + R"( "DisableBatching" = "True")" : tags;
}

QJsonObject unityPassData(const Pass &pass, Pipeline pipeline)
{
    QJsonObject data = templateData(pass);
    data["differentiates"] = pass.code.pixel.contains("PICTURE_UP");
    data["code"] = indentedBy(8, pass.code.pixel.trimmed());
    data["declarations"] = declarationsOf(pass, pipeline);
    data["isBuiltIn"] = pipeline == Pipeline::BuiltIn;
    data["blendFactors"] = language::shaderLabText(pass.state.blend);
    return data;
}

/// URP draws one pass of each of three light modes, in this order. Its Deferred renderer skips the second.
QStringList lightModesOf(const Technique &technique)
{
    QStringList modes{"SRPDefaultUnlit", "UniversalForward", "UniversalForwardOnly"};
    const qsizetype count = technique.passes.size();
    if (count > modes.size())
        reject({technique.name, technique.passes.last().traits.line},
               "URP draws at most three passes of a material");
    if (count < 3)
        modes.removeAt(1);
    if (count < 2)
        modes.removeFirst();
    return modes;
}

QJsonArray urpPasses(const Technique &technique)
{
    static const QStringList declared{
        "mirrorX",          "Attributes",       "Interpolators",   "MeshVertex",      "VaryingsOf",
        "ViewOf",           "SurfaceOf",        "InputDataOf",     "AddUrpLight",     "SumLights",
        "FogFactor",        "LightVertex",      "ForwardVertex",   "ForwardFragment", "EngineIrradiance",
        "EngineReflection", "SurroundingPlace", "SurroundingPixel"};
    const QStringList modes = lightModesOf(technique);
    QJsonArray texts;
    for (const Pass &pass : technique.passes) {
        QJsonObject data = unityPassData(pass, Pipeline::Universal);
        data["lightMode"] = modes[texts.size()];
        data["ownCode"] = pass.name.isEmpty()
                              ? QString()
                              : indentedBy(4, '\n' + fillTemplate("exports/unity/urp_mesh.in", data)).sliced(1);
        texts.append(withPassPrefix(fillTemplate("exports/unity/urp_forward.in", data), pass, declared));
    }
    return texts;
}

QJsonArray surfacePrograms(const Technique &technique)
{
    QJsonArray texts;
    for (const Pass &pass : technique.passes) {
        QJsonObject data = unityPassData(pass, Pipeline::BuiltIn);
        data["statesAll"] = technique.passes.size() > 1; // a command holds for the programs after it too
        data["fades"] = pass.state.blend == Blend::Alpha && !pass.state.writesDepth;
        data["blendsItself"] = pass.state.blend != Blend::Off && !data["fades"].toBool();
        texts.append(fillTemplate("exports/unity/built_in_program.in", data));
    }
    return texts;
}

} // namespace

QJsonObject describeUnityPasses(const Technique &technique, const Pass &allInputs, Pipeline pipeline)
{
    QJsonObject data = unityPassData(allInputs, pipeline);
    data["has"] = templateData(technique.mainPass())["has"];
    data["inputs"] = templateData(technique.mainPass())["inputs"];
    data["tags"] = tagsOf(technique);
    data["passes"] = pipeline == Pipeline::BuiltIn ? surfacePrograms(technique) : urpPasses(technique);
    return data;
}

} // namespace glint::engines
