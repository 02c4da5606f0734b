#include "core/documents/documents.h"
#include "core/export/compiler.h"
#include "core/export/target.h"
#include "core/shading/effects.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRegularExpression>

using namespace glint;

namespace {

QStringList engines()
{
    return {"unity", "unity-urp", "godot", "monogame", "gamestudio", "threejs"};
}

QString guidIn(const QByteArray &meta)
{
    return QRegularExpression("guid: ([0-9a-f]{32})").match(QString::fromUtf8(meta)).captured(1);
}

/// Its names are those that engines and templates have uses for.
constexpr auto clashingEffect = R"(
    Properties { _LightColor0 ("a } CGPROGRAM", Color) = (1, 1, 1, 1)  World ("ENDCG", Float) = 1  s ("", Float) = 1 }
    struct LightSum { float light; };
    float mirrorX(float fragment) { return fragment * PI; }
    float SumLights(float TWO_PI) { float NORMAL = TWO_PI; return NORMAL * _Time.y * s; }
    void lighting(Surface u, Light l, out float3 diffuse, out float3 specular) {
        LightSum vecFog;
        vecFog.light = mirrorX(World) + SumLights(u.uv.x);
        diffuse = _LightColor0.rgb * vecFog.light;
        specular = float3(mul(float2x2(1, 2, 3, vecFog.light), u.uv), 0);
    })";

/// A scene in a folder of its own, beside the image wall.png.
class Workshop
{
public:
    explicit Workshop(const QByteArray &members, const QString &file = "scene.glint") : m_file(folder.path(file))
    {
        folder.write(file, R"({"glint": 1, )" + members + '}');
        QImage image(4, 4, QImage::Format_RGB32);
        image.fill(Qt::red);
        image.save(QFileInfo(m_file).dir().filePath("wall.png"));
    }

    Scene scene()
    {
        Problems warnings;
        return require(openFile(m_file, assets, warnings));
    }

    Export make(const ExportRequest &request) { return require(makeExport(scene(), request, assets)); }
    ExportedFiles files(const ExportRequest &request) { return ExportedFiles(make(request).files); }

    QString warnings(const ExportRequest &request)
    {
        QStringList texts;
        for (const Problem &problem : make(request).warnings)
            texts.append(problem.text());
        return texts.join('\n');
    }

    Result<void> compile(const ExportRequest &request)
    {
        return attempt([&] {
            const ExportPlan plan = planExport(scene(), request, assets);
            const ExportedFiles made = files(request);
            for (const ExportJob &job : plan.jobs) {
                for (const Trial &trial : plan.target->trials(job, made)) {
                    if (!trial.look) // whose code has been checked as it was read
                        require(compileTrial(trial));
                }
            }
        });
    }

    test::Folder folder;
    Assets assets;

private:
    QString m_file;
};

} // namespace

