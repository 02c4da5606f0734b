#include "core/export/standalone/code_setup.h"

#include "core/export/passes.h"
#include "core/export/standalone/setup_state.h"
#include "core/scene/unity_link.h"
#include "core/shaderlab/code_technique.h"
#include "core/shaderlab/engine_values.h"
#include "core/sky/prefiltered_sky.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace glint {
namespace {

using language::Numbers;

/// From Unity's clip space, whose depth is reversed, into OpenGL's.
glm::dmat4 clipFromUnitys()
{
    return glm::scale(glm::translate(glm::dmat4(1), {0, 0, 1}), {1, 1, -2});
}

UniformValues frameValues(const ExportJob &job, Assets &assets)
{
    UniformValues values = sceneUniforms(job.scene, {}, 0);
    values.insert(unity::cameraUniforms(job.scene, job.clipFromWorld, {trialSide, trialSide}, 0));
    values.insert(unity::EngineLights(job.lights).uniforms(job.scene.colorSpace));
    if (const auto sky = assets.lightOf(job.scene.sky))
        values.insert(skyUniforms(sky->lighting, job.scene.sky));
    return values;
}

UniformValues valuesOf(const Pass &pass, const ExportJob &job, const UniformValues &ofFrame, Assets &assets)
{
    constexpr double largestHalf = 65504;
    const Look look = job.values();
    UniformValues given = pass.givenValues({job.worldFromModel});
    given["glintOutput"] = unity::outputUniform(pass.state, ofFrame["exposure"][0],
                                                job.key.output == Output::Picture ? largestHalf : 1);
    UniformValues values;
    for (const Uniform &uniform : pass.uniforms) {
        Numbers &numbers = values[uniform.name] =
            uniform.source == UniformSource::Frame ? ofFrame[uniform.ownName] : given[uniform.name];
        if (uniform.property) {
            const bool needsSize =
                uniform.source == UniformSource::TexelSize && job.key.textures.contains(uniform.ownName);
            const QSize size =
                needsSize ? assets.texture(look.textureImage(uniform.ownName)).value_or(QImage()).size() : QSize();
            numbers = uniformValue(look, *uniform.property, uniform.source, job.scene.colorSpace, size);
        }
        numbers.resize(uniform.type.numberCount(), 0);
    }
    return values;
}

glm::dmat4 readCodeMatrix(const JsonAt &at)
{
    const Numbers numbers = readNumbers(at);
    if (numbers.size() != 16)
        at.refuse("16 numbers");
    return glm::make_mat4(numbers.data());
}

} // namespace

Technique codeTechnique(const ExportJob &job, language::Dialect dialect, bool isOneFile)
{
    dialect.taken += {"targetFromClip", "handedness", "Uniforms", "VertexIn", "PixelIn", "VSMain", "PSMain"};
    dialect.takenGlobally += {"position",  "normal", "uv",    "uv2", "tangent", "color",
                              "fragColor", "mesh",   "place", "v",   "isFront", "depth"};
    Technique technique = require(unity::buildCodeTechnique(job.key, dialect, isOneFile));
    for (Pass &pass : technique.passes)
        pass.state = pass.stateFor(job.values());
    return technique;
}

QJsonObject codeData(const ExportJob &job, const Pass &pass, const QString &setupFile)
{
    QJsonObject data = unity::codeTemplateData(pass);
    data["title"] = job.title();
    data["shader"] = language::commentText(job.material.look.unity->shaderName);
    data["setupFile"] = language::commentText(setupFile);
    data["samplers"] = samplersOf(pass);
    data["twoSided"] = pass.state.cull == Cull::Off;
    data["facing"] = pass.state.cull == Cull::Front ? "-1.0" : "1.0";
    data["countsVertices"] = (pass.code.vertex + pass.code.pixel).contains("glintMesh.index");
    data["needsSrgbTarget"] = job.key.output == Output::Light && job.scene.colorSpace == ColorSpace::Linear;
    return data;
}

Json describeCodeSetup(const ExportJob &job, const Technique &technique, Conventions conventions, Bundle &bundle)
{
    const bool isMirrored = isMirroring(job.worldFromModel);
    const UniformValues ofFrame = frameValues(job, bundle.assets());
    UniformValues shared{{"targetFromClip", numbersOf(clipCorrection(conventions) * clipFromUnitys())},
                         {"handedness", {isMirrored ? -1.0 : 1.0}}};
    Json uniforms = Json::object();
    uniforms.add("targetFromClip", numbersJson(shared["targetFromClip"]));
    uniforms.add("handedness", numbersJson(shared["handedness"], false));
    Json passes = Json::array();
    for (const Pass &pass : technique.passes) {
        Json &entry = passes.items.emplace_back(Json::object());
        entry.add("shader", Json::string(passStem(job.stem, pass.name)));
        addStateTo(entry, pass.state, isMirrored);
        Json own = Json::object();
        const UniformValues values = valuesOf(pass, job, ofFrame, bundle.assets());
        for (const Uniform &uniform : pass.uniforms) {
            const Numbers numbers = values[uniform.name];
            const auto [known, isNew] = shared.tryInsert(uniform.name, numbers);
            if (isNew || *known != numbers)
                (isNew ? uniforms : own).add(uniform.name, numbersJson(numbers, numbers.size() > 1));
        }
        if (!own.items.empty())
            entry.add("uniforms", std::move(own));
    }
    Json setup = Json::object();
    setup.add("material", Json::string(job.material.name));
    setup.add("background", numbersJson(numbersOf(glm::dvec3(job.scene.background))));
    if (job.key.output == Output::Light && job.scene.colorSpace == ColorSpace::Linear)
        setup.add("srgbTarget", Json::boolean(true));
    setup.add("passes", std::move(passes));
    setup.add("textures", texturesJson(job, withAllInputs(technique, job.values().effect), bundle));
    setup.add("uniforms", std::move(uniforms));
    return setup;
}

std::function<UniformValues(const Placing &)> readCodeUniforms(const JsonAt &at, const ExportJob &job,
                                                               Conventions conventions)
{
    const glm::dmat4 mirror = glm::scale(glm::dmat4(1), {-1, 1, 1});
    const glm::dmat4 world =
        optionalMember(at, "unity_ObjectToWorld").transform(readCodeMatrix).value_or(glm::dmat4(1));
    const glm::dmat4 clip =
        glm::inverse(clipCorrection(conventions)) * readCodeMatrix(requiredMember(at, "targetFromClip"));
    return [=, written = readValues(at), node = job.worldFromModel](const Placing &placing) {
        UniformValues values = written;
        values["targetFromClip"] = numbersOf(placing.deviceFromClip * clip);
        if (placing.worldFromPart == node)
            return values;
        const glm::dmat4 modelFromPart = glm::inverse(node) * placing.worldFromPart;
        values.insert(unity::objectUniforms(mirror * world * mirror * modelFromPart));
        values["handedness"] = {values["unity_WorldTransformParams"][3]};
        return values;
    };
}

} // namespace glint
