#include "core/documents/documents.h"
#include "core/export/target.h"
#include "render/offscreen.h"
#include "tests/render/support/pictures.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

using namespace glint;

namespace {

/// As many lights as the effect has room for, each with another falloff and from another side.
QByteArray fullSetOfLights()
{
    const QStringList laws{"soft", "exponential", "linear", "directx", "unity", "urp", "none"};
    QString nodes = R"({"light": {"type": "directional", "direction": [0, -1, 0], "intensity": 0.1}})";
    for (int i = 0; i < laws.size(); ++i) {
        nodes += QString(R"(, {"position": [%1, 0.5, 2], "light": {"type": "%2", "falloff": "%3", )"
                         R"("intensity": 0.15, "radius": 4, "coefficients": [1, 0.5, 3]}})")
                     .arg(i - 3)
                     .arg(i == 3 ? "spot" : "point", laws[i]);
    }
    return nodes.toUtf8();
}

/// Takes the sine, cosine and tangent of vectors, over several turns.
constexpr auto wavyEffect = R"(
    void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {
        diffuse = l.color * l.attenuation * (1 + sin(9 * s.position) * cos(7 * s.position.x) + 0.2 * tan(s.normal));
        specular = 0;
    })";

} // namespace

class MonoGamePicturesTest : public QObject
{
    Q_OBJECT

    Scene litScene(const QByteArray &material, const QByteArray &fogMode)
    {
        const QString file = m_folder.write(
            "scene.glint", R"({"glint": 1, "sky": {"enabled": true, "intensity": 0.2}, "fog": {"mode": ")"
                               + fogMode + R"("}, "materials": {"M": )" + material
                               + R"(}, "nodes": [{"mesh": "builtin:sphere", "material": "M"}, )"
                               + fullSetOfLights() + "]}");
        Problems warnings;
        return require(openFile(file, m_assets, warnings));
    }

    test::Folder m_folder;
    Assets m_assets;
    std::unique_ptr<Offscreen> m_offscreen;

private slots:
    void initTestCase()
    {
        test::skipDriverOptimisation();
        m_offscreen = require(Offscreen::create(m_assets));
        m_folder.write("wavy.geffect", wavyEffect);
    }

    void cleanupTestCase() { m_offscreen.reset(); }

    void drawsEveryFalloffAndFog_data()
    {
        QTest::addColumn<QByteArray>("material");
        QTest::addColumn<QByteArray>("fogMode");
        const auto row = [](const char *name, const QByteArray &material, const QByteArray &fogMode) {
            QTest::newRow(name) << material << fogMode;
        };
        row("reflecting", R"({"effect": "ggx", "properties": {"_Metallic": 0.5}})", "exp");
        row("both sides of each vertex", R"({"shading": "vertex", "twoSided": true, "alphaMode": "blend",
            "properties": {"_Color": [1, 1, 1, 0.5]}})",
            "exp2");
        row("wavy", R"({"effect": "wavy.geffect"})", "off");
    }

    void drawsEveryFalloffAndFog()
    {
        QFETCH(const QByteArray, material);
        QFETCH(const QByteArray, fogMode);
        const Scene scene = litScene(material, fogMode);
        QCOMPARE(test::faultsOf(require(verifyExport(scene, {"monogame"}, m_assets, *m_offscreen))), "");
    }

    void damageToTheClassShows_data()
    {
        QTest::addColumn<QByteArray>("whole");
        QTest::addColumn<QByteArray>("damaged");
        const auto row = [](const QByteArray &whole, const QByteArray &damaged) {
            QTest::newRow(whole.constData()) << whole << damaged;
        };
        row("LightFalloff.Unity", "LightFalloff.Soft");
        row("Vector3(3.0f, 0.5f", "Vector3(3.0f, 5.0f");
        row("FogMode.Exp", "FogMode.Exp2");
        row("Sky.Enabled = true", "Sky.Enabled = false");
        row("ColorSpace.Linear", "ColorSpace.Gamma");
        row("UploadColor(", "Upload(");
    }

    void damageToTheClassShows()
    {
        QFETCH(const QByteArray, whole);
        QFETCH(const QByteArray, damaged);
        const Scene scene = litScene(R"({"properties": {"_Color": [0.9, 0.7, 0.5]}})", "exp");
        QList<OutputFile> files = require(makeExport(scene, {"monogame"}, m_assets)).files;
        const ExportPlan plan = planExport(scene, {"monogame"}, m_assets);
        const auto faults = [&] {
            return test::faultsOf(
                verifyFiles(*plan.target, plan.jobs[0], scene, ExportedFiles(files), *m_offscreen));
        };
        QCOMPARE(faults(), "");
        QCOMPARE(files[1].path, "M.cs");
        files[1].bytes.replace(whole, damaged);
        QVERIFY(!faults().isEmpty());
    }
};

GLINT_TEST(MonoGamePicturesTest)
#include "monogame_pictures_test.moc"