class EnginesTest : public QObject
{
    Q_OBJECT

private slots:
    void writesTheSameFilesEachTime_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("names");
        const QString unity = "Red.mat Red.mat.meta Red.shader Red.shader.meta wall.png wall.png.meta";
        QTest::newRow("unity") << "unity" << unity;
        QTest::newRow("unity-urp") << "unity-urp" << unity;
        QTest::newRow("godot") << "godot" << "Red.gdshader Red.tres wall.png";
        QTest::newRow("monogame") << "monogame" << "GlintSupport.cs Red.cs Red.fx wall.png";
        QTest::newRow("gamestudio") << "gamestudio" << "Red.fx wall.png";
        QTest::newRow("threejs") << "threejs" << "Red.js wall.png";
    }

    void writesTheSameFilesEachTime()
    {
        QFETCH(const QString, target);
        const QByteArray scene =
            R"("materials": {"Red": {"properties": {"_SpecPower": 12.5, "_MainTex": {"file": "wall.png"}}}})";
        Workshop here(scene);
        const ExportedFiles first = here.files({target, here.folder.path("out")});
        QTEST(first.names().join(' '), "names");
        QVERIFY(here.make({target}).files[0].bytes.startsWith("// Red, from scene.glint"));

        QLocale::setDefault(QLocale::German);
        Workshop there(scene);
        const ExportedFiles second = there.files({target, there.folder.path("elsewhere/out")});
        QLocale::setDefault(QLocale::c());
        for (const QString &name : first.names())
            QCOMPARE(second.bytes(name), first.bytes(name));
    }

    void namesStayText()
    {
        Workshop shop("\"materials\": {\"a\\\"} ENDCG\\nENDHLSL */ #pragma x {{ 1 }} \\\\\": "
                      "{\"effect\": \"odd \\\"{.geffect\"}, "
                      R"("../Стена\u2028 %1": {"properties": {"_MainTex": {"file": "wall.png"}}}, )"
                      R"("../стена\u2028 %1": {}, "7 up": {}, "7-up": {}})");
        shop.folder.write("odd \"{.geffect", "// ENDCG \\\n\n" + QByteArray(clashingEffect));
        for (const QString &target : engines()) {
            VERIFY_OK(shop.compile({target}));
            for (const OutputFile &file : shop.make({target, shop.folder.path("out")}).files) {
                QCOMPARE(QFileInfo(file.path).path(), shop.folder.path("out"));
                if (file.path.endsWith(".shader")) {
                    QCOMPARE(file.bytes.count("ENDCG"), target == "unity" ? 1 : 0);
                    QCOMPARE(file.bytes.count("CGPROGRAM"), target == "unity" ? 1 : 0);
                    QVERIFY(!file.bytes.contains("#pragma x"));
                }
            }
        }
        const ExportedFiles classes = shop.files({"monogame"});
        QVERIFY(classes.text("7 up.cs").contains("class Glint7UpMaterial"));
        QVERIFY(classes.text("7-up.cs").contains("class Glint7Up2Material"));
        // Godot makes no matrix straight from numbers.
        QVERIFY(shop.make({"godot"}).files[0].bytes.contains("mat2(vec2(1.0, 3.0), vec2(2.0, "));
    }

    void saysWhatAnEngineLacks_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QStringList>("parts");
        QTest::newRow("unity") << "unity"
                               << QStringList{"falloff \"unity\"", "per pixel", "not clamped", "Pixel Light Count",
                                              "inner angle"};
        QTest::newRow("unity-urp") << "unity-urp" << QStringList{"falloff \"urp\"", "Density", "Forward+"};
        QTest::newRow("godot") << "godot"
                               << QStringList{"falloff \"urp\"", "per pixel", "not clamped", "Environment",
                                              "inner angle"};
        QTest::newRow("monogame") << "monogame" << QStringList{"left out \"8\", \"9\""};
        QTest::newRow("gamestudio") << "gamestudio"
                                    << QStringList{"gamma", "left out \"8\", \"9\"", "spot cones",
                                                   "falloff \"linear\"", "0 to 13.9"};
    }

    void saysWhatAnEngineLacks()
    {
        QFETCH(const QString, target);
        QFETCH(const QStringList, parts);
        QByteArrayList lights;
        for (int i = 0; i < 10; ++i)
            lights.append(R"({"name": ")" + QByteArray::number(i) + R"(", "light": {"type": "spot"}})");
        Workshop shop(
            R"("fog": {"mode": "exp"}, "materials": {"Old": {"shading": "vertex", "clampLighting": true}}, "nodes": [)"
            + lights.join(',') + ']');
        const QString warnings = shop.warnings({target});
        for (const QString &part : parts)
            QVERIFY2(warnings.contains(part), qPrintable(part + " in " + warnings));
        QCOMPARE(warnings.count('\n') + 1, parts.size());

        const ExportPlan once = planExport(shop.scene(), {target}, shop.assets);
        QVERIFY(planExport(once.scene, {target}, shop.assets).scene == once.scene);
    }

    void anOutlineLeavesTheUsualCullingOnTheDevice()
    {
        Workshop shop(R"("materials": {"M": {"effect": "stylised", "properties": {"_OutlineWidth": 0.1}}})");
        const QString fx = shop.files({"monogame"}).text("M.fx");
        QCOMPARE_GT(fx.indexOf("CullMode = CW"), 0);
        QCOMPARE_GT(fx.indexOf("CullMode = CCW"), fx.lastIndexOf("CullMode = CW"));
    }

    void shadowsThatAPassCostsAreNamed()
    {
        Workshop shop(R"("materials": {"M": {"effect": "x.geffect"}})");
        shop.folder.write("x.geffect", "Pass Xray { ZTest Greater ZWrite Off } Pass {}");
        QVERIFY(shop.warnings({"godot"}).contains("casts no shadow"));
        QVERIFY(shop.warnings({"unity"}).contains("receives no shadows"));
    }

    void godotKeepsARampUncompressed()
    {
        Workshop shop(R"("materials": {"M": {"effect": "stylised", "properties": {"_UseRamp": 1}}})");
        QVERIFY(shop.files({"godot"}).text("M-Ramp.png.import").contains("detect_3d/compress_to=0"));
        shop.folder.write("out/M-Ramp.png.import", "[remap]");
        QVERIFY(!shop.files({"godot", shop.folder.path("out")}).has("M-Ramp.png.import"));
    }

    void godotGetsACopyOfAnImageForEachSampler()
    {
        Workshop shop(R"("materials": {"M": {"effect": "ggx", "properties": {"_MainTex": {"file": "wall.png"},
                         "_OcclusionMap": {"file": "wall.png", "wrap": "clamp"}}}})");
        QCOMPARE(shop.files({"godot"}).text("M.tres").count(".png"), 2);
        QVERIFY(shop.files({"godot"}).has("wall (linearClamp).png"));
    }

    void dxLightingFollowsTheFalloff()
    {
        const auto effect = [](const QByteArray &light) {
            return Workshop(R"("materials": {"M": {}}, "nodes": [{"light": )" + light + "}]")
                .files({"gamestudio"})
                .text("M.fx");
        };
        QVERIFY(effect(R"({"falloff": "linear"})").contains("\n//#define DXLIGHTING\n"));
        const QString directX = effect(R"({"falloff": "directx", "coefficients": [1, 0.5, 3]})");
        QVERIFY(directX.contains("\n#define DXLIGHTING\n"));
        QVERIFY(directX.contains("vecFalloff = float3(1.0, 0.5, 3.0);"));
    }

    void guidsAreUniqueAndAnExistingMetaWins()
    {
        Workshop shop(R"("materials": {"A": {"properties": {"_MainTex": {"file": "wall.png"}}},
                                       "B": {"properties": {"_BumpMap": {"file": "wall.png"}}}})");
        const ExportRequest request{"unity", shop.folder.path("out")};
        const ExportedFiles fresh = shop.files(request);
        QSet<QString> guids;
        for (const QString &name : fresh.names().filter(".meta"))
            guids.insert(guidIn(fresh.bytes(name)));
        QCOMPARE(guids.size(), 6);
        // Unity imports a file in one way only.
        QVERIFY(fresh.text("wall.png.meta").contains("sRGBTexture: 1"));
        QVERIFY(fresh.text("wall (normal).png.meta").contains("textureType: 1"));
        QVERIFY(fresh.text("B.mat").contains(guidIn(fresh.bytes("wall (normal).png.meta"))));
        QCOMPARE(shop.files({"unity", request.folder, "B"}).bytes("B.mat"), fresh.bytes("B.mat"));

        const QByteArray own(32, 'a');
        shop.folder.write("out/A.shader.meta", "\xef\xbb\xbf"
                                               "fileFormatVersion: 2\r\nguid: "
                                                   + own + "\r\n");
        const ExportedFiles again = shop.files(request);
        QVERIFY(!again.has("A.shader.meta"));
        QVERIFY(again.bytes("A.mat").contains("m_Shader: {fileID: 4800000, guid: " + own));

        shop.folder.write("out/A.mat.meta", "fileFormatVersion: 2\n");
        VERIFY_PROBLEM(makeExport(shop.scene(), request, shop.assets), "A.mat.meta: it has no guid");
    }

    void linksTheProjectsTextures()
    {
        Workshop shop(R"("materials": {"A": {"properties": {"_BumpMap": {"file": "wall.png"}}}})",
                      "Game/Assets/Art/scene.glint");
        const QByteArray own(32, 'b');
        shop.folder.write("Game/Assets/Art/wall.png.meta",
                          "guid: " + own + "\nTextureImporter:\n  textureType: 0\n");
        shop.folder.write("Game/ProjectSettings/ProjectSettings.asset", "  m_ActiveColorSpace: 0\n");
        const ExportRequest inside{"unity-urp", shop.folder.path("Game/Assets/Materials")};
        QVERIFY(shop.files(inside).names().filter("wall").isEmpty());
        QVERIFY(shop.files(inside).bytes("A.mat").contains(own));
        QVERIFY(shop.warnings(inside).contains("Texture Type to Normal map"));
        QVERIFY(shop.warnings(inside).contains("Color Space is Gamma"));
        VERIFY_OK(shop.compile(inside));

        const ExportedFiles outside = shop.files({"unity-urp", shop.folder.path("Other")});
        QVERIFY(outside.has("wall.png"));
        QVERIFY(!outside.bytes("A.mat").contains(own));
    }

    void materialsShareAShader()
    {
        Workshop shop(R"("materials": {"A": {"properties": {"_SpecMap": {"file": "wall.png"}}},
                                       "B": {"properties": {"_SpecPower": 7}}, "C": {"alphaMode": "cutout"}})");
        const ExportedFiles files = shop.files({.target = "unity", .options = {{"shader", "shared"}}});
        QCOMPARE(files.names().filter(QRegularExpression("shader$")),
                 QStringList({"Glint Blinn-Phong Cutout.shader", "Glint Blinn-Phong.shader"}));
        const QString guid = guidIn(files.bytes("Glint Blinn-Phong.shader.meta"));
        QCOMPARE(guidIn(files.bytes("A.mat")), guid);
        QCOMPARE(guidIn(files.bytes("B.mat")), guid);
        QVERIFY(files.text("B.mat").contains("- _SpecPower: 7\n"));
    }

    void simpleLitNeedsNoShader()
    {
        Workshop shop(R"("materials": {"A": {"effect": "unity-blinn", "properties": {"_SpecPower": 64}},
                                       "B": {"effect": "unity-blinn", "properties": {"_SpecPower": 5000}}})");
        const ExportRequest request{.target = "unity-urp", .options = {{"shader", "stock"}}};
        const ExportedFiles files = shop.files(request);
        QCOMPARE(files.names().join(' '), "A.mat A.mat.meta B.mat B.mat.meta B.shader B.shader.meta");
        QCOMPARE(guidIn(files.bytes("A.mat")), "8d2bb70cbf9db8d4da26e15b26e74248");
        QVERIFY(files.text("A.mat").contains("- _Smoothness: 0.5\n"));
        QVERIFY(shop.warnings(request).contains("B: it gets a shader of its own"));
    }
};

GLINT_TEST(EnginesTest)
#include "engines_test.moc"
