#include "core/export/standalone/setup.h"

#include "core/export/passes.h"
#include "core/export/standalone/code_setup.h"
#include "core/export/standalone/setup_state.h"
#include "core/json/reading.h"
#include "core/sky/prefiltered_sky.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace glint {
namespace {

using language::Numbers;

Numbers matrixUniform(const glm::dmat4 &matrix, Conventions conventions)
{
    return numbersOf(conventions.isVectorFirst ? glm::transpose(matrix) : matrix);
}

Numbers normalUniform(const glm::dmat3 &matrix, Conventions conventions)
{
    return conventions.isDirect3D ? matrixUniform(glm::dmat4(matrix), conventions) : numbersOf(matrix);
}

bool needsHandedness(const Pass &pass)
{
    return pass.state.cull == Cull::Off || pass.traits.interpolated.contains(VertexAttribute::Tangent);
}

bool needsPictureMatrix(const Pass &pass)
{
    return pass.traits.surfaceMembers.contains("screenPosition");
}

Json uniformsJson(const ExportJob &job, const Technique &technique, Conventions conventions, Assets &assets)
{
    Json all = Json::object();
    const auto add = [&](const QString &name, const Numbers &numbers) {
        all.add(name, numbersJson(numbers, numbers.size() > 1));
    };
    add("worldFromModel", matrixUniform(job.worldFromModel, conventions));
    add("normalMatrix", normalUniform(normalMatrix(job.worldFromModel), conventions));
    add("clipFromWorld", matrixUniform(clipCorrection(conventions) * job.clipFromWorld, conventions));
    if (std::ranges::any_of(technique.passes, needsPictureMatrix))
        add("pictureFromWorld", matrixUniform(job.clipFromWorld, conventions));
    if (std::ranges::any_of(technique.passes, needsHandedness))
        add("handedness", {isMirroring(job.worldFromModel) ? -1.0 : 1.0});

    UniformValues ofScene = sceneUniforms(job.scene, job.lights, 0);
    if (const auto sky = assets.lightOf(job.scene.sky))
        ofScene.insert(skyUniforms(sky->lighting, job.scene.sky));
    for (const Uniform &uniform : withAllInputs(technique, job.material.look.effect).uniforms) {
        add(uniform.name, uniform.property
                              ? propertyUniform(job.material.look, *uniform.property, job.scene.colorSpace)
                              : ofScene[uniform.ownName]);
    }
    return all;
}

Json passesJson(const ExportJob &job, const Technique &technique)
{
    Json all = Json::array();
    for (const Pass &pass : technique.passes) {
        Json &entry = all.items.emplace_back(Json::object());
        entry.add("shader", Json::string(passStem(job.stem, pass.name)));
        addStateTo(entry, pass.state, isMirroring(job.worldFromModel));
    }
    return all;
}

glm::dmat4 readMatrix(const JsonAt &at, Conventions conventions, int size = 4)
{
    const Numbers numbers = readNumbers(at);
    if (numbers.size() != qsizetype(size) * size)
        at.refuse(QString("%1 numbers").arg(size * size));
    const glm::dmat4 matrix =
        size == 4 ? glm::make_mat4(numbers.data()) : glm::dmat4(glm::make_mat3(numbers.data()));
    return conventions.isVectorFirst ? glm::transpose(matrix) : matrix;
}

/// The file's own numbers, with each part of a model moved to its place within the node.
std::function<UniformValues(const Placing &)> readUniforms(const JsonAt &at, const ExportJob &job,
                                                           Conventions conventions)
{
    const UniformValues written = readValues(at);
    const glm::dmat4 world = readMatrix(requiredMember(at, "worldFromModel"), conventions);
    const glm::dmat3 normal =
        readMatrix(requiredMember(at, "normalMatrix"), conventions, conventions.isDirect3D ? 4 : 3);
    const glm::dmat4 clip =
        glm::inverse(clipCorrection(conventions)) * readMatrix(requiredMember(at, "clipFromWorld"), conventions);

    return [=, node = job.worldFromModel](const Placing &placing) {
        const glm::dmat4 modelFromPart =
            placing.worldFromPart == node ? glm::dmat4(1) : glm::inverse(node) * placing.worldFromPart;
        UniformValues values = written;
        values["worldFromModel"] = matrixUniform(world * modelFromPart, conventions);
        values["normalMatrix"] = normalUniform(normal * normalMatrix(modelFromPart), conventions);
        values["clipFromWorld"] = matrixUniform(placing.deviceFromClip * clip, conventions);
        if (values.contains("handedness") && isMirroring(modelFromPart))
            values["handedness"][0] *= -1;
        return values;
    };
}

} // namespace

