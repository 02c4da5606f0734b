#include "core/base/problem.h"
#include "core/editing/texture_sets.h"
#include "core/images/png.h"
#include "core/shading/effects.h"
#include "tests/benchmarks/benchmarks.h"
#include "tests/benchmarks/command.h"

#include <QElapsedTimer>

#include <array>

namespace glint::benchmark {
namespace {

using Measurement = std::function<double()>;

/// `line` once for each number below `count`, which takes the place of "#".
QString repeated(int count, const QString &line, const QString &between = ",")
{
    QStringList lines;
    for (int i = 0; i < count; ++i)
        lines.append(QString(line).replace('#', QString::number(i)));
    return lines.join(between);
}

QString written(const QDir &folder, const QString &name, const QString &text)
{
    writeFile(folder.filePath(name), text.toUtf8());
    return folder.filePath(name);
}

QString writeMap(const QDir &folder, const QString &name)
{
    QImage image(256, 256, QImage::Format_RGB32);
    image.fill(QRgb(qHash(name, 0)));
    writeFile(folder.filePath(name), pngBytes(image));
    return folder.filePath(name);
}

/// Each part has a coated material of its own.
QString writeParts(const QDir &folder, int parts)
{
    const auto corners = std::to_array<float>({0, 0, 0, 1, 0, 0, 0, 1, 0});
    writeFile(folder.filePath("parts.bin"),
              QByteArrayView(reinterpret_cast<const char *>(corners.data()), sizeof corners).toByteArray());
    return written(
        folder, "parts.gltf",
        QString(R"({"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_clearcoat"],
        "buffers": [{"uri": "parts.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
        "scenes": [{"nodes": [%1]}], "nodes": [%2], "meshes": [%3], "materials": [%4]})")
            .arg(
                repeated(parts, "#"),
                repeated(parts, R"({"name": "Part #", "mesh": #, "translation": [#, 0, 0]})"),
                repeated(parts, R"({"primitives": [{"attributes": {"POSITION": 0}, "material": #}]})"),
                repeated(
                    parts,
                    R"({"name": "Coat #", "extensions": {"KHR_materials_clearcoat": {"clearcoatFactor": 0.#1}}})")));
}

/// Each material has an outline and a map of its own, and each node a comment.
QString writeStylisedScene(const QDir &folder, int materials)
{
    for (int i = 0; i < materials; ++i)
        writeMap(folder, QString("map%1.png").arg(i));
    return written(
        folder, "stylised.glint",
        QString(R"({"glint": 2, "materials": {%1}, "nodes": [%2]})")
            .arg(
                repeated(
                    materials,
                    R"("Look #": {"effect": "stylised", "properties": {"_MainTex": "map#.png", "_OutlineWidth": 0.0#1}})"),
                repeated(materials,
                         R"(/* Ball # */ {"name": "Ball #", "mesh": "builtin:sphere", "material": "Look #"})")));
}

/// Each layer has a property and a function.
QString writeUnityShader(const QDir &folder, int layers)
{
    return written(
        folder, "Layers.shader",
        QString(R"(Shader "Layers" { Properties { %1 } SubShader { CGPROGRAM
        #pragma surface surf Lambert
        struct Input { float3 worldPos; };
        %2
        void surf(Input IN, inout SurfaceOutput o) { %3 }
        ENDCG } })")
            .arg(repeated(layers, R"(_Weight# ("Weight #", Range(0, 1)) = 0.01)", "\n"),
                 repeated(layers, "float _Weight#; float3 layer#(float3 p) { return _Weight# * frac(p * #.5); }",
                          "\n"),
                 repeated(layers, "o.Albedo += layer#(IN.worldPos);", "\n")));
}

/// Glint with these words, with cold caches, writing `name` into a folder that is not there.
Command glintWriting(const QDir &folder, const QString &name, const QStringList &words)
{
    return {QStringList{"env", "GLINT_HOME=" + folder.filePath("out/home"), program()} + words
                + QStringList{"-o", folder.filePath("out/" + name)},
            folder.filePath("out")};
}

Measurement sweepingVariants(const QDir &folder, int count)
{
    const QString scene = written(
        folder, "variants.glint",
        QString(
            R"({"glint": 2, "materials": {"M": {}}, "materialVariants": {"M": [{"name": "Now", "current": true}, %1]},
            "nodes": [{"mesh": "builtin:sphere", "material": "M"}, {"position": [2, 2, 3], "light": {}}]})")
            .arg(repeated(count, R"({"name": "V#", "effect": "ggx", "properties": {"_Smoothness": 0.#1}})")));
    return glintWriting(folder, "sheet.png",
                        {"compare", scene, "--sweep", "M.variant=" + repeated(count, "V#"), "--size", "240x240",
                         "--columns", "9"});
}

Measurement wiringSets(const QDir &folder, int count)
{
    Scene scene;
    QStringList files;
    for (int i = 0; i < count; ++i) {
        scene.addMaterial({.name = QString("Part%1").arg(i), .look = defaultLook()});
        for (const char *purpose : {"BaseColor", "Normal", "Roughness", "Metallic", "AO"})
            files.append(writeMap(folder, QString("Prop_Part%1_%2.png").arg(i).arg(purpose)));
    }
    return [=] {
        Scene edited = scene;
        Assets assets;
        QElapsedTimer timer;
        timer.start();
        const Id target = scene.materials.first().id;
        const TextureSet set = sortTextureSet(files, scene, target, assets);
        require(applyTextureSet(edited, target, set, assets));
        return double(timer.nsecsElapsed()) / 1e9;
    };
}

struct Work
{
    const char *name;
    int usualSize;
    Measurement (*prepare)(const QDir &folder, int size);
};

constexpr auto works = std::to_array<Work>({
    {"parts of a glTF, drawn", 200,
     [](const QDir &folder, int size) -> Measurement {
         return glintWriting(folder, "parts.png", {"render", writeParts(folder, size)});
     }},
    {"parts, edited and saved as a GLB", 200,
     [](const QDir &folder, int size) -> Measurement {
         return glintWriting(folder, "parts.glb", {"save", writeParts(folder, size), "--set", "_Smoothness=0.3"});
     }},
    {"texture sets, wired up", 10, wiringSets},
    {"variants, side by side", 9, sweepingVariants},
    {"stylised materials, exported to three.js", 20,
     [](const QDir &folder, int size) -> Measurement {
         return glintWriting(folder, "three", {"export", writeStylisedScene(folder, size), "--target", "threejs"});
     }},
    {"stylised materials, exported to URP", 20,
     [](const QDir &folder, int size) -> Measurement {
         return glintWriting(folder, "urp", {"export", writeStylisedScene(folder, size), "--target", "unity-urp"});
     }},
    {"commented materials and maps, collected", 100,
     [](const QDir &folder, int size) -> Measurement {
         return glintWriting(folder, "copy", {"collect", writeStylisedScene(folder, size)});
     }},
    {"functions of a Unity shader, drawn", 30,
     [](const QDir &folder, int size) -> Measurement {
         return glintWriting(folder, "layers.png", {"render", writeUnityShader(folder, size)});
     }},
    {"functions of a Unity shader, converted", 30,
     [](const QDir &folder, int size) -> Measurement {
         return glintWriting(folder, "layers.geffect", {"save", writeUnityShader(folder, size)});
     }},
});

} // namespace

void growth(const QDir &folder)
{
    for (const Work &work : works) {
        const auto at = [&](int size) {
            return work.prepare(folder.filePath(QString("growth-%1").arg(size)), size);
        };
        const QList<double> times = medians(3, {at(work.usualSize), at(10 * work.usualSize)});
        report(QString("%1 %2").arg(work.usualSize).arg(work.name),
               QString("%1 s, and %2 s for ten times as many").arg(times[0], 0, 'f', 2).arg(times[1], 0, 'f', 2),
               times[1] / times[0]);
    }
}

} // namespace glint::benchmark
