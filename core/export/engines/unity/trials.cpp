#include "core/export/engines/unity/trials.h"

#include "core/export/engines/stand_in.h"
#include "core/export/engines/unity/fog.h"
#include "core/export/engines/unity/pass_state.h"
#include "core/export/engines/unity/simple_lit.h"
#include "core/export/engines/unity/texture_import.h"
#include "core/images/images.h"
#include "core/unity/project.h"

#include <glm/gtc/matrix_transform.hpp>

#include <numbers>

namespace glint::engines {
namespace {

using language::Numbers;

constexpr glm::dvec3 mirror(-1, 1, 1);

namespace shaderlab = unity::shaderlab;

/// An exported shader, parsed.
struct ExportedShader : ExportedText
{
    ExportedShader(const ExportedFiles &files, const QString &file)
        : ExportedText(files, file), tree(shaderlab::parse(name, text))
    {
        if (tree.subShaders.isEmpty())
            reject({name}, "it lacks a SubShader");
    }

    QList<Property> properties() const
    {
        QList<Property> all;
        for (const shaderlab::Declaration &declared : tree.properties)
            all.append(declared.property);
        return all;
    }

    /// The code of some programs on the lines that it has in the file.
    ExportedText codeOf(const QList<shaderlab::Program> &programs) const
    {
        ExportedText code = *this;
        code.text.clear();
        qsizetype end = 0;
        for (const shaderlab::Program &program : programs) {
            code.text += QString(text.sliced(end, program.code.from - end).count('\n'), '\n')
                         + text.sliced(program.code.from, program.code.to - program.code.from);
            end = program.code.to;
        }
        return code;
    }

