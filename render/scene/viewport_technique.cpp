#include "render/scene/viewport_technique.h"

#include "core/base/text.h"
#include "core/shaderlab/code_technique.h"
#include "core/shading/technique_builder.h"
#include "core/shading/template_data.h"
#include "core/shading/templates.h"

namespace glint {
namespace {

/// Three rows of worldFromPart, and three of the normals' matrix.
constexpr int instanceRows = 6;

/// Of sixteen, the frame may take three.
constexpr qsizetype mostOwnSamplers = 13;

/// GLSL, less the names that the viewport's templates use.
language::Dialect viewportDialect()
{
    language::Dialect dialect = language::glslDialect();
    const QStringList names =
        QString(
            "Uniforms clipFromWorld pictureFromWorld pictureUp shadowFromWorld shadowCenter shadowBounds shadowSizes shadowTurn shadowMap outColor "
            "inPosition inNormal inUv inUv2 inTangent inColor inRow0 inRow1 inRow2 inRow3 inRow4 inRow5 vPosition vNormal "
            "vUv vUv2 vTangent vColor vObjectPosition vScreen vDiffuseLight vSpecularLight vBackDiffuseLight vBackSpecularLight vVisibility "
            "vAttenuation unitOrZero VertexData deviceFromPicture")
            .split(' ');
    dialect.taken.unite({names.begin(), names.end()});
    dialect.takenGlobally = {"v", "mesh", "place", "worldRows", "normalRows", "handedness", "clipPosition"};
    dialect.upwardDerivative = "pictureUp * dFdy(%1)";
    return dialect;
}

/// The same, for a material that has so many textures that they must share samplers.
language::Dialect sharingDialect()
{
    language::Dialect dialect = viewportDialect();
    for (auto [reads, type] :
         {std::pair(&dialect.flatReads, "sampler2D"), std::pair(&dialect.cubeReads, "samplerCube")}) {
        for (QString *pattern : {&reads->automatic, &reads->biased, &reads->atLevel, &reads->withGradients})
            pattern->replace("{texture}", QString(type) + "({texture}, {sampler})");
    }
    return dialect;
}

/// Parts the textures from their samplers, and gives those. The shadow map keeps its own.
QJsonArray shareSamplers(Pass &pass)
{
    QJsonArray names;
    for (Resource &texture : pass.resources) {
        if (texture.typeName.endsWith("Shadow"))
            continue;
        texture.typeName.replace("sampler", "texture");
        if (!names.contains(samplerName(texture.sampler)))
            names.append(samplerName(texture.sampler));
    }
    return names;
}

Uniform frameUniform(const QString &typeName, const QString &name, int length = 0)
{
    return {.name = name, .ownName = name, .type = {.length = length}, .typeName = typeName};
}

void nameInputs(Pass &pass)
{
    for (VertexInput &input : pass.inputs)
        input.name = "in" + capitalized(input.name);
}

void addShadowInputs(Pass &pass, Stages<bool> isRead)
{
    int casters = 0;
    for (const LightGroup &group : std::as_const(pass.traits.key.lights))
        casters += group.casterCount;
    pass.uniforms += {frameUniform("mat4", "shadowFromWorld", 6 * casters),
                      frameUniform("vec4", "shadowCenter", casters), frameUniform("vec4", "shadowBounds", casters),
                      frameUniform("vec2", "shadowSizes", casters), frameUniform("float", "shadowTurn")};
    Resource &map = pass.resources.emplaceBack(frameUniform("sampler2DShadow", "shadowMap"));
    map.isInVertex = isRead.vertex;
    map.isInPixel = isRead.pixel;
}

/// Adds what the templates read by themselves.
void addFrameInputs(Pass &pass)
{
    nameInputs(pass);
    for (int row = 0; row < instanceRows; ++row)
        pass.inputs.append({QString("inRow%1").arg(row), VertexAttribute::InstanceRow, "vec4", row});

    pass.uniforms += {frameUniform("mat4", "clipFromWorld"), frameUniform("float", "pictureUp")};
    if (pass.traits.surfaceMembers.contains("screenPosition"))
        pass.uniforms.append(frameUniform("mat4", "pictureFromWorld"));
    if (pass.traits.key.hasShadows() && pass.traits.isLit())
        addShadowInputs(pass, {pass.traits.isPerVertex, !pass.traits.isPerVertex});
}

Technique techniqueOfCode(const ProgramKey &key, const language::Dialect &dialect, bool sharesSamplers)
{
    Technique technique = require(unity::buildCodeTechnique(key, dialect));
    for (Pass &pass : technique.passes) {
        const Stages<bool> readsShadows{pass.code.vertex.contains("lightShare("),
                                        pass.code.pixel.contains("lightShare(")};
        nameInputs(pass);
        pass.uniforms += {frameUniform("mat4", "deviceFromPicture"), frameUniform("float", "pictureUp")};
        if (key.hasShadows() && (readsShadows.vertex || readsShadows.pixel))
            addShadowInputs(pass, readsShadows);
        const QJsonArray samplers = sharesSamplers ? shareSamplers(pass) : QJsonArray();
        QJsonObject data = unity::codeTemplateData(pass);
        data["samplers"] = samplers;
        data["shadowsInVertex"] = key.hasShadows() && readsShadows.vertex;
        data["shadowsInPixel"] = key.hasShadows() && readsShadows.pixel;
        pass.code = {fillTemplate("shaders/viewport/code.vert.in", data),
                     fillTemplate("shaders/viewport/code.frag.in", data)};
    }
    return technique;
}

} // namespace

Technique viewportTechnique(const ProgramKey &key, Samplers available, language::LineMarks marks)
{
    static const language::Dialect plain = viewportDialect();
    static const language::Dialect sharing = sharingDialect();
    const bool shares = available == Samplers::Sixteen && key.textures.size() > mostOwnSamplers;
    if (key.code)
        return techniqueOfCode(key, shares ? sharing : plain, shares);
    Technique technique = require(buildTechnique(
        key, {.dialect = shares ? sharing : plain, .marksLines = marks != language::LineMarks::None}));
    for (Pass &pass : technique.passes) {
        addFrameInputs(pass);
        const QJsonArray samplers = shares ? shareSamplers(pass) : QJsonArray();
        QJsonObject data = templateData(pass);
        data["samplers"] = samplers;
        data["hasOtherPasses"] = technique.passes.size() > 1;
        pass.code = {fillTemplate("shaders/viewport/surface.vert.in", data),
                     fillTemplate("shaders/viewport/surface.frag.in", data)};
    }
    return technique;
}

} // namespace glint
