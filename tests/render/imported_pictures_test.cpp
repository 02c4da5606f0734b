#include "core/documents/documents.h"
#include "core/glb/glb.h"
#include "tests/render/support/gpu_test_case.h"
#include "tests/render/support/pictures.h"

using namespace glint;

/// What people bring draws as it did where it was made, and as it does here when it goes back out.
class ImportedPicturesTest : public test::GpuTestCase
{
    Q_OBJECT

    static constexpr QSize size{48, 48};

    /// The mesh from the front, under a sun that has no strength unless `values` give it some.
    Scene sceneOf(const QString &mesh, const QString &values, const QByteArray &material = "{}")
    {
        studio().folder().write(
            "square.obj",
            "v -1 -1 0 0.5 0.5 0.5\nv 1 -1 0 0.5 0.5 0.5\nv 1 1 0 0.5 0.5 0.5\nv -1 1 0 0.5 0.5 0.5\n"
            "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
        studio().folder().write("imported.glint", R"({"glint": 2, "ambient": [0, 0, 0], "background": [0, 0, 1],
            "camera": {"position": [0, 0, 28.64], "target": [0, 0, 0], "fov": 4}, "materials": {"M": )"
                                                      + material + R"(},
            "nodes": [{"name": "Thing", "mesh": )" + ('"' + mesh.toUtf8() + '"')
                                                      + (mesh.endsWith(".glb") ? "" : R"(, "material": "M")")
                                                      + R"(},
                      {"name": "Sun", "light": {"type": "directional", "intensity": 0, "direction": [0, 0, -1]}}]})");
        return studio().open(("imported " + values).trimmed());
    }

    QColor middleOf(const Scene &scene) { return draw(scene, size).pixelColor(24, 24); }

    QString fileOf(const QString &name, const std::function<QColor(int x, int y)> &colorAt,
                   QImage::Format format = QImage::Format_RGBA8888)
    {
        QImage image(8, 8, format);
        for (int i = 0; i < 64; ++i)
            image.setPixelColor(i % 8, i / 8, colorAt(i % 8, i / 8));
        return image.save(studio().folder().path(name)) ? studio().folder().path(name) : QString();
    }

private slots:
    void aBakedNormalMapMakesASmoothCubeFlat()
    {
        const QImage picture =
            draw(sceneOf(test::sourcePath("tests/models/baked-cube.glb"),
                         "Thing.scale=2,2,2 effect=lambert Sun.intensity=1 Sun.direction=-0.5,-0.5,-0.7071"),
                 size);
        for (int y = 3; y < 45; y += 3) {
            for (int x = 3; x < 45; x += 3)
                QCOMPARE_LE(std::abs(picture.pixelColor(x, y).red() - 219), 3); // N.L is 0.707
        }
    }

    void srgbVertexColoursShowAsTheyWerePainted()
    {
        for (const char *space : {"linear", "gamma"})
            QCOMPARE_LE(std::abs(middleOf(sceneOf("square.obj",
                                                  QString("effect=unlit _UseVertexColor=1 colorSpace=") + space))
                                     .red()
                                 - 128),
                        1);
    }

    void aSixteenBitNormalMapKeepsASlopeThatEightWouldLose()
    {
        const auto shadeAt = [&](quint16 red) {
            const QString map = fileOf(
                QString("slope%1.png").arg(red), [&](int, int) { return QColor::fromRgba64(red, 32768, 65535); },
                QImage::Format_RGBA64);
            return middleOf(sceneOf("square.obj",
                                    "effect=lambert Sun.intensity=1 Sun.direction=-1,0,0 _BumpScale=100 _BumpMap="
                                        + map))
                .red();
        };
        QCOMPARE_GT(shadeAt(32990), shadeAt(32800) + 50); // both are 128 of 255
    }

    void anEmissionMapThatCannotBeReadGivesNoLight()
    {
        QCOMPARE(middleOf(sceneOf("square.obj", "_EmissionColor=1,1,1")), QColor(Qt::white));
        QCOMPARE(middleOf(sceneOf("square.obj", "_EmissionColor=1,1,1 _EmissionMap=lost.png")), QColor(Qt::black));
    }

