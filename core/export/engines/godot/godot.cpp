#include "core/export/engines/plumbing.h"
#include "core/export/engines/reduction.h"
#include "core/export/engines/stand_in.h"
#include "core/export/engines/targets.h"
#include "core/shading/template_data.h"
#include "core/shading/templates.h"

namespace glint {
namespace {

using namespace engines;

language::Dialect godotDialect()
{
    static const QStringList taken =
        QString(
            "outputColor COLORS_ARE_SRGB CURRENT_RENDERER RENDERER_COMPATIBILITY RENDERER_MOBILE RENDERER_FORWARD_PLUS vertex fragment light shader_type render_mode group_uniforms instance global "
            "source_color hint_range hint_normal hint_default_white hint_default_black filter_linear_mipmap "
            "repeat_enable PI TAU E TIME EXPOSURE OUTPUT_IS_SRGB CLIP_SPACE_FAR IN_SHADOW_PASS VERTEX NORMAL "
            "TANGENT BINORMAL POSITION UV UV2 COLOR VIEW FRAGCOORD FRONT_FACING ALBEDO ALPHA METALLIC SPECULAR "
            "ROUGHNESS RIM RIM_TINT CLEARCOAT ANISOTROPY BACKLIGHT AO EMISSION DEPTH FOG RADIANCE IRRADIANCE "
            "SCREEN_UV LIGHT LIGHT_COLOR ATTENUATION DIFFUSE_LIGHT SPECULAR_LIGHT MODEL_MATRIX VIEW_MATRIX "
            "INV_VIEW_MATRIX PROJECTION_MATRIX ALPHA_SCISSOR_THRESHOLD")
            .split(' ');
    language::Dialect dialect = language::glslDialect();
    dialect.imagesStartAtTop = true;
    dialect.upwardDerivative = "-dFdy(%1)";
    dialect.normalUnpacker = "unpackNormal";
    dialect.colorDecoder = "linearColor";
    dialect.hasPi = true;
    dialect.hasOverloading = false;
    dialect.numbers = {{1e-12, 1e38, "Godot"}}; // it prints constants again, with 14 decimals
    dialect.taken = {taken.begin(), taken.end()};
    dialect.takenGlobally = {"toWorld", "facing",    "normal", "plane",  "v", "s", "sum",
                             "texel",   "direction", "color",  "curved", "x", "y", "i"};
    return dialect;
}

struct GodotPass
{
    Pass pass;
    QJsonObject data; ///< For the template.
};

GodotPass godotPass(const ExportJob &job)
{
    // Godot cuts the holes itself, in its shadows too.
    ProgramKey key = job.key;
    const bool cutsOut = key.alphaMode == AlphaMode::Cutout;
    if (cutsOut)
        key.alphaMode = AlphaMode::Opaque;
    const Pass pass =
        engineTechnique(key, godotDialect(), cutsOut ? QStringList{"alphaCutoff"} : QStringList()).mainPass();

    QList<PrintedMember> carried;
    QStringList members;
    for (const PrintedMember &member : pass.traits.surface) {
        members.append(member.name);
        const bool isOwn = std::ranges::contains(pass.traits.ownMembers, member.name, &PrintedMember::name);
        if (isOwn
            || (pass.traits.surfaceMembers.contains(member.name)
                && !QStringList{"albedo", "normal", "view"}.contains(member.name)))
            carried.append(member);
    }
    QJsonObject data = templateData(pass);
    data["carried"] = templateData(carried);
    data["cutsOut"] = cutsOut;
    data["reflects"] = key.hasSky && reflectsSky(job.material.look) && members.contains("metallic")
                       && members.contains("smoothness");
    return {pass, data};
}

QString textureHints(const Property &property)
{
    const QString unset = property.unsetColor.r == 0 ? "hint_default_black" : "hint_default_white";
    return QString(property.isSrgb() ? "source_color, " : "") + (property.has("Normal") ? "hint_normal" : unset)
           + ", filter_linear_mipmap, repeat_enable";
}

QString numberHint(const Property &property)
{
    if (property.has("Toggle"))
        return " : hint_range(0.0, 1.0, 1.0)";
    if (property.type != PropertyType::Range)
        return {};
    const auto [low, high] = std::minmax(property.slider.min, property.slider.max);
    return QString(" : hint_range(%1%2)").arg(floatList({low, high}), property.has("IntRange") ? ", 1.0" : "");
}

/// A uniform with its default, and its value as a .tres has it.
QJsonObject parameterOf(const Uniform &uniform, const Look &look)
{
    const Property &property = uniform.property.value();
    const bool isColor = property.type == PropertyType::Color;
    // Godot decodes every colour that has a picker, so a linear one is encoded first.
    const QString numbers =
        floatList(isColor && !property.isSrgb() ? numbersOf(encodeSrgb(std::get<Color>(look.value(property))))
                                                : propertyUniform(look, property, ColorSpace::Gamma));
    QJsonObject parameter{{"name", uniform.name},
                          {"comment", uniform.comment.isEmpty() ? QString() : " // " + uniform.comment}};
    if (property.isNumber()) {
        parameter["declaration"] = "float " + uniform.name + numberHint(property) + " = " + numbers;
        parameter["value"] = numbers;
    } else {
        parameter["declaration"] =
            "vec4 " + uniform.name + (isColor ? " : source_color" : "") + " = vec4(" + numbers + ')';
        parameter["value"] = (isColor ? "Color(" : "Vector4(") + numbers + ')';
    }
    return parameter;
}

/// Gives a trial what the material's file sets, as Godot would pass it on.
UniformValues readMaterial(Trial &trial, const ExportedText &material, const ExportedText &shader,
                           const ExportedFiles &files)
{
    UniformValues values;
    for (const QRegularExpressionMatch &uniform : shader.findAll(R"(^uniform (\w+) (\w+)([^=;]*))")) {
        const QString name = uniform.captured(2);
        const bool isSrgb = uniform.captured(3).contains("source_color");
        const QString value =
            material.find("^shader_parameter/" + name + " = (.*)", "a value for " + name).captured(1);
        const language::Numbers numbers = numbersIn(value);
        if (uniform.captured(1) == "sampler2D") {
            const QString pattern = R"re(^\[ext_resource type="Texture2D" path="(.*)" id="%1"\])re";
            const QString file = material.find(pattern.arg(numbers.value(0)), "the image of " + name).captured(1);
            trial.textures.insert(name, {files.image(file), isSrgb, true});
        } else if (isSrgb && numbers.size() == 4) {
            values.insert(name, numbersOf(decodeSrgb({numbers[0], numbers[1], numbers[2], numbers[3]})));
        } else {
            values.insert(name, numbers);
        }
    }
    return values;
}

class GodotTarget : public Target
{
public:
    Choice choice() const override { return {"godot", "Godot 4"}; }

