#include "core/base/text.h"
#include "core/export/engines/reduction.h"
#include "core/export/engines/surroundings.h"
#include "core/export/engines/targets.h"
#include "core/export/engines/threejs/module.h"
#include "core/export/engines/threejs/trial.h"

namespace glint {
namespace {

using namespace engines;

/// Decay 2 is the falloff "urp", and decay 0 with no distance is "none".
QStringList useThreeFalloffs(Scene &scene)
{
    Scene fading = scene;
    editLights(fading, [](Node &node) {
        if (node.light.value().falloff == Falloff::None)
            node.light.reset();
        return false;
    });
    QStringList notes = useFalloff(fading, Falloff::Urp, "three.js with decay 2");
    for (QString &note : notes)
        note += ", which is pi times as much in three.js";
    for (const PlacedLight &placed : placeLights(fading))
        scene.editNode(placed.node)->light = fading.node(placed.node)->light;
    return notes;
}

QStringList noteThreeSpots(Scene &scene)
{
    const QStringList spots =
        editLights(scene, [](const Node &node) { return node.light.value().type == LightType::Spot; });
    if (spots.isEmpty())
        return {};
    return {QString("three.js fades the edge of %1 along another curve, which is brighter").arg(nameList(spots))};
}

QStringList useThreeFog(Scene &scene)
{
    Fog &fog = scene.fog;
    if (fog.mode == FogMode::Off)
        return {};
    QStringList notes = spreadFog(scene, "three.js");
    if (fog.mode == FogMode::Exp) {
        const double depth = std::max(glm::distance(scene.camera.position, scene.camera.target), 1e-4);
        fog.mode = FogMode::Exp2;
        fog.density = roundToDigits(std::sqrt(std::max(fog.density, 0.0) / depth), 3);
        notes.append(QString("three.js has no fog \"exp\". The nearest is FogExp2 with density %1")
                         .arg(numberText(fog.density)));
    }
    notes.append(QString("three.js mixes its fog into sRGB colours%1, so it will not look quite the same")
                     .arg(fog.mode == FogMode::Linear ? " and eases it in and out" : ""));
    return notes;
}

class ThreeTarget : public Target
{
public:
    Choice choice() const override { return {"threejs", "three.js"}; }

    Capabilities capabilities() const override
    {
        using enum Capability;
        return {VertexHook,     VertexTexture, ExtraPass,  RenderState,  LitMultiply,
                Unlit,          FinalColor,    ShadowTerm, SecondUv,     ObjectPosition,
                ScreenPosition, CubeMap,       Sampler,    IndirectHook, Surroundings};
    }

    QStringList reduceScene(Scene &scene) const override
    {
        QStringList notes = useColorSpace(scene, ColorSpace::Linear, "three.js");
        notes += useThreeFalloffs(scene);
        notes += noteThreeSpots(scene);
        notes += useThreeFog(scene);
        if (scene.sky.enabled && !scene.sky.showsImage()
            && std::ranges::any_of(scene.materials, reflectsSky, &Material::look))
            notes.append("in three.js, materials reflect scene.environment in place of the sky");
        return notes + adviseThree(scene);
    }

    QStringList reduceLook(Look &look) const override
    {
        return usePixelShading(look, "three.js has its lights only there");
    }

    void write(const ExportJob &job, Bundle &bundle) const override
    {
        writeThreeModule(job, bundle);
        addSkyForEngine(job, bundle);
    }

    QList<Trial> trials(const ExportJob &job, const ExportedFiles &files) const override
    {
        return withoutEngineSettings({threeTrial(job, files)}, job.scene);
    }
};

} // namespace

const Target &threeTarget()
{
    static const ThreeTarget target;
    return target;
}

} // namespace glint
