#include "core/export/engines/unity/trials.h"

#include "core/export/engines/stand_in.h"
#include "core/export/engines/unity/fog.h"
#include "core/export/engines/unity/simple_lit.h"
#include "core/images/images.h"
#include "core/language/properties_block.h"
#include "core/unity/project.h"

#include <glm/gtc/matrix_transform.hpp>

#include <numbers>

namespace glint::engines {
namespace {

using language::Numbers;

constexpr glm::dvec3 mirror(-1, 1, 1);

QList<Property> propertiesOf(const ExportedText &shader)
{
    language::Scanner scanner(shader.name, shader.text);
    scanner.take(shader.find(R"(^\s*Properties\s*)", "a Properties block").capturedEnd());
    QList<Property> properties;
    for (const language::DeclaredProperty &declared : language::readPropertiesBlock(scanner))
        properties.append(declared.property);
    return properties;
}

QList<Property> simpleLitProperties()
{
    const auto color = [](const QString &name, const QList<Attribute> &attributes) {
        return Property{
            .name = name, .type = PropertyType::Color, .defaultValue = Color(1), .attributes = attributes};
    };
    QList<Property> properties{color("_BaseColor", {}),
                               color("_SpecColor", {}),
                               color("_EmissionColor", {{"HDR"}}),
                               {.name = "_Cutoff", .defaultValue = 0.5}};
    for (const char *name : {"_BaseMap", "_SpecGlossMap", "_BumpMap", "_EmissionMap"})
        properties.append({.name = name, .type = PropertyType::Texture, .defaultValue = Texture()});
    return properties;
}

/// Takes off ShaderLab, the directives to Unity and the includes that a stand-in replaces.
QString programsOf(ExportedText shader)
{
    shader.blank(R"((?:\A|^\s*END(?:CG|HLSL)$)[\s\S]*?(?:^\s*(?:CG|HLSL)(?:PROGRAM|INCLUDE)$|\z))");
    shader.blank(R"(^ *#pragma .*)");
    shader.blank(
        R"re(^ *#include\w* "(UnityPBSLighting\.cginc|Packages/com\.unity\.render-pipelines\.universal/)re"
        R"re(ShaderLibrary/(Core|Lighting|MetaInput|ProbeVolumeVariants)\.hlsl)")re");
    return shader.text;
}

class Reader
{
public:
    Reader(const ExportJob &job, const ExportedFiles &files, Pipeline pipeline)
        : m_job(job), m_files(files), m_pipeline(pipeline), m_material(files, job.stem + ".mat"),
          m_lights(job.lights)
    {
        const auto isDirectional = [](const PlacedLight &placed) {
            return placed.light.type == LightType::Directional;
        };
        if (std::ranges::none_of(std::as_const(m_lights), isDirectional))
            m_lights.append(darkness());
        std::ranges::stable_partition(m_lights, isDirectional);
        m_directionalCount = std::ranges::count_if(m_lights, isDirectional);
    }

    QList<Trial> trials() const
    {
        const QString guid = m_material.find(R"(^  m_Shader: .*guid: (\w+))", "a shader").captured(1);
        if (guid == simpleLitGuid)
            return {simpleLit()};
        const ExportedText shader(m_files, fileOf(guid));
        if (m_pipeline == Pipeline::BuiltIn)
            return {builtIn(shader)};
        if (m_job.key.shading == ShadingRate::Vertex) // Forward+ lights it per pixel
            return {universal(shader, false)};
        return {universal(shader, false), universal(shader, true)};
    }

private:
    QString fileOf(const QString &guid) const
    {
        for (const QString &name : m_files.names()) {
            if (name.endsWith(".meta") && unity::metaValue(m_files.text(name), "guid") == guid)
                return name.chopped(5);
        }
        reject({m_material.name}, "no .meta of the export has the guid " + guid);
    }

    TrialTexture textureOf(const QString &guid) const
    {
        const auto imported = [&](const QImage &image, const QString &meta) {
            const bool isColor =
                unity::metaValue(meta, "sRGBTexture") != "0" && unity::metaValue(meta, "textureType") != "1";
            return TrialTexture{image, isColor && m_job.scene.colorSpace == ColorSpace::Linear};
        };
        for (const QString &name : m_job.key.textures.keys()) {
            const QString linked = m_job.material.look.texture(name).image.file;
            if (unity::guidOf(linked) == guid)
                return imported(require(decodeImage(require(readBytes(linked, maxImageFileBytes)), {linked})),
                                unity::metaOf(linked));
        }
        const QString file = fileOf(guid);
        return imported(m_files.image(file), m_files.text(file + ".meta"));
    }

