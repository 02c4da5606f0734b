#include "core/export/target.h"
#include "core/images/radiance.h"
#include "core/scene/color.h"
#include "tests/render/support/gpu_test_case.h"
#include "tests/render/support/pictures.h"

using namespace glint;

namespace {

constexpr QSize lobePictureSize(64, 64);
constexpr double unitsAcross = 2; // of the picture, at the origin

glm::dvec3 lightAt(const QImage &picture, int x = 32, int y = 32)
{
    const QColor color = picture.pixelColor(x, y);
    return decodeSrgb({color.redF(), color.greenF(), color.blueF(), 1});
}

/// The least and the most light in any channel of any pixel.
Interval rangeOfLight(const QImage &picture)
{
    Interval range{1, 0};
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const glm::dvec3 light = lightAt(picture, x, y);
            range = {std::min({range.min, light.r, light.g, light.b}),
                     std::max({range.max, light.r, light.g, light.b})};
        }
    }
    return range;
}

/// Where the middle row turns from black to white, in the world's units, and how many pixels that takes.
std::pair<double, int> edgeIn(const QImage &picture)
{
    constexpr int reach = 20;
    const double white = lightAt(picture, 32 + reach).g;
    double dark = 0;
    int between = 0;
    for (int x = 32 - reach; x < 32 + reach; ++x) {
        const double share = lightAt(picture, x).g / white;
        dark += 1 - share;
        between += share > 0.05 && share < 0.95 ? 1 : 0;
    }
    return {(dark - reach) * unitsAcross / picture.width(), between};
}

} // namespace

/// What the lobes of `ggx` do with the sky, with what lies behind them and with their maps.
class LobePicturesTest : public test::GpuTestCase
{
    Q_OBJECT

