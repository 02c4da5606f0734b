#include "tests/support/export_cases.h"

#include "core/documents/documents.h"
#include "tests/support/panoramas.h"

#include <numbers>

namespace glint::test {
namespace {

struct Case
{
    QByteArray material;
    QByteArray node = R"("mesh": "builtin:sphere", "segments": 32)";
    QByteArray scene = R"("ambient": [0.2, 0.15, 0.1])";
};

const QMap<QString, Case> &cases()
{
    static const QMap<QString, Case> all{
        {"plain", {R"("properties": {"_Color": [0.8, 0.1, 0.1], "_SpecPower": 100})"}},
        {"maps",
         {R"("effect": "ggx", "properties": {"_EmissionColor": [0.2, 0.1, 0], "_EmissionMap": "ramp.png",
             "_MainTex": {"file": "ramp.png", "scale": [2, 1], "offset": [0.1, 0.3]},
             "_BumpMap": {"file": "preset:textures/stone-normal.jpg", "flipGreen": true}})",
          R"("mesh": "builtin:torus", "segments": 32, "rotation": [50, 20, 0], "scale": [1.2, 0.8, 1])",
          R"("sky": {"enabled": true}, "fog": {"mode": "exp2", "density": 0.15})"}},
        {"per vertex, gamma",
         {R"("effect": "phong", "shading": "vertex", "clampLighting": true, "properties": {"_SpecMap": "ramp.png"})",
          R"("mesh": "builtin:sphere", "segments": 12)",
          R"("colorSpace": "gamma", "background": [0.1, 0.3, 0.5], "fog": {"mode": "linear", "start": 2, "end": 6})"}},
        {"exponential fog",
         {R"("properties": {"_Color": [0.8, 0.1, 0.1]})", R"("mesh": "builtin:sphere")",
          R"("fog": {"mode": "exp", "density": 0.25, "color": [0.2, 0.6, 1]})"}},
        {"mirrored",
         {R"("properties": {"_BumpMap": "preset:textures/stone-normal.jpg"})",
          R"("mesh": "builtin:cube", "rotation": [25, 35, 0], "scale": [-0.7, 0.7, 0.5])"}},
        {"two-sided cut-out",
         // Where the map wrapped at a face's edge, it would leave a line thinner than a pixel.
         {R"("twoSided": true, "alphaMode": "cutout", "properties": {"_Cutoff": 0.6,
             "_MainTex": {"file": "ramp.png", "scale": [0.8, 0.8], "offset": [0.1, 0.1]}})",
          R"("mesh": "builtin:cube", "rotation": [25, 35, 0], "scale": [-0.7, 0.7, 0.7])"}},
        {"blended, gamma",
         {R"("alphaMode": "blend", "properties": {"_MainTex": "ramp.png"})", R"("mesh": "builtin:sphere")",
          R"("colorSpace": "gamma")"}},
        {"vertex colours",
         {R"("effect": "lambert", "properties": {"_UseVertexColor": 1})",
          R"("mesh": "painted.obj", "position": [0.1, 0, 0])"}},
        {"stylised",
         {R"("effect": "stylised", "properties": {"_Color": [0.9, 0.5, 0.3], "_UseRamp": 1, "_OutlineWidth": 0.06,
             "_OutlineColor": [0.3, 0, 0.2], "_WindStrength": 0.4, "_WindRoot": -1, "_WindDirection": 20})",
          R"("mesh": "builtin:torus", "segments": 32, "rotation": [60, 20, 0], "scale": [-1.1, 0.8, 0.9], "position": [0.1, 0, 0])"}},
        {"texture settings",
         {R"("effect": "lambert", "properties": {"_EmissionColor": [0.2, 0.2, 0.2],
             "_MainTex": {"file": "ramp.png", "scale": [1.6, 1.6], "offset": [0.1, -0.7], "rotation": 30, "wrap": "clamp"},
             "_EmissionMap": {"file": "ramp.png", "scale": [0.2, 0.2], "offset": [0.9, 0.4], "wrap": ["mirror", "repeat"],
                              "filter": "nearest", "srgb": false, "uv": 1}})",
          R"("mesh": "two-sets.gltf", "rotation": [15, 25, 0])"}},
        {"sky image",
         {R"("effect": "ggx", "properties": {"_Color": [0.9, 0.7, 0.5], "_Metallic": 0.7, "_Smoothness": 0.8})",
          R"("mesh": "builtin:sphere", "segments": 48)",
          R"("sky": {"enabled": true, "image": "mottled.hdr", "intensity": 0.8, "rotation": 70}, "display": {"exposure": -0.5, "toneMap": "aces"})"}},
        {"tone curve",
         {R"("shading": "vertex", "properties": {"_Color": [0.8, 0.1, 0.1]})",
          R"("mesh": "builtin:sphere", "segments": 32)",
          R"("sky": {"enabled": true, "image": "mottled.hdr"}, "display": {"exposure": 1, "toneMap": "agx"})"}},
        {"surroundings",
         {R"("effect": "surroundings.geffect")", R"("mesh": "builtin:sphere", "segments": 48)",
          R"("sky": {"enabled": true}, "ambient": [0.2, 0.15, 0.1], "display": {"toneMap": "neutral"})"}},
        {"taken names", {R"("effect": "names.geffect", "shading": "vertex")"}},
    };
    return all;
}

constexpr auto lights = R"(
    {"name": "Key", "position": [2, 2, 3], "light": {"intensity": 2}},
    {"name": "Fill", "position": [-3, 0, 2], "light": {"color": [0.3, 0.5, 1], "radius": 3}},
    {"name": "Spot", "position": [0, 0.3, 3], "light": {"type": "spot", "falloff": "directx", "radius": 3,
                                                       "innerAngle": 5, "outerAngle": 12, "intensity": 0.4}},
    {"name": "Sun", "light": {"type": "directional", "direction": [0, 1, -0.4], "color": [0.4, 0.6, 0.3]}})";