    void unitysSwitchesDrawAsInUnity()
    {
        const QString lit = "effect=ggx _Color=0,0,0,0 _Smoothness=0.7 Sun.intensity=1 background=0,0,0 ";
        const int opaque = middleOf(sceneOf("square.obj", lit)).red();
        QCOMPARE_GT(opaque, 200);
        QCOMPARE(middleOf(sceneOf("square.obj", lit + "alphaMode=blend")).red(), 0);
        QCOMPARE(middleOf(sceneOf("square.obj", lit + "alphaMode=blend _KeepsReflections=1")).red(), opaque);
        QCOMPARE(middleOf(sceneOf("square.obj", lit + "_NoHighlights=1")).red(), 0);
        const QString dark = fileOf("dark.png", [](int, int) { return QColor(64, 128, 128); });
        const QColor detailed = middleOf(
            sceneOf("square.obj",
                    "effect=ggx colorSpace=gamma ambient=1,1,1 _Color=0.6,0.6,0.6 _DetailAlbedoMap=" + dark));
        QCOMPARE_LE(std::abs(detailed.red() - 77) + std::abs(detailed.green() - 153), 2);
    }

    void aGlbDrawsTheSameWhenReopened_data()
    {
        QTest::addColumn<QString>("values");
        QTest::newRow("maps")
            << "_Color=0.9,0.8,0.7 _MainTex=@a _MainTex.rotation=30 _MainTex.scale=2,3,0,0 _MainTex.offset=0.1,0.2,0,0 _MainTex.wrap=mirror,clamp "
               "_BumpMap=@n _BumpMap.flipGreen=true _BumpScale=0.7 _EmissionColor=2,0.5,0 _EmissionMap=@b _OcclusionMap=@b _OcclusionStrength=0.8 "
               "_SmoothnessMap=@a _SmoothnessChannel=Blue _Smoothness=0.7 _SmoothnessShift=-0.2 _MetallicMap=@b _Metallic=0.6 _MetallicLow=0.3 "
               "_MainTex.opacity=@b alphaMode=blend Thing.rotation=10,20,30 Thing.scale=1,-0.8,1";
        QTest::newRow("lobes")
            << "_Ior=1.8 _SpecularWeightMap=@a _SpecularTint=1,0.5,0.2 _Clearcoat=0.7 _ClearcoatRoughness=0.4 _ClearcoatRoughnessMap=@b "
               "_SheenColor=0.2,0.5,0.9 _Anisotropy=0.5 _AnisotropyRotation=40 _Iridescence=0.5 _FilmThickness=300 _Translucency=0.3";
    }

    void aGlbDrawsTheSameWhenReopened()
    {
        QFETCH(QString, values);
        values.replace("@a", fileOf("a.png", [](int x, int y) { return QColor(30 * x, 30 * y, 200 - 10 * x); }))
            .replace("@b", fileOf("b.png", [](int x, int y) { return QColor(250 - 20 * y, 100 + 20 * x, 90); }))
            .replace("@n", fileOf("n.png", [](int x, int y) { return QColor(100 + 8 * x, 90 + 10 * y, 245); }));
        const QString light = " Sun.intensity=0.7 Sun.direction=-1,-1,-2 sky.enabled=true";
        const Scene tuned = sceneOf("builtin:sphere", "effect=ggx " + values + light);
        Problems notes;
        const QString file =
            studio().folder().write(QTest::currentDataTag() + QString(".glb"),
                                    require(glbFile(tuned, "out.glb", studio().assets(), notes)).bytes);
        QCOMPARE(notes, Problems());
        QVERIFY(test::showsShading(draw(tuned, size)));
        VERIFY_PICTURE(draw(sceneOf(file, light.trimmed()), size), expectationFrom(tuned, size));
    }
};

GLINT_TEST(ImportedPicturesTest)
#include "imported_pictures_test.moc"