    QStringList reduceScene(Scene &scene) const override
    {
        QStringList notes = useColorSpace(scene, ColorSpace::Linear, "Godot");
        notes += useFalloff(scene, Falloff::Urp, "Godot with attenuation 2");
        notes += noteSpotCones(scene, "Godot");
        if (std::exchange(scene.fog.mode, FogMode::Off) != FogMode::Off)
            notes.append("the fog is left to Godot's Environment, which goes by distance and has other curves");
        if (scene.sky.enabled && std::ranges::any_of(scene.materials, reflectsSky, &Material::look))
            notes.append(
                "Godot works out reflections of the sky by its own formula, from metallic and smoothness");
        return notes;
    }

    QStringList reduceLook(Look &look) const override
    {
        QStringList notes = usePixelShading(look, "Godot calls light() only there");
        notes += dropClamp(look, "Godot adds its ambient light afterwards");
        if (look.twoSided && look.alphaMode == AlphaMode::Blend)
            notes.append("Godot blends a mesh's triangles in their own order, not its back faces first");
        return notes;
    }

    void write(const ExportJob &job, Bundle &bundle) const override
    {
        auto [pass, data] = godotPass(job);
        const Look &look = job.material.look;
        const QString shaderFile = job.stem + ".gdshader";
        QJsonArray resources{QJsonObject{{"type", "Shader"}, {"path", shaderFile}}};
        QJsonArray parameters;
        const qsizetype first = bundle.files().size();
        for (const Uniform &uniform : pass.uniforms) {
            const auto texture = std::ranges::find(pass.resources, uniform.property, &Uniform::property);
            if (texture != pass.resources.end()) {
                const QString file =
                    bundle.addImage(look.texture(texture->ownName).image, {"png", "jpg", "tga", "webp"});
                resources.append(QJsonObject{{"type", "Texture2D"}, {"path", file}});
                parameters.append(
                    QJsonObject{{"name", texture->name},
                                {"comment", texture->comment.isEmpty() ? QString() : " // " + texture->comment},
                                {"declaration",
                                 "sampler2D " + texture->name + " : " + textureHints(texture->property.value())},
                                {"value", QString("ExtResource(\"%1\")").arg(resources.size())}});
            }
            if (uniform.property)
                parameters.append(parameterOf(uniform, look));
        }

        data["title"] = job.title();
        data["parameters"] = parameters;
        data["resources"] = resources;
        bundle.addText(shaderFile, fillTemplate("exports/godot/shader.gdshader.in", data));
        bundle.bringForward(shaderFile, first);
        bundle.addText(job.stem + ".tres", fillTemplate("exports/godot/material.tres.in", data));
    }

