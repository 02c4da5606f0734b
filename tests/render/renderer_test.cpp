#include "core/shading/effects.h"
#include "render/gpu/baker.h"
#include "render/scene/programs.h"
#include "render/scene/viewport_technique.h"
#include "tests/render/support/gpu_test_case.h"
#include "tests/render/support/pictures.h"

#include <QDirListing>
#include <QScopeGuard>
#include <QStandardPaths>

using namespace glint;

namespace {

constexpr QSize size(96, 80);
constexpr QRect whole({0, 0}, size);

int differing(const QImage &a, const QImage &b, double tolerance = 1.5)
{
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            const glm::dvec3 error =
                255.0 * glm::abs(reference::colorOf(a, {x, y}) - reference::colorOf(b, {x, y}));
            count += int(std::max({error.r, error.g, error.b}) > tolerance);
        }
    }
    return count;
}

Id nodeNamed(const Scene &scene, const QString &name)
{
    return std::ranges::find(scene.nodes, name, &Node::name)->id;
}

QPoint pixelOf(const Scene &scene, const glm::dvec3 &point)
{
    const glm::dvec2 place = *scene.camera.project(point, double(size.width()) / size.height());
    return {int((1 + place.x) / 2 * size.width()), int((1 - place.y) / 2 * size.height())};
}

} // namespace

#define VERIFY_NEAR(actual, expected, tolerance)                                                                  \
    QCOMPARE_LE(glm::distance(glm::dvec3(actual), glm::dvec3(expected)), tolerance)

/// What the renderer does besides the maths: views, shadows, and what it keeps between frames.
class RendererTest : public test::GpuTestCase
{
    Q_OBJECT

private slots:
    void viewsKeepToTheirPlaces()
    {
        const Scene first = studio().open("effects");
        const Scene second = studio().open("wall colorSpace=gamma background=#204060 camera.position=0,0,7");
        const QRect lower = whole.translated(size.width() + 4, size.height());
        const auto sheet = offscreen().render({{first, whole}, {second, lower}},
                                              {2 * size.width() + 4, 2 * size.height()}, {.clear = {1, 0, 0, 1}});
        VERIFY_OK(sheet);
        QCOMPARE(sheet->pixelColor(size.width() + 1, 3), QColor(Qt::red));
        QVERIFY(test::showsShading(sheet->copy(whole)) && test::showsShading(sheet->copy(lower)));
        QCOMPARE(differing(sheet->copy(whole), draw({{first, whole}}, size, 4)), 0);
        QCOMPARE(differing(sheet->copy(lower), draw({{second, whole}}, size, 4)), 0);
    }

    void aLargeImageArrivesWholeAndUpright()
    {
        // Its height is no multiple of the strips that it is sent in, and each row has its own colour.
        const QSize large(1000, 1400);
        const test::Folder folder;
        for (const QImage::Format format : {QImage::Format_RGB32, QImage::Format_RGBX64}) {
            QImage rows(1, large.height(), format);
            for (int y = 0; y < rows.height(); ++y)
                rows.setPixelColor(0, y, QColor(255 * y / rows.height(), 128, 200));
            const auto pictureWith = [&](QSize side) {
                const QString file = folder.path(QString("%1-%2.png").arg(format).arg(side.width()));
                rows.scaled(side).save(file);
                const QString slot = format == QImage::Format_RGB32 ? "_MainTex" : "_BumpMap";
                return draw(studio().open(QString("wall %1=%2").arg(slot, file)), size);
            };
            const QImage picture = pictureWith(large);
            QVERIFY(test::showsShading(picture));
            QCOMPARE(differing(picture, pictureWith({250, 1400})), 0);
        }
    }

    void aClippedViewCoversOnlyItsPart()
    {
        const Scene under = studio().open("wall Wall.position=0,0,1");
        const Scene over = studio().open("effects");
        const QRect right(48, 0, 48, 80);
        const QImage wipe = draw({{under, whole}, {.scene = over, .rect = whole, .clip = right}}, size);
        QVERIFY(test::showsShading(wipe.copy(right)));
        QCOMPARE_NE(wipe.pixelColor(24, 40), QColor(51, 51, 51)); // the wall, not the background
        QCOMPARE_LE(differing(wipe.copy(right), draw(over, size).copy(right)),
                    2); // an edge may round the other way
        QCOMPARE(differing(wipe.copy(0, 0, 48, 80), draw(under, size).copy(0, 0, 48, 80)), 0);
    }

