#include "core/export/engines/reduction.h"
#include "core/export/engines/surroundings.h"
#include "core/export/engines/targets.h"
#include "core/export/engines/unity/fog.h"
#include "core/export/engines/unity/simple_lit.h"
#include "core/export/engines/unity/trials.h"

namespace glint {
namespace {

using namespace engines;

/// How many lights reach an object by default, the main one included.
constexpr qsizetype builtInPixelLights = 4;
constexpr qsizetype forwardLights = 9;

class UnityTarget : public Target
{
public:
    explicit UnityTarget(Pipeline pipeline) : m_pipeline(pipeline) {}

    Choice choice() const override
    {
        return isBuiltIn() ? Choice{"unity", "Unity (built-in pipeline)"} : Choice{"unity-urp", "Unity (URP)"};
    }

    Mark mark() const override
    {
        return {".shader", isBuiltIn() ? "#pragma surface surf Glint" : "Shader \"Glint URP/"};
    }

    QList<Property> options() const override
    {
        Property shader{.name = "shader",
                        .label = "Shader",
                        .type = PropertyType::Choice,
                        .defaultValue = QString("own"),
                        .tooltip = "Materials that share a shader are batched together, and build faster.",
                        .choices = {{"own", "One for each material"}, {"shared", "Shared between materials"}}};
        if (!isBuiltIn())
            shader.choices.append(Choice{"stock", "Simple Lit, where it draws the same"});
        return {shader};
    }

    Capabilities capabilities() const override
    {
        using enum Capability;
        const Capabilities both{VertexHook, VertexTexture, ExtraPass,      RenderState,    Unlit,
                                ShadowTerm, SecondUv,      ObjectPosition, ScreenPosition, CubeMap,
                                Sampler,    IndirectHook,  Surroundings};
        // The built-in pipeline adds each light in a pass of its own, so no code sees their sum.
        return isBuiltIn() ? both : both + Capabilities{FinalColor, LitMultiply};
    }

    QStringList reduceScene(Scene &scene) const override
    {
        const QString engine = isBuiltIn() ? "Unity's built-in pipeline" : "URP";
        QStringList notes = useFalloff(scene, isBuiltIn() ? Falloff::Unity : Falloff::Urp, engine);
        notes += spreadFog(scene, engine);
        notes += noteFogDensity(scene.fog, m_pipeline);
        notes += foldAmbientIntoSky(scene, engine);
        if (isBuiltIn())
            notes += noteSpotCones(scene, engine);
        const qsizetype count = placeLights(scene).size();
        if (isBuiltIn() && count > builtInPixelLights)
            notes.append(
                QString("for all %1 lights to give highlights, raise Unity's Pixel Light Count").arg(count));
        if (!isBuiltIn() && count > forwardLights)
            notes.append(QString("for all %1 lights to reach one object, use URP's Forward+ renderer").arg(count));
        return notes + adviseUnity(scene, !isBuiltIn());
    }

    QStringList reduceLook(Look &look) const override
    {
        QStringList notes;
        if (dependsOnOrderOfSides(look))
            notes.append(
                "Unity draws both sides of a transparent mesh in one pass, so a far face can cover a near one");
        if (!isBuiltIn())
            return notes;
        return notes + usePixelShading(look, "a surface shader calls its lighting function only there")
               + dropClamp(look, "Unity adds each light in a pass of its own");
    }

    void write(const ExportJob &job, Bundle &bundle) const override
    {
        writeMaterial(job, bundle);
        addSkyForEngine(job, bundle);
    }

    QList<Trial> trials(const ExportJob &job, const ExportedFiles &files) const override
    {
        return withoutEngineSettings(unityTrials(job, files, m_pipeline), job.scene);
    }

private:
    bool isBuiltIn() const { return m_pipeline == Pipeline::BuiltIn; }

    void writeMaterial(const ExportJob &job, Bundle &bundle) const
    {
        const QString shader = std::get<QString>(job.options["shader"]);
        if (shader == "stock") {
            const QString beyond = beyondSimpleLit(job, bundle.assets());
            if (beyond.isEmpty()) {
                writeSimpleLit(job, bundle);
                return;
            }
            bundle.warn(warning({.file = job.scene.file, .path = job.material.name},
                                "it gets a shader of its own, as Simple Lit cannot draw " + beyond));
        }
        writeUnityMaterial(job, m_pipeline, shader == "shared", bundle);
    }

    Pipeline m_pipeline;
};

} // namespace

const Target &unityTarget()
{
    static const UnityTarget target(Pipeline::BuiltIn);
    return target;
}

const Target &unityUrpTarget()
{
    static const UnityTarget target(Pipeline::Universal);
    return target;
}

} // namespace glint