    /// The node `Thing` has the material M. The camera is so far away that its rays are all but parallel.
    QImage drawn(const QByteArray &mesh, const QString &values, const QByteArray &moreNodes = {})
    {
        const test::Folder &folder = studio().folder();
        folder.write("sheet.obj", "v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                                  "f 1/1 2/2 3/3 4/4\n");
        folder.write("lobes.glint", R"({"glint": 2, "ambient": [0, 0, 0], "background": [0, 0, 0],
            "sky": {"zenith": [1, 1, 1], "horizon": [1, 1, 1], "ground": [1, 1, 1], "intensity": 0.5},
            "camera": {"position": [0, 0, 57.29], "target": [0, 0, 0], "fov": 2},
            "materials": {"M": {"effect": "ggx"}, "White": {"effect": "unlit"}},
            "nodes": [{"name": "Thing", "material": "M", "mesh": )"
                                        + ('"' + mesh + "\"}") + moreNodes + "]}");
        return draw(studio().open("lobes " + values), lobePictureSize);
    }

    Interval inFurnace(const QString &values)
    {
        return rangeOfLight(drawn("builtin:sphere", "sky.enabled=true sky.visible=true " + values));
    }

    /// An image of one colour, or with another on its right half.
    QString imageOf(const QColor &left, const QColor &right = {})
    {
        QImage image(256, 1, QImage::Format_RGB32);
        for (int x = 0; x < image.width(); ++x)
            image.setPixelColor(x, 0, x >= 128 && right.isValid() ? right : left);
        const QString file = studio().folder().path(left.name().sliced(1) + right.name().sliced(1) + ".png");
        return image.save(file) ? file : QString();
    }

private slots:
    void whiteVanishesInAFurnace_data()
    {
        QTest::addColumn<QString>("values");
        for (const char *values :
             {"", "_Ior=2.4 _SpecularWeight=0.7", "_Clearcoat=1 _ClearcoatRoughness=0.4", "_SheenRoughness=0.3",
              "_Anisotropy=0.9", "_Transmission=0.8 _Thickness=0.3", "_Transmission=0.8 _ThinGlass=1",
              "_Translucency=0.6 _TranslucencyWrap=0.5",
              "_Ior=1.2 _Clearcoat=1 _UseSheen=1 _Anisotropy=0.5 _Transmission=0.5 _Translucency=0.5"})
            QTest::addRow("ggx %s", values) << values;
    }

    void whiteVanishesInAFurnace()
    {
        QFETCH(const QString, values);
        for (const double metallic : {0.0, 0.5, 1.0}) {
            for (const double smoothness : {0.0, 0.4, 0.8, 1.0}) {
                const QString all = values + QString(" _Metallic=%1 _Smoothness=%2").arg(metallic).arg(smoothness);
                const Interval range = inFurnace(all);
                QVERIFY2(range.min > 0.49 && range.max < 0.51,
                         qPrintable(QString("%1: %2 to %3").arg(all).arg(range.min).arg(range.max)));
            }
        }
        QCOMPARE_LT(inFurnace(values + " M._Color=0.96,0.96,0.96").min, 0.49);
    }

    void whiteVanishesUnderAUniformImageToo()
    {
        QImage sky(16, 8, QImage::Format_RGBX32FPx4);
        sky.fill(Qt::white);
        const QString file = studio().folder().write("uniform.hdr", radianceBytes(sky));
        const Interval range = inFurnace("_Metallic=1 _Smoothness=0.1 _Clearcoat=1 sky.image=" + file);
        QVERIFY(range.min > 0.49 && range.max < 0.51);
    }

    /// glTF takes a film's strongest colour from all that lies under it, so only a mirror stays white.
    void aFilmAddsNoLightInAFurnace()
    {
        for (const QString smoothness : {"0", "0.6", "1"}) {
            const QString film = "_FilmIor=2 _Smoothness=" + smoothness;
            const Interval plain = inFurnace(film);
            QVERIFY(plain.max < 0.51 && plain.min < 0.48);
            const Interval metal = inFurnace(film + " _Metallic=1");
            QVERIFY(metal.max < 0.51 && metal.min > 0.49);
        }
    }

    void blackReflectsWhatItsLobesDo()
    {
        const auto seen = [&](const QString &values) {
            return lightAt(drawn("sheet.obj",
                                 "sky.enabled=true sky.intensity=1 M._Color=0,0,0 _Smoothness=1 " + values))
                .r;
        };
        QCOMPARE_LT(std::abs(seen("") - 0.04), 0.002);
        QCOMPARE_LT(std::abs(seen("Thing.rotation=0,70,0") - (0.04 + 0.96 * std::pow(1 - 0.342, 5))), 0.004);
        QCOMPARE_LT(std::abs(seen("_Ior=2") - 1.0 / 9), 0.002);
        QCOMPARE_LT(std::abs(seen("_Clearcoat=1") - (0.04 + 0.96 * 0.04)), 0.002);
        QCOMPARE_LT(std::abs(seen("_SpecularWeight=0 _SheenRoughness=1") - 0.15), 0.015);
    }

    void glassTintsWhatLiesBehindByItsThicknessInTheWorld()
    {
        const QString glass =
            "background=1,1,1 _Smoothness=1 _Transmission=1 M._Color=1,0.735357,1 _Thickness=0.25 "
            "_AttenuationDistance=0.25 _AttenuationColor=1,1,0.735357 "; // 0.5 in linear light
        for (const QString kind : {"_ThinGlass=0", "_ThinGlass=1"}) {
            const auto seen = [&](const char *scale) { return lightAt(drawn("sheet.obj", glass + kind + scale)); };
            QCOMPARE_LT(glm::distance(seen(""), 0.96 * glm::dvec3(1, 0.5, 0.5)), 0.01);
            QCOMPARE_LT(glm::distance(seen(" Thing.scale=3,3,3"), 0.96 * glm::dvec3(1, 0.5, 0.125)), 0.01);
        }
    }

    void glassBendsAndBlursWhatLiesBehind()
    {
        const auto edge = [&](const QString &values) {
            return edgeIn(drawn("sheet.obj", "_Smoothness=1 _Transmission=1 Thing.rotation=0,45,0 " + values,
                                R"(, {"mesh": "sheet.obj", "material": "White", "position": [2, 0, -3]})"));
        };
        QCOMPARE_LT(std::abs(edge("").first), 0.02);
        QCOMPARE_LE(edge("").second, 1);
        const double bend = glm::radians(45.0) - std::asin(std::sqrt(0.5) / 1.5);
        QCOMPARE_LT(std::abs(edge("_Thickness=1").first - std::sin(bend)), 0.02);
        QCOMPARE_GT(edge("_Smoothness=0.3").second, 6);
        QCOMPARE_LE(edge("_Smoothness=0.3 _Ior=1").second, 1);
    }

    void heightShiftsTheMaps()
    {
        const QString glowing = "M._Color=0,0,0 M._EmissionColor=1,1,1 Thing.rotation=0,45,0 _HeightDepth=0.1 "
                                "M._EmissionMap="
                                + imageOf(Qt::black, Qt::white) + " _HeightMap=";
        QCOMPARE_LT(std::abs(edgeIn(drawn("sheet.obj", glowing + imageOf(Qt::white))).first), 0.02);
        // The sheet is 4 units wide, so its floor lies 0.4 below it, along the turned normal.
        QCOMPARE_LT(
            std::abs(edgeIn(drawn("sheet.obj", glowing + imageOf(Qt::black))).first + 0.4 * std::sqrt(0.5)), 0.02);
    }

    void theCoatHasItsOwnNormal()
    {
        const QString tilted = imageOf(QColor(218, 128, 218));
        const auto seen = [&](const QString &values) {
            return lightAt(drawn("sheet.obj", "M._Color=0,0,0 _SpecularWeight=0 _ClearcoatRoughness=0.5 " + values,
                                 R"(, {"light": {"type": "directional", "intensity": 1, "color": [1, 1, 1]}})"))
                .r;
        };
        const double headOn = 0.04 / (4 * 0.25 * 0.25);
        QCOMPARE_LT(std::abs(seen("") - headOn), 0.003);
        QCOMPARE_LT(std::abs(seen("M._BumpMap=" + tilted) - headOn), 0.003);
        QCOMPARE_LT(seen("_ClearcoatNormalMap=" + tilted), 0.01);
        QCOMPARE_GT(seen("Thing.rotation=0,-45,0 _ClearcoatNormalMap=" + tilted), 0.95 * headOn);
    }

    void emissionIsMultipliedAndUnlitIgnoresTheLight()
    {
        QCOMPARE_LT(std::abs(lightAt(drawn("sheet.obj", "M._EmissionColor=0.1,0,0 _EmissionStrength=4")).r - 0.4),
                    0.005);
        const QImage unlit = drawn("sheet.obj", "M.effect=unlit M._Color=#4080c0 sky.enabled=true ambient=1,0,0");
        QCOMPARE(unlit.pixelColor(32, 32), QColor(0x40, 0x80, 0xc0));
    }

    void everyLobeIsExported()
    {
        const QString map = imageOf(QColor(200, 150, 220), QColor(90, 110, 250));
        const Scene scene = studio().open(
            "effects sky.enabled=true ggx._Ior=1.7 ggx._ClearcoatNormalMap=" + map
            + " ggx._UseSheen=1 ggx._AnisotropyMap=" + map + " ggx._FilmThicknessMap=" + map + " ggx._HeightMap="
            + map + " ggx._Transmission=0.4 ggx._TranslucencyWrap=0.5 ggx._AttenuationColor=1,0.8,0.6");
        QString faults;
        for (const Choice &target : exportTargets()) {
            const ExportRequest request{.target = target.name, .material = "ggx"};
            const auto verdicts = verifyExport(scene, request, studio().assets(), offscreen());
            faults += verdicts ? test::faultsOf(*verdicts) : verdicts.error().text() + '\n';
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults));
    }

    void everyLobeDrawsPerVertexToo()
    {
        const Interval range = inFurnace("M.shading=vertex _Ior=1.2 _Clearcoat=1 _UseSheen=1 _Anisotropy=0.5 "
                                         "_Transmission=0.5 _Translucency=0.5 _Thickness=0.1 _Iridescence=0 "
                                         "_UseHeight=1");
        QVERIFY(range.min > 0.49 && range.max < 0.51);
    }
};

GLINT_TEST(LobePicturesTest)
#include "lobe_pictures_test.moc"
