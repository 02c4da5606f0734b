#include "core/export/engines/godot/trial.h"

#include "core/export/engines/godot/render_mode.h"
#include "core/shading/effect_code.h"
#include "core/shading/effect_traits.h"
#include "core/shading/templates.h"

namespace glint::engines {
namespace {

/// The texts of a .tres's materials, from its own along their next passes.
QList<ExportedText> materialChainOf(const ExportedText &resource)
{
    const auto sectionOf = [&](const QString &heading) {
        ExportedText section = resource;
        section.text =
            resource.find(R"(^\[)" + heading + R"(\]\n((?:[^\[\n].*\n)*))", '[' + heading + ']').captured(1);
        return section;
    };
    QList<ExportedText> chain{sectionOf("resource")};
    for (;;) {
        const QString next =
            linePattern(R"re(^next_pass = SubResource\("(\w+)"\))re").match(chain.last().text).captured(1);
        if (next.isEmpty() || chain.size() > maxPasses)
            return chain;
        chain.append(sectionOf(R"(sub_resource type="ShaderMaterial" id=")" + next + '"'));
    }
}

QString externalFile(const ExportedText &resource, const QString &type, const QString &reference)
{
    const QString pattern = R"re(^\[ext_resource type="%1" path="(.*)" id="%2"\])re";
    return resource.find(pattern.arg(type).arg(numbersIn(reference).value(0)), "a " + type).captured(1);
}

/// Gives a trial what a material sets, as Godot would pass it on.
UniformValues readParameters(Trial &trial, const ExportedText &resource, const ExportedText &material,
                             const ExportedText &shader, const ExportedFiles &files)
{
    UniformValues values;
    for (const QRegularExpressionMatch &uniform : shader.findAll(R"(^uniform (\w+) (\w+)([^=;]*))")) {
        const QString name = uniform.captured(2);
        const QString hints = uniform.captured(3);
        const bool isSrgb = hints.contains("source_color");
        const QString value =
            material.find("^shader_parameter/" + name + " = (.*)", "a value for " + name).captured(1);
        const language::Numbers numbers = numbersIn(value);
        if (uniform.captured(1) == "sampler2D") {
            const Wrap wrap = hints.contains("repeat_disable") ? Wrap::Clamp : Wrap::Repeat;
            const Sampler sampler{{wrap, wrap},
                                  hints.contains("filter_nearest") ? Filter::Nearest : Filter::Linear};
            trial.textures.insert(
                name, {files.image(externalFile(resource, "Texture2D", value)), isSrgb, true, sampler});
        } else if (isSrgb && numbers.size() == 4) {
            values.insert(name, numbersOf(decodeSrgb({numbers[0], numbers[1], numbers[2], numbers[3]})));
        } else {
            values.insert(name, numbers);
        }
    }
    return values;
}

TrialPass standInPass(ExportedText shader, qsizetype lightCount)
{
    shader.find("^shader_type spatial;", "\"shader_type spatial\"");
    const PassState state = godotStateOf(shader);
    const bool isLit = !shader.has("^render_mode .*unshaded");
    shader.blank("^(shader_type|render_mode) .*");
    shader.blank(R"(^(?<kept>uniform \w+ \w+)[^;]*)");
    const QJsonObject data{{"code", shader.text},
                           {"isLit", isLit},
                           {"lightCount", isLit ? lightCount : 0},
                           {"blends", state.blend != Blend::Off},
                           {"hasVertex", shader.has(R"(^void vertex\(\))")},
                           {"hasMeshPosition", shader.has("^varying vec3 meshPosition;")}};
    return {{shader.name, fillTemplate("exports/godot/stand_in.vert.in", data)},
            {shader.name, fillTemplate("exports/godot/stand_in.frag.in", data)},
            state};
}

} // namespace

Trial godotTrial(const ExportJob &job, const ExportedFiles &files)
{
    Trial trial{.proof = Proof::StandIn,
                .undoesMirroring = true,
                .altered = {"its modes, hints and defaults were taken off, and the rest compiled as GLSL"},
                .unchecked = {"Godot's own parser and its Compatibility renderer",
                              "shadows, the sky's light and the edges of spot cones"}};
    const ExportedText resource(files, job.stem + ".tres");
    UniformValues values;
    bool reflects = false;
    for (const ExportedText &material : materialChainOf(resource)) {
        const ExportedText shader(
            files, externalFile(resource, "Shader", material.find("^shader = (.*)", "a shader").captured(1)));
        values.insert(readParameters(trial, resource, material, shader, files));
        trial.passes.append(standInPass(shader, job.lights.size()));
        reflects = reflects || shader.has(R"(^\s*METALLIC = )");
    }
    trial.narrow = [hasNoAmbient = reflects || effectTraits(job.material.look).changesIndirect](Scene &scene) {
        scene.sky.enabled = false;
        if (hasNoAmbient)
            scene.ambient = {0, 0, 0, 1};
    };

    Scene scene = job.scene;
    trial.narrow(scene);
    values.insert(lightUniforms(scene, job.lights, glm::dvec3(1)));
    values["VIEW_MATRIX"] = numbersOf(scene.camera.viewFromWorld());
    values["INV_VIEW_MATRIX"] = numbersOf(scene.camera.worldFromView());
    values["PROJECTION_MATRIX"] = numbersOf(job.clipFromWorld * scene.camera.worldFromView());
    trial.uniforms = [values, camera = scene.camera, clipFromWorld = job.clipFromWorld](const Placing &placing) {
        UniformValues placed = values;
        placed["MODEL_MATRIX"] = numbersOf(placing.worldFromPart);
        placed["standInViewFromPart"] = numbersOf(camera.viewFromWorld() * placing.worldFromPart);
        placed["standInClipFromView"] = numbersOf(placing.deviceFromClip * clipFromWorld * camera.worldFromView());
        return placed;
    };
    return trial;
}

} // namespace glint::engines
