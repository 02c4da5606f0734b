#include "core/export/target.h"
#include "core/glb/glb.h"
#include "render/gpu/baker.h"
#include "render/offscreen.h"
#include "render/scene/programs.h"
#include "render/scene/surfaces.h"
#include "tests/engines/cases/corpus.h"
#include "tests/engines/cases/description.h"

#include <QDir>
#include <QGuiApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QPainter>
#include <QRegularExpression>

#include <numbers>
#include <span>

namespace glint::test {
namespace {

constexpr int pictureSide = 256;

void writeFile(const QString &path, QByteArrayView bytes)
{
    QFile file(path);
    if (!QFileInfo(path).dir().mkpath(".") || !file.open(QIODevice::WriteOnly)
        || file.write(bytes.data(), bytes.size()) != bytes.size())
        reject({path}, file.errorString());
}

/// It repeats without a seam, and no flip leaves it the same.
QImage smoothImage()
{
    constexpr int side = 64;
    QImage image(side, side, QImage::Format_RGBA8888);
    const auto wave = [](int at, double phase) {
        return float(0.6 + 0.3 * std::sin(2 * std::numbers::pi * at / side + phase));
    };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            image.setPixelColor(x, y, QColor::fromRgbF(wave(x, 1), wave(y, 2), wave(x + y, 0), wave(y, 0.3)));
    }
    return image;
}

/// Writes one case's folder.
class CaseWriter
{
public:
    CaseWriter(const EngineCase &engineCase, const QDir &corpus, Assets &assets, Offscreen &offscreen)
        : m_folder(corpus.filePath(engineCase.name)), m_assets(assets), m_offscreen(offscreen),
          m_scene(engineCase.open(m_sources, assets))
    {
    }

    void write(const QJsonObject &targets)
    {
        const std::shared_ptr<const Model> mesh = placeMeshes(m_scene, m_assets.modelSource()).instances[0].model;
        std::vector<Vertex> vertices(mesh->vertices.size());
        for (size_t i = 0; i < vertices.size(); ++i)
            vertices[i] = mesh->vertexIn(m_scene.colorSpace, i);
        writeFile(m_folder.filePath("vertices.bin"), std::as_bytes(std::span(vertices)));
        std::vector<glm::vec2> secondUvs = mesh->secondUvs;
        if (secondUvs.empty())
            std::ranges::transform(mesh->vertices, std::back_inserter(secondUvs), &Vertex::uv);
        writeFile(m_folder.filePath("second_uvs.bin"), std::as_bytes(std::span(secondUvs)));
        writeFile(m_folder.filePath("indices.bin"), std::as_bytes(std::span(mesh->indices)));
        for (const QString &target : targets.keys()) {
            if (target == "viewport")
                writeViewport();
            else if (Problems notes; target == "glb")
                writeFile(m_folder.filePath("glb/M.glb"),
                          require(glbFile(m_scene, "M.glb", m_assets, notes)).bytes);
            else
                writeTarget(target, targets[target].toObject());
        }
    }

private:
    void writeViewport() const
    {
        ProgramKey key = keyFor(m_scene.materials[0].look, m_scene, groupLights(placeLights(m_scene)), m_assets);
        const auto writeTechnique = [&](const QString &name, PassRole role) {
            key.role = role;
            const BakedTechnique baked = bakeTechnique(key, QRhi::D3D11);
            for (qsizetype i = 0; i < baked.shaders.size(); ++i) {
                const QString stem = m_folder.filePath("viewport/" + name + baked.technique.passes[i].name);
                writeFile(stem + ".vs.hlsl", baked.shaders[i].vertex.shader({QShader::HlslShader, 50}).shader());
                writeFile(stem + ".ps.hlsl", baked.shaders[i].pixel.shader({QShader::HlslShader, 50}).shader());
            }
        };
        writeTechnique("plain", PassRole::Color);
        writeTechnique("casting", PassRole::Shadow);
        for (LightGroup &group : key.lights)
            group.casterCount = 1;
        key.inspects = true;
        writeTechnique("shadowed", PassRole::Color);
    }