    /// What follows a property's name in the .mat.
    QString entryOf(const QString &name) const
    {
        return linePattern("^    - " + name + R"(:(.*(?:\n {6}.*)*))").match(m_material.text).captured(1);
    }

    UniformValues readValues(const QList<Property> &properties, Trial &trial) const
    {
        const ColorSpace space = m_job.scene.colorSpace;
        UniformValues values;
        for (const Property &property : properties) {
            const QString entry = entryOf(property.name);
            if (property.type == PropertyType::Texture) {
                const QString guid = linePattern(R"(guid: (\w+))").match(entry).captured(1);
                trial.textures[property.name] =
                    guid.isEmpty() ? plainTexture(property.unsetColor) : textureOf(guid);
                trial.textures[property.name].isSrgb |=
                    guid.isEmpty() && space == ColorSpace::Linear && property.isSrgb();
                values[property.name + "_ST"] =
                    entry.isEmpty() ? Numbers{1, 1, 0, 0} : numbersIn(entry.section("m_Scale", 1));
                continue;
            }
            const Numbers numbers = numbersIn(entry);
            Look look;
            if (!numbers.isEmpty())
                look.values[property.name] = numbers.size() == 4
                                                 ? Value(Color(numbers[0], numbers[1], numbers[2], numbers[3]))
                                                 : numbers[0];
            values[property.name] = propertyUniform(look, property, space);
        }
        return values;
    }

    UniformValues engineValues() const
    {
        const Scene &scene = m_job.scene;
        const Fog &fog = scene.fog;
        const double length = std::max(fog.end - fog.start, 1e-4);
        const double density = unityFogDensity(fog, m_pipeline);
        UniformValues values = lightUniforms(scene, m_lights, mirror);
        values["_Time"] = {0, 0, 0, 0};
        values["_WorldSpaceCameraPos"] = numbersOf(scene.camera.position * mirror);
        values["unity_FogColor"] = numbersOf(workingColor(fog.color, scene.colorSpace));
        values["unity_FogParams"] = {density / std::sqrt(std::numbers::ln2), density / std::numbers::ln2,
                                     -1 / length, fog.end / length};
        return values;
    }

    Trial trialOf(const QString &file, const QString &standIn, QJsonObject data,
                  const QList<Property> &properties) const
    {
        const bool isBuiltIn = m_pipeline == Pipeline::BuiltIn;
        data["isBuiltIn"] = isBuiltIn;
        data["lightCount"] = m_lights.size();
        data["directionalCount"] = m_directionalCount;
        data["falloff"] = isBuiltIn ? "unityFalloff(x)" : "urpFalloff(x, d)";
        data["fog"] = QStringList{"off", "linear", "exp", "exp2"}[int(m_job.scene.fog.mode)];
        Trial trial = hlslTrial(file, "exports/unity/stand_in/" + standIn, data,
                                isBuiltIn ? ShaderLanguage::Hlsl9 : ShaderLanguage::Hlsl);
        trial.passes[0].state = plainState(false, data["blends"].toBool());
        trial.unchecked = {"shadows, lightmaps, probes and instancing", "Unity's compression of textures"};
        if (m_job.scene.fog.mode != FogMode::Off)
            trial.unchecked.append("the camera's near plane, from which Unity measures fog");

        UniformValues values = engineValues();
        values.insert(readValues(properties, trial));
        trial.uniforms = [values, view = m_job.scene.camera.viewFromWorld(),
                          clipFromWorld = m_job.clipFromWorld](const Placing &placing) {
            const glm::dmat4 flip = glm::scale(glm::dmat4(1), mirror);
            const glm::dmat4 world = flip * placing.worldFromPart * flip;
            UniformValues placed = values;
            placed["unity_ObjectToWorld"] = numbersOf(world);
            placed["unity_WorldToObject"] = numbersOf(glm::inverse(world));
            placed["unity_WorldTransformParams"] = {0, 0, 0, glm::determinant(world) < 0 ? -1.0 : 1.0};
            placed["unity_MatrixV"] = numbersOf(view * flip);
            placed["unity_MatrixVP"] = numbersOf(placing.deviceFromClip * clipFromWorld * flip);
            return placed;
        };
        return trial;
    }

