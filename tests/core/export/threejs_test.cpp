#include "core/documents/documents.h"
#include "core/export/compiler.h"
#include "core/export/target.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

using namespace glint;

namespace {

/// Its names are those that three.js, or the module, has uses for. The @ begins a comment.
constexpr auto threeNamesEffect = R"(
    Properties { roughness ("`${a}`", Float) = 1  pow2 ("", Float) = 1  USE_ENVMAP ("", Float) = 1
                 tint ("", Color) = (1, 1, 1, 0.25)  tint_A ("", Float) = 3  plain ("", Color) = (1, 1, 1, 1) }
    struct Paint { float4 tint; float EPSILON; float OPAQUE; };
    static const int NUM_DIR_LIGHTS = 2;
    @ Not `code`: ${alert(1)} \u
    float4 IncidentLight() { return tint; }
    void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {
        Paint p;
        p.tint = IncidentLight();
        float EPSILON = p.EPSILON + p.OPAQUE + NUM_DIR_LIGHTS * PI;
        diffuse = p.tint.rgb * plain.bgr * tint.a * tint_A * roughness * pow2 * USE_ENVMAP;
        specular = EPSILON;
    })";

} // namespace

class ThreejsTest : public QObject
{
    Q_OBJECT

    Scene sceneOf(const QByteArray &members)
    {
        Problems warnings;
        return require(
            openFile(m_folder.write("scene.glint", R"({"glint": 1, )" + members + '}'), m_assets, warnings));
    }

    Export exportOf(const QByteArray &members)
    {
        return require(makeExport(sceneOf(members), {"threejs"}, m_assets));
    }

    Trial trialOf(const QByteArray &members)
    {
        const ExportPlan plan = planExport(sceneOf(members), {"threejs"}, m_assets);
        return plan.target->trials(plan.jobs[0], ExportedFiles(exportOf(members).files))[0];
    }

    void writeImage(const QString &name)
    {
        QImage image(8, 4, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(m_folder.path(name)));
    }

    test::Folder m_folder;
    Assets m_assets;

private slots:
    void hasNothingToSayOfThreesOwnLights()
    {
        const Export made = exportOf(R"("materials": {"Red plastic": {"clampLighting": true}}, "nodes": [
            {"light": {"type": "directional"}}, {"light": {"falloff": "urp"}}, {"light": {"falloff": "none"}}])");
        QVERIFY(made.warnings.isEmpty());
        QCOMPARE(ExportedFiles(made.files).names(), QStringList{"Red plastic.js"});
        QVERIFY(made.files[0].bytes.contains("\nexport default async function createRedPlastic() {"));
        QVERIFY(made.files[0].bytes.contains("\n    _SpecPower: { value: 32.0 },"));
    }

    void reducesWhatThreeLacks()
    {
        const Scene scene = sceneOf(R"("colorSpace": "gamma", "fog": {"mode": "exp", "density": 0.16},
            "sky": {"enabled": true}, "camera": {"position": [0, 0, 4], "target": [0, 0, 0]},
            "materials": {"M": {"effect": "ggx", "shading": "vertex"}},
            "nodes": [{"light": {"falloff": "none"}}, {"name": "Soft", "light": {"type": "spot"}}])");
        const ExportPlan plan = planExport(scene, {"threejs"}, m_assets);
        const QStringList parts{"linear colour space",
                                "give \"Soft\" the intensity",
                                "edge of \"Soft\"",
                                "FogExp2 with density 0.2",
                                "sRGB",
                                "scene.environment",
                                "per pixel"};
        QCOMPARE(plan.warnings.size(), parts.size());
        for (qsizetype i = 0; i < parts.size(); ++i)
            QVERIFY2(plan.warnings[i].cause.contains(parts[i]), qPrintable(plan.warnings[i].cause));
        QCOMPARE(plan.scene.fog.mode, FogMode::Exp2);
        QCOMPARE(plan.jobs[0].lights[0].light.falloff, Falloff::None);
        QCOMPARE(plan.jobs[0].lights[1].light.falloff, Falloff::Urp);
        QVERIFY(planExport(plan.scene, {"threejs"}, m_assets).scene == plan.scene);
    }

    void namesAndCommentsStayText()
    {
        m_folder.write("names.geffect", QByteArray(threeNamesEffect).replace('@', "//"));
        const QByteArray name = "a\\\"/*\\n`\\\\";
        const QByteArray members =
            QByteArray(R"("sky": {"enabled": true}, "materials": {"@": {"effect": "names.geffect"}})")
                .replace('@', name);
        const Trial trial = trialOf(members);
        VERIFY_OK(compileTrial(trial));
        QVERIFY(!trial.passes[0].pixel.text.contains("NUM_DIR_LIGHTS")
                && !trial.passes[0].pixel.text.contains("OPAQUE"));

        const UniformValues values = trial.uniforms({});
        QVERIFY(values.contains("myRoughness") && !values.contains("roughness"));
        QCOMPARE(values["tint_A"], language::Numbers{3});
        QCOMPARE(values["tint_AA"], language::Numbers{0.25});
        QVERIFY(values.contains("plain") && !values.contains("plain_A"));

        const QByteArray module = exportOf(members).files[0].bytes;
        QVERIFY(module.contains("// Not \\`code\\`: \\${alert(1)} \\\\u\n"));
        QVERIFY(module.contains("name: \"a\\\"/ * `\",\n"));
    }

    void imagesAreFoundWhateverTheirNames()
    {
        writeImage("a #1 %41.png");
        const QByteArray members = R"("materials": {"M": {"properties": {
            "_MainTex": "a #1 %41.png", "_SpecMap": "a #1 %41.png", "_BumpMap": "a #1 %41.png"}}})";
        QCOMPARE(exportOf(members).files[0].bytes.count("new URL(\"./a %231 %2541.png\""), 2);
        const Trial trial = trialOf(members);
        QCOMPARE(trial.textures.keys(), QStringList({"_BumpMap", "_MainTex", "_SpecMap"}));
        QVERIFY(trial.textures["_MainTex"].isSrgb && !trial.textures["_BumpMap"].isSrgb);
    }

    void aBrowserCannotTurnAPhotograph()
    {
        writeImage("upright.jpg");
        // An EXIF segment with one entry: the orientation is 6, a quarter turn.
        QByteArray turned = require(readBytes(m_folder.path("upright.jpg"), maxTextFileBytes));
        turned.insert(2, QByteArray::fromHex(
                             "ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000"));
        m_folder.write("turned.jpg", turned);
        const ExportedFiles files(
            exportOf(
                R"("materials": {"M": {"properties": {"_MainTex": "turned.jpg", "_SpecMap": "upright.jpg"}}})")
                .files);
        QCOMPARE(files.names(), QStringList({"M.js", "turned.png", "upright.jpg"}));
        QCOMPARE(files.image("turned.png").size(), QSize(8, 4));
    }

    void errorsNameTheModulesLine()
    {
        const QByteArray members = R"("materials": {"M": {}})";
        QList<OutputFile> files = exportOf(members).files;
        const qsizetype at = files[0].bytes.indexOf("v.position = vSurfacePosition;");
        files[0].bytes.insert(at, "typo; ");
        const ExportPlan plan = planExport(sceneOf(members), {"threejs"}, m_assets);
        const Result<Technique> compiled =
            compileTrial(plan.target->trials(plan.jobs[0], ExportedFiles(files))[0]);
        QVERIFY(!compiled);
        QCOMPARE(compiled.error().place.line, files[0].bytes.first(at).count('\n') + 1);
    }
};

GLINT_TEST(ThreejsTest)
#include "threejs_test.moc"