QString setupFile(const ExportJob &job, Conventions conventions)
{
    const QString plain = job.stem + ".json";
    const QString qualified = job.stem + (conventions.isDirect3D ? "-hlsl.json" : "-glsl.json");
    const QDir folder(job.folder);
    if (job.folder.isEmpty() || folder.exists(qualified))
        return job.folder.isEmpty() ? plain : qualified;
    // The other language's is known by its normal matrix, which is 4 by 4 for Direct3D alone.
    const QByteArray present = readBytes(folder.filePath(plain), maxTextFileBytes).value_or(QByteArray());
    const QJsonValue uniforms = QJsonDocument::fromJson(present)["uniforms"];
    if (const QJsonArray toTarget = uniforms["targetFromClip"].toArray();
        !toTarget.isEmpty()) // a Unity shader's, by its depth
        return toTarget.at(10).toDouble() == (conventions.isDirect3D ? -2 : -1) ? qualified : plain;
    return uniforms["normalMatrix"].toArray().size() == (conventions.isDirect3D ? 9 : 16) ? qualified : plain;
}

Technique standaloneTechnique(const ExportJob &job, ProgramStyle style)
{
    style.dialect.taken += {"worldFromModel", "normalMatrix", "clipFromWorld", "pictureFromWorld", "handedness"};
    style.dialect.takenGlobally += {"mesh", "place"};
    style.vertexEntries.prepend("normalizeDirections");
    return require(buildTechnique(job.key, style));
}

QJsonObject standaloneData(const ExportJob &job, const Pass &pass, Conventions conventions)
{
    QJsonObject data = templateData(pass);
    data["title"] = job.title();
    data["setupFile"] = language::commentText(setupFile(job, conventions));
    data["samplers"] = samplersOf(pass);
    data["needsHandedness"] = needsHandedness(pass);
    return data;
}

Capabilities standaloneCapabilities()
{
    using enum Capability;
    return {VertexHook, VertexTexture, ExtraPass,    RenderState,    LitMultiply,    Unlit,
            FinalColor, ShadowTerm,    SecondUv,     ObjectPosition, ScreenPosition, CubeMap,
            Sampler,    IndirectHook,  Surroundings, UnityCode};
}

Json describeSetup(const ExportJob &job, const Technique &technique, Conventions conventions, Bundle &bundle)
{
    const bool blends =
        std::ranges::any_of(technique.passes, [](const Pass &pass) { return pass.state.blend != Blend::Off; });
    if (blends && job.scene.colorSpace == ColorSpace::Linear) {
        bundle.warn(warning(
            {.file = job.scene.file, .path = job.material.name},
            "a plain 8-bit target blends sRGB values, so transparency looks darker than in the preview, and added light brighter"));
    }
    Json setup = Json::object();
    setup.add("material", Json::string(job.material.name));
    setup.add("background", numbersJson(numbersOf(glm::dvec3(job.scene.background))));
    addStateTo(setup, technique.mainPass().state, isMirroring(job.worldFromModel));
    if (technique.passes.size() > 1)
        setup.add("passes", passesJson(job, technique));
    setup.add("textures", texturesJson(job, withAllInputs(technique, job.material.look.effect), bundle));
    setup.add("uniforms", uniformsJson(job, technique, conventions, bundle.assets()));
    return setup;
}

Trial readSetup(const ExportJob &job, const ExportedFiles &files, Conventions conventions,
                const std::function<Stages<ShaderSource>(const QString &stem)> &readShaders)
{
    const QString file = setupFile(job, conventions);
    Problems ignored;
    const Json json = require(parseJson(files.text(file), file, ignored));
    const JsonAt setup{&json, file, {}};

    const JsonAt uniforms = requiredMember(setup, "uniforms");
    Trial trial{.queue = job.key.code ? std::optional(geometryQueue) : std::nullopt,
                .uniforms = job.key.code ? readCodeUniforms(uniforms, job, conventions)
                                         : readUniforms(uniforms, job, conventions),
                .writesSrgb = !optionalMember(setup, "srgbTarget"),
                .windowRunsUp = !conventions.isDirect3D,
                .undoesMirroring = true};
    const std::optional<JsonAt> passes = optionalMember(setup, "passes");
    for (const JsonAt &pass : passes ? passes->elements() : QList{setup}) {
        const Stages<ShaderSource> shaders =
            readShaders(passes ? requiredMember(pass, "shader").string() : job.stem);
        trial.passes.append({shaders.vertex, shaders.pixel, readState(pass, isMirroring(job.worldFromModel))});
        if (const std::optional<JsonAt> own = passes ? optionalMember(pass, "uniforms") : std::nullopt)
            trial.passes.last().uniforms = readValues(*own);
    }
    if (trial.passes.isEmpty())
        reject({file}, "it has no pass");
    for (const JsonAt &texture : requiredMember(setup, "textures").members())
        trial.textures.insert(texture.json->key, readTexture(texture, files, conventions));
    return trial;
}

} // namespace glint