    Trial shaderTrial(const ExportedText &shader, const QString &standIn, QJsonObject data) const
    {
        data["code"] = programsOf(shader);
        Trial trial = trialOf(shader.name, standIn, data, propertiesOf(shader));
        trial.passes[0].state.cull =
            shader.has("^ {8}Cull Off") ? Cull::Off : Cull::Back; // the SubShader's, not a pass's
        trial.altered = {"ShaderLab, the pragmas and Unity's includes were taken off"};
        return trial;
    }

    Trial builtIn(const ExportedText &shader) const
    {
        const QRegularExpressionMatch pragma =
            shader.find(R"(^\s*#pragma surface (\w+) (\w+)(.*))", "#pragma surface");
        const QString signature = R"(^\s*void %1\(Input \w+, inout (\w+))";
        Trial trial = shaderTrial(
            shader, "built_in.hlsl.in",
            {{"surfaceFunction", pragma.captured(1)},
             {"model", pragma.captured(2)},
             {"vertexFunction", linePattern(R"(vertex:(\w+))").match(pragma.captured(3)).captured(1)},
             {"blends", pragma.captured(3).contains("alpha:fade")},
             {"outputStruct", shader.find(signature.arg(pragma.captured(1)), "its surface function").captured(1)},
             {"inputs", shader.inputsOf("Input", {{"worldPos", "pixel.worldPos"},
                                                  {"worldNormal", "pixel.worldNormal"},
                                                  {"COLOR", "pixel.color"},
                                                  {"VFACE", "isFront ? 1.0 : -1.0"}})}});
        trial.altered.append("the passes of all lights were drawn as one");
        trial.unchecked.append("Unity's generator of surface shaders, and the edges of spot cones");
        return trial;
    }

    Trial universal(const ExportedText &shader, bool isClustered) const
    {
        const QRegularExpressionMatch pass = shader.find(
            R"re("LightMode" = "UniversalForwardOnly"([\s\S]*?)#pragma vertex (\w+)\s+#pragma fragment (\w+))re",
            "a forward pass");
        if (pass.captured(1).contains(linePattern(R"(^\s*Blend (?!Off|One Zero|SrcAlpha OneMinusSrcAlpha))")))
            reject({shader.name}, "it does not blend as the material does");
        Trial trial =
            shaderTrial(shader, "urp.hlsl.in",
                        {{"isClustered", isClustered},
                         {"blends", pass.captured(1).contains("Blend SrcAlpha OneMinusSrcAlpha")},
                         {"vertexFunction", pass.captured(2)},
                         {"pixelFunction", pass.captured(3)},
                         {"takesFace", shader.has(pass.captured(3) + R"(\(.*FRONT_FACE_SEMANTIC)")},
                         {"inputs", shader.inputsOf("Attributes", {{"POSITION", "float4(imported.position, 1.0)"},
                                                                   {"NORMAL", "imported.normal"},
                                                                   {"TANGENT", "imported.tangent"},
                                                                   {"COLOR", "imported.color"},
                                                                   {"TEXCOORD0", "imported.uv"},
                                                                   {"TEXCOORD1", "imported.uv"},
                                                                   {"TEXCOORD2", "imported.uv"}})}});
        trial.variant = isClustered ? "Forward+" : "Forward";
        trial.unchecked.append("the shadow, depth and meta passes, which were only compiled");
        return trial;
    }

    Trial simpleLit() const
    {
        const QStringList keywords =
            m_material.find("^  m_ShaderKeywords: (.*)", "its keywords").captured(1).split(' ');
        const bool blends = entryOf("_SrcBlend") == " 5";
        if (entryOf("_DstBlend") != (blends ? " 10" : " 0"))
            reject({m_material.name}, "it does not blend as the material does");
        Trial trial = trialOf(m_material.name, "simple_lit.hlsl.in",
                              {{"keywords", QJsonArray::fromStringList(keywords)}, {"blends", blends}},
                              simpleLitProperties());
        trial.variant = "Simple Lit";
        trial.altered = {"the export has no shader, so its values were drawn by Glint's model of Simple Lit"};
        return trial;
    }

    const ExportJob &m_job;
    const ExportedFiles &m_files;
    Pipeline m_pipeline;
    ExportedText m_material;
    QList<PlacedLight> m_lights; ///< The directional ones first: there is at least one.
    qsizetype m_directionalCount = 0;
};

} // namespace

QList<Trial> unityTrials(const ExportJob &job, const ExportedFiles &files, Pipeline pipeline)
{
    return Reader(job, files, pipeline).trials();
}

} // namespace glint::engines
