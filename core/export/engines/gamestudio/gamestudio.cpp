#include "core/base/text.h"
#include "core/export/engines/fx.h"
#include "core/export/engines/plumbing.h"
#include "core/export/engines/reduction.h"
#include "core/export/engines/surroundings.h"
#include "core/export/engines/targets.h"
#include "core/export/passes.h"
#include "core/scene/roles.h"
#include "core/shading/templates.h"

#include <glm/gtc/matrix_transform.hpp>

#include <numbers>

namespace glint {
namespace {

using namespace engines;

constexpr int lightSlots = 8;
constexpr double sunRange = 100'000;

bool isSun(const Light &light)
{
    return light.type == LightType::Directional;
}

/// The first point light, whose falloff all have.
Light leadingLight(const QList<PlacedLight> &lights)
{
    const auto first = std::ranges::find_if_not(lights, isSun, &PlacedLight::light);
    return first == lights.end() ? Light{.falloff = Falloff::Linear} : first->light;
}

QStringList reduceLights(Scene &scene)
{
    QStringList notes = limitLights(scene, 1, "Gamestudio has one sun", isSun);
    notes += limitLights(scene, lightSlots, QString("Gamestudio has %1, the sun included").arg(lightSlots));

    const QStringList spots = editLights(scene, [](Node &node) {
        LightType &type = node.light.value().type;
        return type == LightType::Spot && std::exchange(type, LightType::Point) == LightType::Spot;
    });
    if (!spots.isEmpty())
        notes.append("the export reads no spot cones, and so takes as point lights " + nameList(spots));

    const Light leading = leadingLight(placeLights(scene));
    const bool isDirectX = leading.falloff == Falloff::DirectX;
    notes += useFalloff(scene, isDirectX ? Falloff::DirectX : Falloff::Linear, "Gamestudio");
    const QStringList others = editLights(scene, [&](Node &node) {
        Light &light = node.light.value();
        return isDirectX && !isSun(light)
               && std::exchange(light.coefficients, leading.coefficients) != leading.coefficients;
    });
    if (!others.isEmpty())
        notes.append("DXLIGHTING has one set of coefficients: the first light's replace those of "
                     + nameList(others));
    return notes;
}

QStringList reduceFog(Fog &fog)
{
    if (fog.mode != FogMode::Exp && fog.mode != FogMode::Exp2)
        return {};
    // The two agree where half is visible.
    const double halfway = fog.mode == FogMode::Exp ? std::numbers::ln2 : std::sqrt(std::numbers::ln2);
    fog.start = 0;
    fog.end = roundToDigits(2 * halfway / std::max(fog.density, 1e-4), 3);
    fog.mode = FogMode::Linear;
    return {QString("Gamestudio's fog is linear: the nearest runs from 0 to %1").arg(numberText(fog.end))};
}

Technique gamestudioTechnique(const ExportJob &job)
{
    language::Dialect dialect = fxDialect();
    dialect.taken += {"matWorld",      "matWorldInv", "matWorldView", "matWorldViewProj", "matTangent",
                      "vecViewPos",    "vecAmbient",  "vecSunDir",    "vecSunColor",      "vecLightPos",
                      "vecLightColor", "vecFog",      "vecFogColor",  "vecTime",          "vecFalloff",
                      "entSkin1",      "DXLIGHTING",  "SUN_RANGE",    "mirrorZ",          "SumLights",
                      "FogVisibility", "ViewOf"};
    return engineTechnique(job.key, dialect,
                           {"ambientLight", "addIndirect", "clampLight", "interpolatedLight", "litColor",
                            "linearFalloff", "directxFalloff"},
                           PassLayout::OneText);
}

void describeGamestudioValues(const ExportJob &job, const Pass &pass, QJsonObject &data)
{
    QJsonArray constants;
    for (const Uniform &uniform : pass.uniforms) {
        if (!uniform.property)
            continue;
        const QString list = floatList(propertyUniform(job.material.look, *uniform.property, ColorSpace::Gamma));
        constants.append(
            QJsonObject{{"declaration", uniform.typeName + ' ' + uniform.name},
                        {"value", uniform.type.size > 1 ? uniform.typeName + '(' + list + ')' : list},
                        {"comment", uniform.comment.isEmpty() ? QString() : " // " + uniform.comment}});
    }
    data["constants"] = constants;

    QJsonArray ambient;
    for (const double part : numbersOf(glm::dvec3(job.scene.ambient)))
        ambient.append(numberText(std::round(part * 25'500) / 100));
    data["ambient"] = ambient;

    const Light leading = leadingLight(job.lights);
    data["isDirectX"] = leading.falloff == Falloff::DirectX;
    data["falloffTerms"] = floatList(numbersOf(leading.coefficients));
}

/// The albedo map is the model's skin. The engine fills any other `NAME_bmap` from the script's bitmap `NAME`.
QJsonArray describeTextures(const ExportJob &job, const Pass &pass, Bundle &bundle)
{
    QJsonArray textures;
    for (const Uniform &texture : pass.resources) {
        const QString bitmap = "bmp" + identifierOf(job) + texture.name;
        const QString file =
            bundle.addImage(job.material.look.textureImage(texture.ownName), {"png", "jpg", "tga", "bmp"});
        textures.append(
            QJsonObject{{"name", texture.name},
                        {"bitmap", bitmap},
                        {"variable", texture.ownName == usualName(Role::BaseMap) ? "entSkin1" : bitmap + "_bmap"},
                        {"file", language::commentText(file)}});
    }
    return textures;
}

/// What the engine would put in its variables for the scene, whose Z it mirrors.
UniformValues engineVariables(const ExportJob &job)
{
    const Scene &scene = job.scene;
    const auto mirrored = [](const glm::dvec3 &v, double w) { return numbersOf(glm::dvec4(v.x, v.y, -v.z, w)); };
    const bool hasFog = scene.fog.mode != FogMode::Off;
    UniformValues values{
        {"vecViewPos", mirrored(scene.camera.position, 1)},
        {"vecSunDir", {0, -1, 0, 0}},
        {"vecSunColor", {0, 0, 0, 0}},
        {"vecFog", {scene.fog.start, scene.fog.end, hasFog ? 1 / (scene.fog.end - scene.fog.start) : 0, 0}},
        {"vecFogColor", numbersOf(glm::dvec4(glm::dvec3(scene.fog.color), hasFog ? 1 : 0))},
        {"vecTime", {0, 0, 0, 0}}};
    for (const PlacedLight &placed : job.lights) {
        const Light &light = placed.light;
        const language::Numbers color = numbersOf(light.color * light.intensity);
        if (isSun(light)) {
            values["vecSunDir"] = mirrored(placed.direction, 0);
            values["vecSunColor"] = color;
        }
        const double range = isSun(light) ? 2 * sunRange : std::max(light.radius, 1e-4);
        values["vecLightPos"].append(mirrored(placed.position, range).data(), 4);
        values["vecLightColor"].append(color.data(), 4);
    }
    for (const char *array : {"vecLightPos", "vecLightColor"})
        values[array].resize(qsizetype(4) * lightSlots, 0);
    return values;
}

class GamestudioTarget : public Target
{
public:
    Choice choice() const override { return {"gamestudio", "Gamestudio"}; }

    Mark mark() const override { return {".fx", "// For Gamestudio"}; }

    Capabilities capabilities() const override { return fxCapabilities(); }

    QStringList reduceScene(Scene &scene) const override
    {
        QStringList notes = useColorSpace(scene, ColorSpace::Gamma, "Gamestudio");
        notes += reduceLights(scene);
        notes += reduceFog(scene.fog);
        notes += spreadFog(scene, "Gamestudio");
        if (std::exchange(scene.sky.enabled, false))
            notes.append("Gamestudio has an ambient colour, but no light from the sky");
        return notes + dropDisplay(scene, "Gamestudio") + dropShadows(scene);
    }

    void write(const ExportJob &job, Bundle &bundle) const override
    {
        const Technique technique = gamestudioTechnique(job);
        const Pass pass = withAllInputs(technique, job.material.look.effect);
        QJsonObject data = describeFx(job, technique, "exports/gamestudio/pass.fx.in",
                                      {{"pixelSemantic", "COLOR0"}}, {"mirrorZ", "SumLights", "ViewOf"});
        describeGamestudioValues(job, pass, data);
        data["stem"] = language::commentText(job.stem);
        data["vertexProfile"] = "vs_3_0";
        data["pixelProfile"] = "ps_3_0";
        data["moreStates"] = QJsonArray{"AlphaTestEnable = false", "FogEnable = false"};
        const qsizetype first = bundle.files().size();
        data["textures"] = describeTextures(job, pass, bundle);
        bundle.addText(job.stem + ".fx", fillTemplate("exports/gamestudio/effect.fx.in", data));
        bundle.bringForward(job.stem + ".fx", first);
    }

    QList<Trial> trials(const ExportJob &job, const ExportedFiles &files) const override
    {
        const ExportedText fx(files, job.stem + ".fx");
        Trial trial = fxTrial(fx, ShaderLanguage::Hlsl9, {},
                              {{"POSITION", "float4(mesh.position * float3(1.0, 1.0, -1.0), 1.0)"},
                               {"NORMAL", "mesh.normal * float3(1.0, 1.0, -1.0)"},
                               {"TEXCOORD0", "float2(mesh.uv.x, 1.0 - mesh.uv.y)"},
                               {"TEXCOORD1", "float2(mesh.uv2.x, 1.0 - mesh.uv2.y)"},
                               {"TEXCOORD2", "mesh.tangent * float4(1.0, 1.0, -1.0, 1.0)"},
                               {"COLOR0", "mesh.color"}});
        for (const auto &[name, sampler] : samplersOf(fx).asKeyValueRange()) {
            const QString &texture = sampler.texture;
            const QString file =
                fx.find("^texture " + texture + "; // (.*)", "the file of " + texture).captured(1);
            trial.textures.insert(name,
                                  {.image = files.image(file), .startsAtTop = true, .sampler = sampler.sampler});
        }

        UniformValues variables = engineVariables(job);
        for (const double part :
             numbersIn(fx.find("^//.* ambient_red = .*", "the material's ambient colour").captured()))
            variables["vecAmbient"].append(part / 255);
        variables["vecAmbient"].append(1);
        trial.uniforms = [variables, view = job.scene.camera.viewFromWorld(),
                          clipFromWorld = job.clipFromWorld](const Placing &placing) {
            const glm::dmat4 mirror = glm::scale(glm::dmat4(1), {1, 1, -1});
            const glm::dmat4 placed = placing.worldFromPart * mirror;
            UniformValues values = variables;
            values["matWorld"] = vectorFirst(mirror * placed);
            values["matWorldInv"] = vectorFirst(glm::inverse(mirror * placed));
            values["matWorldView"] = vectorFirst(mirror * view * placed);
            values["matWorldViewProj"] = vectorFirst(clipFromWorld * placed);
            values["standInDeviceFromClip"] = numbersOf(placing.deviceFromClip);
            return values;
        };
        trial.unchecked = {"the limits of shader model 3", "the lite-C in the opening comment"};
        return {trial};
    }
};

} // namespace

const Target &gamestudioTarget()
{
    static const GamestudioTarget target;
    return target;
}

} // namespace glint