    shaderlab::File tree;
};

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

/// Takes off the directives to Unity, and the includes that a stand-in replaces.
QString withoutDirectives(ExportedText shader)
{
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
        const ExportedShader shader(m_files, fileOf(guid));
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
            return TrialTexture{.image = image,
                                .isSrgb = isColor && m_job.scene.colorSpace == ColorSpace::Linear,
                                .sampler = unity::samplerOfMeta(meta),
                                .kind = unity::metaValue(meta, "textureShape") == "2" ? TextureKind::Cube
                                                                                      : TextureKind::Flat};
        };
        for (const QString &name : m_job.key.textures.keys()) {
            const QString linked = m_job.material.look.texture(name).image.file;
            if (unity::guidOf(linked) == guid) // Unity makes three channels of a normal map as Glint does
                return imported(require(Assets().texture(m_job.material.look.textureImage(name))),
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

    TrialPass passOf(const QString &file, const QString &standIn, QJsonObject data, const PassState &state) const
    {
        const bool isBuiltIn = m_pipeline == Pipeline::BuiltIn;
        data["isBuiltIn"] = isBuiltIn;
        data["blends"] = state.blend != Blend::Off;
        data["lightCount"] = m_lights.size();
        data["directionalCount"] = m_directionalCount;
        data["falloff"] = isBuiltIn ? "unityFalloff(x)" : "urpFalloff(x, d)";
        data["fog"] = QStringList{"off", "linear", "exp", "exp2"}[int(m_job.scene.fog.mode)];
        return hlslPass(file, "exports/unity/stand_in/" + standIn, data, state);
    }

    Trial trialOf(const QList<TrialPass> &passes, const QList<Property> &properties) const
    {
        Trial trial{.proof = Proof::StandIn,
                    .language = m_pipeline == Pipeline::BuiltIn ? ShaderLanguage::Hlsl9 : ShaderLanguage::Hlsl,
                    .passes = passes};
        if (passes.isEmpty())
            reject({m_material.name}, "its shader lacks a forward pass");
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
            placed["unity_MatrixVP"] = numbersOf(clipFromWorld * flip);
            placed["standInDeviceFromClip"] = numbersOf(placing.deviceFromClip);
            return placed;
        };
        return trial;
    }

    Trial shaderTrial(const ExportedShader &shader, const QList<TrialPass> &passes) const
    {
        Trial trial = trialOf(passes, shader.properties());
        trial.altered = {"ShaderLab, the pragmas and Unity's includes were taken off"};
        return trial;
    }

    TrialPass surfacePass(const ExportedShader &shader, const shaderlab::Program &program) const
    {
        QList<shaderlab::Command> commands = shader.tree.subShaders[0].commands;
        commands.removeIf(
            [&](const shaderlab::Command &command) { return command.at.offset > program.at.offset; });
        const ExportedText code = shader.codeOf({program});
        const QRegularExpressionMatch pragma =
            code.find(R"(^\s*#pragma surface (\w+) (\w+)(.*))", "#pragma surface");
        PassState state = stateSetBy(commands, shader.name);
        if (pragma.captured(3).contains("alpha:fade")) {
            state.blend = Blend::Alpha;
            state.writesDepth = false;
        }
        const QString signature = R"(^\s*void %1\(Input \w+, inout (\w+))";
        return passOf(
            shader.name, "built_in.hlsl.in",
            {{"code", withoutDirectives(code)},
             {"surfaceFunction", pragma.captured(1)},
             {"model", pragma.captured(2)},
             {"vertexFunction", linePattern(R"(vertex:(\w+))").match(pragma.captured(3)).captured(1)},
             {"hasFog", !pragma.captured(3).contains("nofog")},
             {"outputStruct", code.find(signature.arg(pragma.captured(1)), "its surface function").captured(1)},
             {"inputs", code.inputsOf("Input", {{"worldPos", "pixel.worldPos"},
                                                {"worldNormal", "pixel.worldNormal"},
                                                {"COLOR", "pixel.color"},
                                                {"VFACE", "isFront ? 1.0 : -1.0"}})}},
            state);
    }

    Trial builtIn(const ExportedShader &shader) const
    {
        QList<TrialPass> passes;
        for (const shaderlab::Program &program : shader.tree.subShaders[0].programs)
            passes.append(surfacePass(shader, program));
        Trial trial = shaderTrial(shader, passes);
        trial.altered.append("the passes of all lights were drawn as one");
        trial.unchecked.append("Unity's generator of surface shaders, and the edges of spot cones");
        return trial;
    }

    TrialPass forwardPass(const ExportedShader &shader, const shaderlab::Scope &pass, bool isClustered) const
    {
        const ExportedText all = shader.codeOf(shader.tree.allPrograms());
        const QRegularExpressionMatch entries =
            shader.codeOf(pass.programs)
                .find(R"(#pragma vertex (\w+)\s+#pragma fragment ((\w*)ForwardFragment))", "a forward pass");
        const QString prefix = entries.captured(3);
        return passOf(
            shader.name, "urp.hlsl.in",
            {{"code", withoutDirectives(all)},
             {"isClustered", isClustered},
             {"prefix", prefix},
             {"vertexFunction", entries.captured(1)},
             {"pixelFunction", entries.captured(2)},
             {"takesFace", all.has(R"(\b)" + entries.captured(2) + R"(\(.*FRONT_FACE_SEMANTIC)")},
             {"inputs", all.inputsOf(prefix + "Attributes", {{"POSITION", "float4(imported.position, 1.0)"},
                                                             {"NORMAL", "imported.normal"},
                                                             {"TANGENT", "imported.tangent"},
                                                             {"COLOR", "imported.color"},
                                                             {"TEXCOORD0", "imported.uv"},
                                                             {"TEXCOORD1", "imported.uv2"},
                                                             {"TEXCOORD2", "imported.uv"}})}},
            stateSetBy(shader.tree.subShaders[0].commands + pass.commands, shader.name));
    }

    Trial universal(const ExportedShader &shader, bool isClustered) const
    {
        static const QStringList drawnModes{"SRPDefaultUnlit", "UniversalForward", "UniversalForwardOnly"};
        QList<TrialPass> passes;
        for (const QString &mode : drawnModes) {
            for (const shaderlab::Scope &pass : shader.tree.subShaders[0].passes) {
                if (std::ranges::contains(pass.tags, mode, &shaderlab::Tag::value))
                    passes.append(forwardPass(shader, pass, isClustered));
            }
        }
        Trial trial = shaderTrial(shader, passes);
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
        const PassState state{.blend = blends ? Blend::Alpha : Blend::Off, .writesDepth = !blends};
        Trial trial = trialOf({passOf(m_material.name, "simple_lit.hlsl.in",
                                      {{"keywords", QJsonArray::fromStringList(keywords)}}, state)},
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
