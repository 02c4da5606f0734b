#include "core/assets/assets.h"
#include "core/base/problem.h"
#include "core/images/png.h"
#include "core/shading/effects.h"
#include "tests/benchmarks/benchmarks.h"

#include <QRandomGenerator>

#include <fstream>
#include <numbers>
#include <print>

namespace glint::benchmark {

void writeFile(const QString &path, const QByteArray &bytes)
{
    QFileInfo(path).dir().mkpath(".");
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        reject({.file = path}, "cannot be written");
}

QString writeTorus(const QDir &folder, int triangles)
{
    const QFileInfo file(folder, QString("torus-%1.obj").arg(triangles));
    if (file.exists())
        return file.filePath();
    std::ofstream out(file.filesystemFilePath());
    const int side = int(std::round(std::sqrt(triangles / 2.0)));
    for (int i = 0; i <= side; ++i) {
        for (int j = 0; j <= side; ++j) {
            const glm::dvec2 uv = glm::dvec2(i, j) / double(side);
            const glm::dvec2 angle = 2 * std::numbers::pi * uv;
            const glm::dvec3 outward(std::cos(angle.x), std::sin(angle.x), 0);
            const glm::dvec3 n = outward * std::cos(angle.y) + glm::dvec3(0, 0, std::sin(angle.y));
            const glm::dvec3 p = outward + n * (0.4 + (0.01 * std::sin(20 * angle.x)));
            std::print(out, "v {:.6f} {:.6f} {:.6f}\nvt {:.6f} {:.6f}\nvn {:.6f} {:.6f} {:.6f}\n", p.x, p.y, p.z,
                       uv.x, uv.y, n.x, n.y, n.z);
        }
    }
    for (int i = 0; i < side; ++i) {
        for (int j = 0; j < side; ++j) {
            const int a = (i * (side + 1)) + j + 1;
            const int b = a + side + 1;
            std::print(out, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\nf {0}/{0}/{0} {2}/{2}/{2} {3}/{3}/{3}\n", a, b,
                       b + 1, a + 1);
        }
    }
    if (!out.flush())
        reject({.file = file.filePath()}, "cannot be written");
    return file.filePath();
}

QString writeTexturedModel(const QDir &folder, int side, int maps)
{
    const QDir own(folder.filePath(QString("textured-%1-%2").arg(side).arg(maps)));
    own.mkpath(".");
    Assets assets;
    constexpr int normalMap = 1;
    for (int i = 0; i < maps; ++i) {
        // Waves under a grain, which compress about as a photographed surface does.
        QImage image(side, side, QImage::Format_RGB32);
        QRandomGenerator random(i);
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const auto wave = [&](double along) {
                    return int(128 + (40 * std::sin(along / 37)) + random.bounded(8));
                };
                reinterpret_cast<QRgb *>(image.scanLine(y))[x] =
                    qRgb(wave(x), wave(y), i == normalMap ? 245 : wave(x + y));
            }
        }
        const QString file = own.filePath(QString("map-%1.png").arg(i));
        if (!image.save(file, nullptr, 80))
            reject({.file = file}, "cannot be written");
    }
    const QString model = own.filePath("model.gltf");
    const std::shared_ptr<const Model> shape = require(assets.model("builtin:torus"));
    const qint64 vertexBytes = qint64(shape->vertices.size()) * qint64(sizeof(Vertex));
    const qint64 indexBytes = qint64(shape->indices.size()) * 4;
    const Box &box = shape->parts[0].bounds;
    const QStringList slotTexts{R"("baseColorTexture": {"index": 0})", R"("normalTexture": {"index": 1})",
                                R"("metallicRoughnessTexture": {"index": 2})",
                                R"("occlusionTexture": {"index": 3})",
                                R"("emissiveTexture": {"index": 4}, "emissiveFactor": [0.1, 0.1, 0.1])"};
    QStringList inner;
    QStringList outer;
    QStringList textures;
    QStringList images;
    for (int i = 0; i < maps; ++i) {
        (i == 0 || i == 2 ? inner : outer).append(slotTexts[i]);
        textures.append(QString(R"({"source": %1})").arg(i));
        images.append(QString(R"({"uri": "map-%1.png"})").arg(i));
    }
    outer.append(R"("pbrMetallicRoughness": {)" + inner.join(',') + '}');
    const auto accessor = [&](size_t offset, const char *type) {
        return QString(R"({"bufferView": 0, "byteOffset": %1, "componentType": 5126, "count": %2, "type": "%3")")
            .arg(offset)
            .arg(shape->vertices.size())
            .arg(type);
    };
    const auto triple = [](const glm::dvec3 &v) { return QString("[%1, %2, %3]").arg(v.x).arg(v.y).arg(v.z); };
    const QString text =
        QString(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "rotation": [0.7071, 0, 0, 0.7071]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3, "material": 0}]}],
        "accessors": [%1, "min": %2, "max": %3}, %4}, %5}, {"bufferView": 1, "componentType": 5125, "count": %6, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": %7, "byteStride": %8}, {"buffer": 0, "byteOffset": %7, "byteLength": %9}],
        "buffers": [{"uri": "model.bin", "byteLength": %10}],
        "materials": [{%11}], "textures": [%12], "images": [%13]})")
            .arg(accessor(offsetof(Vertex, position), "VEC3"), triple(box.min), triple(box.max),
                 accessor(offsetof(Vertex, normal), "VEC3"), accessor(offsetof(Vertex, uv), "VEC2"),
                 QString::number(shape->indices.size()), QString::number(vertexBytes),
                 QString::number(sizeof(Vertex)), QString::number(indexBytes),
                 QString::number(vertexBytes + indexBytes), outer.join(','), textures.join(','), images.join(','));
    writeFile(model, text.toUtf8());
    writeFile(own.filePath("model.bin"),
              QByteArray(reinterpret_cast<const char *>(shape->vertices.data()), vertexBytes)
                  + QByteArray(reinterpret_cast<const char *>(shape->indices.data()), indexBytes));
    return model;
}