    QList<Trial> trials(const ExportJob &job, const ExportedFiles &files) const override
    {
        const ExportedText material(files, job.stem + ".tres");
        ExportedText shader(
            files, material.find(R"re(^\[ext_resource type="Shader" path="(.*)" id)re", "a shader").captured(1));
        shader.find("^shader_type spatial;", "\"shader_type spatial\"");
        Trial trial{.proof = Proof::StandIn,
                    .passes = {{.state = plainState(shader.has("^render_mode .*cull_disabled"),
                                                    shader.has(R"(^\s*ALPHA = )")
                                                        && !shader.has(R"(^\s*ALPHA_SCISSOR_THRESHOLD = )"))}},
                    .undoesMirroring = true,
                    .altered = {"its modes, hints and defaults were taken off, and the rest compiled as GLSL"},
                    .unchecked = {"Godot's own parser and its Compatibility renderer",
                                  "shadows, the sky's light and the edges of spot cones"}};
        const bool reflects = shader.has(R"(^\s*METALLIC = )");
        trial.narrow = [reflects](Scene &scene) {
            scene.sky.enabled = false;
            if (reflects)
                scene.ambient = {0, 0, 0, 1};
        };
        Scene scene = job.scene;
        trial.narrow(scene);

        UniformValues values = readMaterial(trial, material, shader, files);
        values.insert(lightUniforms(scene, job.lights, glm::dvec3(1)));
        values["VIEW_MATRIX"] = numbersOf(scene.camera.viewFromWorld());
        values["INV_VIEW_MATRIX"] = numbersOf(scene.camera.worldFromView());
        trial.uniforms = [values, camera = scene.camera,
                          clipFromWorld = job.clipFromWorld](const Placing &placing) {
            UniformValues placed = values;
            placed["MODEL_MATRIX"] = numbersOf(placing.worldFromPart);
            placed["standInViewFromPart"] = numbersOf(camera.viewFromWorld() * placing.worldFromPart);
            placed["standInClipFromView"] =
                numbersOf(placing.deviceFromClip * clipFromWorld * camera.worldFromView());
            return placed;
        };

        shader.blank("^(shader_type|render_mode) .*");
        shader.blank(R"(^(?<kept>uniform \w+ \w+)[^;]*)");
        const QJsonObject data{
            {"code", shader.text}, {"lightCount", job.lights.size()}, {"blends", trial.blends()}};
        trial.passes[0].vertex = {shader.name, fillTemplate("exports/godot/stand_in.vert.in", data)};
        trial.passes[0].pixel = {shader.name, fillTemplate("exports/godot/stand_in.frag.in", data)};
        return {trial};
    }
};

} // namespace

const Target &godotTarget()
{
    static const GodotTarget target;
    return target;
}

} // namespace glint