    void aCropMagnifies()
    {
        const Scene scene = studio().open("wall");
        const QImage loupe = draw({{scene, whole, {0.5, 0.25, 0.25, 0.25}}}, size);
        QVERIFY(test::showsShading(loupe));
        QCOMPARE(differing(loupe, draw(scene, size * 4).copy(whole.translated(192, 80))), 0);
    }

    void tilesJoinUnseen()
    {
        const Scene scene = studio().open("wall Wall.scale=400,1,2 Key.position=165,0,2 radius=2");
        const QSize wide(4500, 32);
        const QRect seam(4048, 0, 96, 32);
        const QImage expected = draw({{scene, QRect({-seam.x(), 0}, wide)}}, seam.size());
        QCOMPARE_GT(differing(expected, expected.flipped(Qt::Horizontal)), 100);
        QCOMPARE(differing(draw(scene, wide).copy(seam), expected), 0);
        VERIFY_PROBLEM(offscreen().render(scene, {maxPictureSide + 1, 8}), "16384");
    }

    void antialiasingMixesLight()
    {
        const Scene scene = studio().open("wall background=#000000 _EmissionColor=9,9,9 Wall.rotation=90,0,0 "
                                          "Wall.scale=0.5,1,0.5 camera.position=1,1,4");
        const QImage picture = draw({{scene, whole}}, size, 4);
        QSet<int> greys;
        for (int x = 0; x < size.width(); ++x) {
            for (int y = 0; y < size.height(); ++y)
                greys.insert(picture.pixelColor(x, y).red());
        }
        QCOMPARE(greys, QSet<int>({0, 137, 188, 225, 255})); // quarters of the light, encoded
    }

    void modesShowOneTerm_data()
    {
        QTest::addColumn<int>("mode");
        QTest::addColumn<double>("red");
        // The light is 1 straight above the middle, with radius 1: N.L and N.H are 1, and the falloff 1/4.
        QTest::newRow("diffuse") << int(ViewMode::Diffuse) << 0.8 * 8 / 4;
        QTest::newRow("specular") << int(ViewMode::Specular) << 0.3 * 8 / 4;
        QTest::newRow("normals") << int(ViewMode::Normals) << 0.5;
        QTest::newRow("attenuation") << int(ViewMode::Attenuation) << 0.25;
        QTest::newRow("fog") << int(ViewMode::Fog) << 5.0 / 7;
        QTest::newRow("shaded") << int(ViewMode::Shaded) << std::lerp(0.5, (0.8 * 2.2) + 0.6, 5.0 / 7);
    }

    void modesShowOneTerm()
    {
        QFETCH(int, mode);
        QFETCH(double, red);
        const Scene scene =
            studio().open("wall colorSpace=gamma Key.position=0,0,1 radius=1 intensity=8 fog.mode=linear");
        const auto color = offscreen().sample({.scene = scene, .rect = whole, .mode = ViewMode(mode)}, {0.5, 0.5});
        VERIFY_OK(color);
        QCOMPARE_LE(std::abs(color->r - red), 1e-4);
    }

    void aWireframeAddsOnlyLines()
    {
        const Scene scene = studio().open("wall Wall.segments=2");
        const int changed = differing(draw({{.scene = scene, .rect = whole, .mode = ViewMode::Wireframe}}, size),
                                      draw(scene, size));
        QCOMPARE_GT(changed, 400);
        QCOMPARE_LT(changed, 900);
    }

    void aSoloLightShinesAlone()
    {
        const Scene scene = studio().open("effects sky.enabled=true");
        const QImage solo = draw({{.scene = scene, .rect = whole, .solo = nodeNamed(scene, "Rim")}}, size);
        QVERIFY(test::showsShading(solo));
        QCOMPARE(
            differing(solo,
                      draw(studio().open("effects ambient=#000000 Key.enabled=false Spot.enabled=false"), size)),
            0);
    }

