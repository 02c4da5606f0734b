#include "core/export/standalone/setup.h"

#include "core/base/text.h"
#include "core/json/reading.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace glint {
namespace {

using language::Numbers;

/// From OpenGL's clip space into the target's.
glm::dmat4 clipCorrection(Conventions conventions)
{
    return conventions.isDirect3D ? glm::scale(glm::translate(glm::dmat4(1), {0, 0, 0.5}), {1, 1, 0.5})
                                  : glm::dmat4(1);
}

Numbers matrixUniform(const glm::dmat4 &matrix, Conventions conventions)
{
    return numbersOf(conventions.isVectorFirst ? glm::transpose(matrix) : matrix);
}

Numbers normalUniform(const glm::dmat3 &matrix, Conventions conventions)
{
    return conventions.isDirect3D ? matrixUniform(glm::dmat4(matrix), conventions) : numbersOf(matrix);
}

Json numbersJson(const Numbers &numbers, bool isList = true)
{
    constexpr double largest = std::numeric_limits<float>::max();
    std::vector<Json> items;
    for (const double number : numbers)
        items.push_back(Json::number(widen(float(std::clamp(number, -largest, largest))) + 0.0)); // never -0
    return isList ? Json::array(std::move(items)) : items.front();
}

bool needsHandedness(const Pass &pass)
{
    return pass.state.cull != Cull::Back || pass.traits.interpolated.contains(VertexAttribute::Tangent);
}

Json uniformsJson(const ExportJob &job, const Pass &pass, Conventions conventions)
{
    Json all = Json::object();
    const auto add = [&](const QString &name, const Numbers &numbers) {
        all.add(name, numbersJson(numbers, numbers.size() > 1));
    };
    add("worldFromModel", matrixUniform(job.worldFromModel, conventions));
    add("normalMatrix", normalUniform(normalMatrix(job.worldFromModel), conventions));
    add("clipFromWorld", matrixUniform(clipCorrection(conventions) * job.clipFromWorld, conventions));
    if (needsHandedness(pass))
        add("handedness", {isMirroring(job.worldFromModel) ? -1.0 : 1.0});

    const UniformValues ofScene = sceneUniforms(job.scene, job.lights, 0);
    for (const Uniform &uniform : pass.uniforms) {
        add(uniform.name, uniform.property
                              ? propertyUniform(job.material.look, *uniform.property, job.scene.colorSpace)
                              : ofScene[uniform.ownName]);
    }
    return all;
}

Json texturesJson(const ExportJob &job, const Pass &pass, Bundle &bundle)
{
    Json all = Json::object();
    for (const Uniform &texture : pass.resources) {
        const bool isSrgb = job.scene.colorSpace == ColorSpace::Linear && texture.property.value().isSrgb();
        Json entry = Json::object();
        entry.add("file", Json::string(bundle.addImage(job.material.look.texture(texture.ownName).image)));
        entry.add("srgb", Json::boolean(isSrgb));
        all.add(texture.name, std::move(entry));
    }
    return all;
}

QString culledSide(const ExportJob &job)
{
    if (job.material.look.twoSided)
        return "none";
    return isMirroring(job.worldFromModel) ? "front" : "back";
}

JsonAt member(const JsonAt &object, const QString &key)
{
    for (const JsonAt &candidate : object.members()) {
        if (candidate.json->key == key)
            return candidate;
    }
    reject(object.place(), QString("\"%1\" is missing").arg(key));
}

bool readSwitch(const JsonAt &at)
{
    if (!at.is(Json::Type::Switch))
        at.refuse("true or false");
    return at.json->text == "true";
}

Numbers readNumbers(const JsonAt &at)
{
    Numbers numbers;
    for (const JsonAt &element : at.is(Json::Type::Array) ? at.elements() : QList{at})
        numbers.append(element.number());
    return numbers;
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
    UniformValues written;
    for (const JsonAt &uniform : at.members())
        written.insert(uniform.json->key, readNumbers(uniform));
    const glm::dmat4 world = readMatrix(member(at, "worldFromModel"), conventions);
    const glm::dmat3 normal = readMatrix(member(at, "normalMatrix"), conventions, conventions.isDirect3D ? 4 : 3);
    const glm::dmat4 clip =
        glm::inverse(clipCorrection(conventions)) * readMatrix(member(at, "clipFromWorld"), conventions);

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
    const qsizetype count = QJsonDocument::fromJson(present)["uniforms"]["normalMatrix"].toArray().size();
    return count == (conventions.isDirect3D ? 9 : 16) ? qualified : plain;
}

Technique standaloneTechnique(const ExportJob &job, ProgramStyle style)
{
    ProgramKey key = job.key;
    key.encodes = key.colorSpace == ColorSpace::Linear;
    style.dialect.taken += {"worldFromModel", "normalMatrix", "clipFromWorld", "handedness"};
    style.vertexEntries.prepend("normalizeDirections");
    return require(buildTechnique(key, style));
}

QJsonObject standaloneData(const ExportJob &job, const Pass &pass, Conventions conventions)
{
    QJsonObject data = templateData(pass);
    data["title"] = job.title();
    data["setupFile"] = language::commentText(setupFile(job, conventions));
    data["needsHandedness"] = needsHandedness(pass);
    return data;
}

Json describeSetup(const ExportJob &job, const Pass &pass, Conventions conventions, Bundle &bundle)
{
    if (job.material.look.alphaMode == AlphaMode::Blend && job.scene.colorSpace == ColorSpace::Linear) {
        bundle.warn(
            warning({.file = job.scene.file, .path = job.material.name},
                    "a plain 8-bit target blends sRGB values, so transparency looks darker than in the preview"));
    }
    Json setup = Json::object();
    setup.add("material", Json::string(job.material.name));
    setup.add("background", numbersJson(numbersOf(glm::dvec3(job.scene.background))));
    setup.add("cull", Json::string(culledSide(job)));
    setup.add("blend", Json::boolean(job.material.look.alphaMode == AlphaMode::Blend));
    setup.add("textures", texturesJson(job, pass, bundle));
    setup.add("uniforms", uniformsJson(job, pass, conventions));
    return setup;
}

Trial readSetup(const ExportJob &job, const ExportedFiles &files, Conventions conventions)
{
    const QString file = setupFile(job, conventions);
    Problems ignored;
    const Json json = require(parseJson(files.text(file), file, ignored));
    const JsonAt setup{&json, file, {}};

    const JsonAt cull = member(setup, "cull");
    if (cull.string() != culledSide(job))
        cull.refuse('"' + culledSide(job) + '"');
    Trial trial{.passes = {{.state = plainState(cull.string() == "none", readSwitch(member(setup, "blend")))}},
                .uniforms = readUniforms(member(setup, "uniforms"), job, conventions),
                .writesSrgb = true,
                .undoesMirroring = true};
    for (const JsonAt &texture : member(setup, "textures").members()) {
        trial.textures.insert(texture.json->key, {files.image(member(texture, "file").string()),
                                                  readSwitch(member(texture, "srgb")), conventions.isDirect3D});
    }
    return trial;
}

} // namespace glint
