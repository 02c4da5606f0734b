#include "core/export/engines/unity/trials.h"

#include "core/base/files.h"
#include "core/export/engines/stand_in.h"
#include "core/export/engines/unity/simple_lit.h"
#include "core/shaderlab/pass_state.h"
#include "core/shaderlab/passes.h"
#include "core/shaderlab/survey.h"
#include "core/unity/code_files.h"
#include "core/unity/material_file.h"
#include "core/unity/project.h"
#include "core/unity/recognition.h"
#include "core/unity/running.h"

namespace glint::engines {
namespace {

/// Reads an export back as a Unity material that runs its shader's code.
class Reader
{
public:
    Reader(const ExportJob &job, const ExportedFiles &files, Pipeline pipeline)
        : m_job(job), m_files(files), m_pipeline(pipeline), m_name(job.stem + ".mat"),
          m_material(unity::readMaterial({m_name, files.text(m_name).toUtf8()}))
    {
    }

    QList<Trial> trials() const
    {
        if (m_material.shader.guid == simpleLitGuid) {
            Trial trial = trialOf(unity::loneCode(m_name, presetText("shaders/unity/stock/simple_lit.shader")),
                                  "Simple Lit");
            trial.altered = {"the export has no shader, so its values were drawn by Glint's model of Simple Lit"};
            return {trial};
        }
        const QString file = fileOf(m_material.shader.guid);
        const SharedUnityCode code = unity::loneCode(file, m_files.text(file));
        if (m_pipeline == Pipeline::BuiltIn)
            return {trialOf(code, {})};
        if (m_job.key.shading == ShadingRate::Vertex) // Forward+ lights it per pixel
            return {trialOf(code, "Forward")};
        return {trialOf(code, "Forward"), trialOf(code, "Forward+", {"_CLUSTER_LIGHT_LOOP"})};
    }

private:
    QString fileOf(const QString &guid) const
    {
        for (const QString &name : m_files.names()) {
            if (name.endsWith(".meta") && unity::metaValue(m_files.text(name), "guid") == guid)
                return name.chopped(5);
        }
        reject({m_name}, "no .meta of the export has the guid " + guid);
    }

    /// The slot of the material whose image, in a Unity project, has that GUID; empty for none.
    QString linkedSlot(const QString &guid) const
    {
        const QStringList names = m_job.key.textures.keys();
        const auto found = std::ranges::find(names, guid, [&](const QString &name) {
            return unity::guidOf(m_job.material.look.texture(name).image.file);
        });
        return found == names.end() ? QString() : *found;
    }

    QString metaOf(const QString &guid) const
    {
        const QString slot = linkedSlot(guid);
        return slot.isEmpty() ? m_files.text(fileOf(guid) + ".meta")
                              : unity::metaOf(m_job.material.look.texture(slot).image.file);
    }

    TrialTexture textureOf(const QString &guid) const
    {
        const QString slot = linkedSlot(guid);
        const QString meta = metaOf(guid);
        const bool isColor =
            unity::metaValue(meta, "sRGBTexture") != "0" && unity::metaValue(meta, "textureType") != "1";
        // Unity makes three channels of a normal map as Glint does.
        return {.image = slot.isEmpty() ? m_files.image(fileOf(guid))
                                        : require(Assets().texture(m_job.material.look.textureImage(slot))),
                .isSrgb = isColor && m_job.scene.colorSpace == ColorSpace::Linear,
                .sampler = unity::samplerOfMeta(meta),
                .kind = unity::metaValue(meta, "textureShape") == "2" ? TextureKind::Cube : TextureKind::Flat};
    }

    void takeValues(UnityLink &link, Trial &trial) const
    {
        for (const unity::MaterialEntry &entry : m_material.entries) {
            const Property *declared = link.property(entry.property.name);
            if (!declared || declared->defaultValue.index() != entry.property.defaultValue.index())
                continue;
            link.values[declared->name] = entry.property.defaultValue;
            if (!entry.texture.isSet())
                continue;
            trial.textures.insert(declared->name, textureOf(entry.texture.guid));
            if (unity::metaValue(metaOf(entry.texture.guid), "textureType") == "1")
                std::get<Texture>(link.values[declared->name]).normalForm = NormalForm::TwoChannel;
        }
    }

    Trial trialOf(const SharedUnityCode &code, const QString &variant, const QStringList &ofEngine = {}) const
    {
        const unity::ShaderPasses shader = unity::passesOf(*code);
        UnityLink link = unity::linkOf({.properties = shader.properties});
        link.keywords = m_material.keywords + ofEngine;
        link.queue = m_material.queue;
        unity::checkEveryPass(code, link.keywords);
        unity::attachCode(link, code);
        if (!link.facts->scriptValues.isEmpty() && variant != "Simple Lit")
            reject({code->file},
                   QString("nothing gives \"%1\" a value").arg(link.facts->scriptValues.first().name));

        Trial trial{.variant = variant, .proof = Proof::StandIn, .look = m_job.material.look};
        takeValues(link, trial);
        for (const unity::CodePass &pass : shader.passes) {
            if (pass.kind == unity::CodePass::Kind::Main)
                trial.passes.append(
                    {.pixel = {code->file}, .state = unity::stateSetBy(pass.commands, code->file, link.values)});
        }
        trial.altered = {"Unity's includes, and its generator of surface shaders, were Glint's own"};
        trial.unchecked = {"shadows, lightmaps, probes and instancing", "Unity's compression of textures"};
        if (m_job.scene.fog.mode != FogMode::Off)
            trial.unchecked.append("the camera's near plane, from which Unity measures fog");
        trial.unchecked.append(shader.isUrp ? "the shadow, depth and meta passes, which were only compiled"
                                            : "the edges of Unity's spot cones");
        setUnityLink(*trial.look, std::move(link));
        return trial;
    }

    const ExportJob &m_job;
    const ExportedFiles &m_files;
    Pipeline m_pipeline;
    QString m_name;
    unity::MaterialFile m_material;
};

} // namespace

QList<Trial> unityTrials(const ExportJob &job, const ExportedFiles &files, Pipeline pipeline)
{
    return Reader(job, files, pipeline).trials();
}

} // namespace glint::engines