/// Its lamps are of a kind that every engine has.
constexpr auto litSphere = R"(
    {"material": "M", "mesh": "builtin:sphere", "segments": 48, "rotation": [20, 30, 0]},
    {"name": "Sun", "light": {"type": "directional", "direction": [-0.5, -0.6, -0.6], "intensity": 0.6}},
    {"name": "Lamp", "position": [-2, 0.5, 2], "light": {"falloff": "urp", "radius": 8, "intensity": 1.5,
                                                        "color": [0.6, 0.8, 1]}})";

/// Each of its own names is one that some template uses too.
constexpr auto namesEffect = R"(Properties {
    normal ("Normal", Float) = 0.5
    handedness ("Handedness", Int) = 2
    vPosition ("Tint", Color) = (1, 0.6, 0.2, 1)
    v ("V", Float) = 1
}
float fromTop(float input) { return input * normal * handedness; }
float3 color(float3 output) { return output * vPosition.rgb * v; }
void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {
    diffuse = color(l.color) * l.attenuation * fromTop(saturate(dot(s.normal, l.direction)));
    specular = 0;
})";

constexpr auto surroundingsEffect = R"(
void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {
    diffuse = 0.3 * l.color * l.attenuation * saturate(dot(s.normal, l.direction));
    specular = 0;
}
[Indirect] void coat(Surface s, inout float3 diffuse, inout float3 specular) {
    diffuse = 0.3 * diffuse + float3(0.5, 0, 0) * irradiance(-s.normal);
    specular += float3(0, 0.6, 0.6) * reflection(2 * s.normal.yxz, 0.6);
})";

/// No two of its sides are alike, so any flip shows.
QImage ramp()
{
    QImage image(32, 32, QImage::Format_RGBA8888);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            image.setPixelColor(x, y, {8 * x, 8 * y, 200 - 3 * (x + y), 255 - 5 * y});
    }
    return image;
}

/// A panorama that is smooth at its seam and at its poles.
QImage surroundings()
{
    QImage image(128, 64, QImage::Format_RGBA8888);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const float around = std::numbers::pi_v<float> * float(x) / 64;
            const float down = std::numbers::pi_v<float> * (float(y) + 0.5F) / 64;
            image.setPixelColor(x, y,
                                QColor::fromRgbF(0.6F + 0.35F * std::sin(down) * std::cos(around),
                                                 0.6F + 0.35F * std::cos(down),
                                                 0.6F + 0.35F * std::sin(down) * std::sin(around)));
        }
    }
    return image;
}

/// Its second UVs are its first, turned by a quarter.
QByteArray squareWithTwoUvSets()
{
    constexpr std::array<float, 28> numbers{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 1,
                                            1,  1,  0, 0, 1,  0, 1,  1, 1, 0, 0, 1, 0, 0};
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
                      {"bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC2"},
                      {"bufferView": 1, "byteOffset": 32, "componentType": 5126, "count": 4, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 64, "byteStride": 8}],
        "buffers": [{"byteLength": 112, "uri": "data:application/octet-stream;base64,)"
           + QByteArrayView(std::as_bytes(std::span(numbers))).toByteArray().toBase64() + "\"}]}";
}

Scene openScene(const QByteArray &settings, const QByteArray &material, const QByteArray &nodes,
                const Folder &folder, Assets &assets, Problems &warnings)
{
    ramp().save(folder.path("ramp.png"));
    const QString file = folder.write("case.glint", R"({"glint": 1, )" + settings + R"(, "materials": {"M": )"
                                                        + material + R"(}, "nodes": [)" + nodes + "]}");
    return require(openFile(file, assets, warnings));
}

} // namespace

QStringList exportCaseNames()
{
    return cases().keys();
}

Scene openExportCase(const QString &name, const Folder &folder, Assets &assets)
{
    folder.write("names.geffect", namesEffect);
    folder.write("surroundings.geffect", surroundingsEffect);
    folder.write("mottled.hdr", radianceFileOf(paintPanorama(64, mottledSky)));
    folder.write("two-sets.gltf", squareWithTwoUvSets());
    folder.write("painted.obj", "v -1 -1 0 1 0 0\nv 1 -0.9 0 0 1 0\nv 0 1.1 0 0 0 1\nf 1 2 3\n");
    const Case chosen = cases()[name];
    Problems warnings;
    Scene scene = openScene(chosen.scene, '{' + chosen.material + '}',
                            R"({"material": "M", )" + chosen.node + "}," + lights, folder, assets, warnings);
    if (!warnings.isEmpty())
        qFatal("%s", qPrintable(warnings.first().text()));
    return scene;
}

Scene openOnSphere(const QByteArray &material, const Folder &folder, Assets &assets)
{
    Problems warnings;
    return openScene(R"("ambient": [0.2, 0.2, 0.25])", material, litSphere, folder, assets, warnings);
}

Scene openEffect(const QString &text, const Folder &folder, Assets &assets)
{
    folder.write("own.geffect", text.toUtf8());
    QByteArray map = text.contains("_Ramp") ? R"(, "properties": {"_Ramp": "ramp.png"})" : "";
    if (text.contains("_Around")) {
        surroundings().save(folder.path("around.png"));
        map = R"(, "properties": {"_Around": "around.png"})";
    }
    return openOnSphere(R"({"effect": "own.geffect")" + map + '}', folder, assets);
}

} // namespace glint::test