    void writeTarget(const QString &target, const QJsonObject &wishes)
    {
        const ExportRequest request{target};
        const Scene scene = wishes["without"].toArray().contains("sharpImages") ? withSmoothImages() : m_scene;
        const QList<OutputFile> files = require(makeExport(scene, request, m_assets)).files;
        for (const OutputFile &file : files)
            writeFile(m_folder.filePath(target + '/' + QFileInfo(file.path).fileName()), file.bytes);

        const ExportPlan plan = planExport(scene, request, m_assets);
        const ExportJob &job = plan.jobs[0];
        const Trial trial = plan.target->trials(job, ExportedFiles(files))[0];
        View view{.scene = narrowed(plan.scene, trial, wishes["without"].toArray()),
                  .rect = {0, 0, pictureSide, pictureSide}};
        writeFile(m_folder.filePath(target + ".json"), QJsonDocument(describeScene(view.scene, job)).toJson());
        if (!wishes["picture"].toBool())
            return;
        if (trial.blends() && view.scene.colorSpace == ColorSpace::Linear
            && (trial.writesSrgb || wishes["blendsEncoded"].toBool()))
            view.shadersEncode = true;
        if (!require(m_offscreen.renderOnce(view)).save(m_folder.filePath(target + ".png"))
            || (wishes["roundsVertices"].toBool()
                && !shiftedPictures(view).save(m_folder.filePath(target + ".shifted.png"))))
            reject({m_folder.path()}, "the picture cannot be written");
    }

    /// One below the other, for a rasteriser that rounds vertices to a sixteenth of a pixel.
    QImage shiftedPictures(View view)
    {
        const QList<QPointF> shifts{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
        QImage all(pictureSide, pictureSide * int(shifts.size()), QImage::Format_RGB32);
        QPainter painter(&all);
        for (int i = 0; i < shifts.size(); ++i) {
            view.crop.moveTopLeft(shifts[i] / (16 * pictureSide));
            painter.drawImage(0, i * pictureSide, require(m_offscreen.renderOnce(view)));
        }
        return all;
    }

    /// For an engine that filters colours before it decodes them, which darkens any sharp edge in an image.
    Scene withSmoothImages() const
    {
        Scene scene = m_scene;
        Look &look = scene.materials[0].look;
        smoothImage().save(m_sources.path("smooth.png"));
        for (const Property &property : std::as_const(look.effect.properties)) {
            if (property.type == PropertyType::Texture && property.isSrgb()
                && look.texture(property.name).image.isFile() && property.textureKind == TextureKind::Flat)
                std::get<Texture>(look.values[property.name]).image = {m_sources.path("smooth.png")};
        }
        return scene;
    }

    static Scene narrowed(Scene scene, const Trial &trial, const QJsonArray &without)
    {
        if (trial.narrow)
            trial.narrow(scene);
        scene.sky.enabled = scene.sky.enabled && !without.contains("sky");
        if (without.contains("spots"))
            scene.nodes.removeIf(
                [](const Node &node) { return node.light && node.light->type == LightType::Spot; });
        return scene;
    }

    QDir m_folder;
    Assets &m_assets;
    Offscreen &m_offscreen;
    Folder m_sources;
    Scene m_scene;
};

int writeCorpus(const QDir &corpus, const QJsonObject &request)
{
    Assets assets;
    const std::unique_ptr<Offscreen> offscreen = require(Offscreen::create(assets));
    const QRegularExpression only(request["only"].toString());
    int status = 0;
    for (const EngineCase &engineCase : engineCorpus()) {
        if (!only.match(engineCase.name).hasMatch())
            continue;
        QJsonObject targets = request["targets"].toObject();
        for (const QString &target : engineCase.refusingTargets)
            targets.remove(target);
        const Result<void> written =
            attempt([&] { CaseWriter(engineCase, corpus, assets, *offscreen).write(targets); });
        if (!written) {
            qWarning("%s: %s", qPrintable(engineCase.name), qPrintable(written.error().text()));
            QDir(corpus.filePath(engineCase.name)).removeRecursively();
            status = 1;
        }
    }
    return status;
}

} // namespace
} // namespace glint::test

/// glint_engine_cases FOLDER REQUEST, where the request is JSON: {"only": pattern, "targets": {name: wishes}}.
int main(int argc, char **argv)
{
    glint::prepareGraphics();
    const QGuiApplication application(argc, argv);
    const QStringList words = QGuiApplication::arguments();
    return glint::test::writeCorpus(words.value(1), QJsonDocument::fromJson(words.value(2).toUtf8()).object());
}