QString writeUnityProject(const QDir &folder, int assets, int materials)
{
    const QDir root(folder.filePath(QString("project-%1-%2").arg(assets).arg(materials)));
    const auto guidOf = [](int number) { return QByteArray::number(number + 1, 16).rightJustified(32, 'a'); };
    QImage white(4, 4, QImage::Format_RGB32);
    white.fill(Qt::white);
    root.mkpath("ProjectSettings");
    for (int i = 0; i < assets; ++i) {
        const QString image = root.filePath(QString("Assets/Art/%1/%2/map%3.png").arg(i / 400).arg(i / 20).arg(i));
        writeFile(image + ".meta", "fileFormatVersion: 2\nguid: " + guidOf(i) + '\n');
        writeFile(image, pngBytes(white));
    }
    QStringList listed;
    for (int i = 0; i < materials; ++i) {
        const QString file = QString("Assets/Materials/Look%1.mat").arg(i);
        writeFile(
            root.filePath(file),
            "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n  m_Name: Look\n"
            "  m_Shader: {fileID: 46, guid: 0000000000000000f000000000000000, type: 0}\n"
            "  m_SavedProperties:\n    m_TexEnvs:\n    - _MainTex:\n        m_Texture: {fileID: 2800000, guid: "
                + guidOf(assets - 1 - (i * (assets / materials))) + ", type: 3}\n");
        listed.append(QString(R"("Look %1": "%2")").arg(i).arg(file));
    }
    writeFile(root.filePath("scene.glint"), (R"({"glint": 1, "materials": {)" + listed.join(',') + "}}").toUtf8());
    return root.filePath("scene.glint");
}

Scene crowd(int entities)
{
    const QStringList effects{"blinn-phong", "phong", "lambert", "ggx"};
    const int columns = int(std::sqrt(entities));
    Scene scene{.camera = {.position = {0, 0, 1.6 * columns}}};
    for (int i = 0; i < 100; ++i)
        scene.addMaterial({.name = QString("Look %1").arg(i), .look = {builtinEffect(effects[i % 4])}});
    scene.addNode({.name = "Key", .position = {0, 0, columns}, .light = Light{.radius = 4.0 * columns}});
    for (int i = 0; i < entities; ++i) {
        const glm::ivec2 cell(i % columns, i / columns);
        scene.nodes.append({.id = scene.newId(),
                            .name = QString("Cube %1").arg(i),
                            .position = {glm::dvec2(cell) - columns / 2.0, 0},
                            .scale = glm::dvec3(0.3),
                            .mesh = "builtin:cube",
                            .segments = 1,
                            .material = scene.materials[i % 100].id});
    }
    return scene;
}

} // namespace glint::benchmark