    void shadowsFallWhereTheLightIsHidden_data()
    {
        QTest::addColumn<QString>("values");
        QTest::addColumn<double>("shadowX");
        QTest::newRow("sun") << "Key.type=directional Key.direction=-1,-0.5,-1" << -0.8;
        QTest::newRow("far lamp") << "Key.position=4,2,4 radius=30" << -1.0;
        QTest::newRow("near lamp") << "Key.position=0.8,0.4,1.6" << -0.8;
        QTest::newRow("per vertex") << "Key.position=0.8,0.4,1.6 shading=vertex Wall.segments=32" << -0.8;
    }

    void shadowsFallWhereTheLightIsHidden()
    {
        QFETCH(QString, values);
        QFETCH(double, shadowX);
        Scene scene = studio().open("wall colorSpace=gamma " + values);
        const Id leaf = scene.addMaterial({.name = "Leaf", .look = defaultLook()});
        scene.addNode({.position = {0, 0, 0.8},
                       .scale = glm::dvec3(0.25),
                       .mesh = "builtin:sphere",
                       .segments = 24,
                       .material = leaf});
        const QImage lit = draw(scene, size);
        const QPoint hidden = pixelOf(scene, {shadowX, shadowX / 2, 0});
        const glm::dvec3 ambientOnly(0.8 * 0.2, 0.5 * 0.25, 0.3 * 0.3);
        QCOMPARE_GT(glm::distance(reference::colorOf(lit, hidden), ambientOnly), 0.1);

        scene.shadows.enabled = true;
        const QImage shadowed = draw(scene, size);
        VERIFY_NEAR(reference::colorOf(shadowed, hidden), ambientOnly, 0.01);
        const QRect open(62, 4, 22, 72);
        QCOMPARE(differing(shadowed.copy(open), lit.copy(open)), 0);

        Look &look = scene.editMaterial(leaf)->look;
        look.alphaMode = AlphaMode::Cutout;
        VERIFY_NEAR(reference::colorOf(draw(scene, size), hidden), ambientOnly, 0.01);
        look.values["_Cutoff"] = 2.0;
        VERIFY_NEAR(reference::colorOf(draw(scene, size), hidden), reference::colorOf(lit, hidden), 0.01);
    }

    void aSoloLightCastsOnlyItsOwnShadows()
    {
        const auto solo = [&](const QString &values) {
            const Scene scene = studio().open("shadows " + values);
            return draw({{.scene = scene, .rect = whole, .solo = nodeNamed(scene, "Sun")}}, size);
        };
        QCOMPARE(differing(solo(""), solo("shadows.enabled=false")), 0);
        QCOMPARE_GT(differing(solo("Sun.shadows=true"), solo("shadows.enabled=false")), 100);
    }

    void theGroundLiesUnderTheScene()
    {
        const QString recipe = "wall colorSpace=gamma ambient=#ffffff Key.enabled=false camera.position=0,2,9 ";
        const Scene scene = studio().open(recipe + "ground.enabled=true ground.color=#00ff00");
        const QImage picture = draw(scene, size);
        VERIFY_NEAR(reference::colorOf(picture, pixelOf(scene, {0, -1.4, 0.7})), glm::dvec3(0, 1, 0), 0.02);
        QCOMPARE(differing(picture.copy(0, 0, 96, 20), draw(studio().open(recipe), size)), 0);
        QCOMPARE(offscreen().stats().drawCalls, 1);
    }

    void drawsAreGroupedAndInstanced()
    {
        Scene scene = studio().open("effects");
        scene.nodes.removeIf([](const Node &node) { return !node.light; });
        QList<Id> materials;
        for (int i = 0; i < 12; ++i)
            materials.append(
                scene.addMaterial({.name = "Look", .look = {builtinEffect(builtinEffects()[i % 3].name)}}));
        for (int i = 0; i < 240; ++i)
            scene.addNode(
                {.position = {i, 0, 0}, .mesh = "builtin:cube", .segments = 1, .material = materials[i % 12]});
        draw(scene, size);
        QCOMPARE(offscreen().stats().pipelineSwitches, 3);
        QCOMPARE(offscreen().stats().drawCalls, 12);
        QCOMPARE(offscreen().stats().triangles, 240 * 12);
    }

    void aSliderUploadsOnlyUniforms()
    {
        Scene scene = studio().open("maps");
        const QImage before = draw(scene, size);
        for (Material &material : scene.materials)
            material.look.values["_Color"] = Color(0.2, 0.9, 0.4, 1);
        editEachNode(scene.nodes, [](Node &node) { node.position.x += node.light ? 1 : 0; });
        scene.camera.orbit({5, 5});
        QCOMPARE_GT(differing(draw(scene, size), before), 500);
        QCOMPARE(offscreen().stats().programsBaked, 0);
        QCOMPARE(offscreen().stats().bytesUploaded, 0);

        const QImage unmoved = draw(scene, size);
        editEachNode(scene.nodes, [](Node &node) { node.position.y += node.light ? 0 : 0.2; });
        QCOMPARE_GT(differing(draw(scene, size), unmoved), 500);
    }

    void aFailedFrameSpoilsNoOther()
    {
        Scene scene = studio().open("maps shadows.enabled=true");
        Scene broken = scene;
        broken.materials.last().look.effect.text = "void lighting(";
        broken.shadows.enabled = false;
        QVERIFY(!offscreen().render({{scene, whole}, {broken, whole}}, size).has_value());
        const QImage after = draw(scene, size);
        QVERIFY(test::showsShading(after));
        draw(studio().open("wall"), size);
        QCOMPARE(after, draw(scene, size));
    }

    void everyProgramBakesForEveryBackend()
    {
        if (backend() != nativeBackends().first())
            return;
        QList<ProgramKey> keys;
        for (const char *recipe :
             {"maps", "sides shading=vertex", "falloffs fog.mode=exp", "blending sky.enabled=true"}) {
            const Scene scene = studio().open(recipe);
            keys.append(programKey(scene.materials.first().look, scene, groupLights(placeLights(scene)),
                                   [](const TextureImage &, TextureKind) { return QSize(1, 1); }));
            keys.last().inspects = true;
            keys.last().lights.first().casterCount = 1;
        }
        for (const Choice &effect : builtinEffects()) {
            ProgramKey &key = keys.emplaceBack(keys[keys.size() % 4]);
            key.effectName = effect.name;
            key.effectText = builtinEffect(effect.name).text;
        }
        for (const ProgramKey &key : std::as_const(keys)) {
            VERIFY_OK(attempt([&] {
                for (const Pass &pass : viewportTechnique(key).passes) {
                    for (const QRhi::Implementation other : {QRhi::D3D11, QRhi::Metal}) {
                        bakeShader(pass.code.vertex.toUtf8(), QShader::VertexStage, other, key.effectName);
                        bakeShader(pass.code.pixel.toUtf8(), QShader::FragmentStage, other, key.effectName);
                    }
                }
            }));
        }
    }

    void aDamagedCacheEntryIsBakedAgain()
    {
        // Another name has another cache, which tests that run meanwhile do not write to.
        const auto restoreName = qScopeGuard(
            [name = QCoreApplication::applicationName()] { QCoreApplication::setApplicationName(name); });
        QCoreApplication::setApplicationName("glint_damaged_cache");
        const QByteArray source = "#version 440\nvoid main() { gl_Position = vec4(0.123); }";
        const QString folder = QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/shaders";
        QDir(folder).removeRecursively();
        const QShader baked = bakeShader(source, QShader::VertexStage, QRhi::Vulkan, "test");
        const QFileInfoList entries = QDir(folder).entryInfoList(QDir::Files);
        QCOMPARE(entries.size(), 1);
        QVERIFY(QFile::resize(entries.first().filePath(), entries.first().size() / 2));
        QCOMPARE(bakeShader(source, QShader::VertexStage, QRhi::Vulkan, "test").serialized(), baked.serialized());
    }
};

GLINT_TEST(RendererTest)
#include "renderer_test.moc"
