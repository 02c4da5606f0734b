#include "core/documents/documents.h"
#include "core/export/target.h"
#include "core/shading/effects.h"
#include "render/offscreen.h"
#include "tests/render/support/pictures.h"
#include "tests/support/export_cases.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

using namespace glint;

namespace {

void addEngineRows()
{
    QTest::addColumn<QString>("target");
    for (const char *target : {"unity", "unity-urp", "godot", "monogame", "gamestudio", "threejs"})
        QTest::newRow(target) << target;
}

/// Tells left from right and front from back, which a wrong mirror would swap.
constexpr auto lopsidedEffect = R"(
    Properties { _Tint ("Tint", Vector) = (0.2, 0.4, 0.1, 0) }
    void surface(inout Surface s) { s.emission += _Tint.xyz * saturate(s.position.zxy + 0.3 * s.uv.xyy); }
    void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {
        diffuse = 0.2 * saturate(cross(s.normal, l.direction)) * l.attenuation;
        specular = 0.05 * saturate(s.tangent + s.bitangent.yzx + s.view.zxy) * l.color;
    })";

} // namespace

class EnginePicturesTest : public QObject
{
    Q_OBJECT

    /// One material on a stretched ball, under every kind of light and in fog.
    Scene sceneOf(QByteArray material, const QByteArray &settings = {},
                  const QByteArray &placing = R"("scale": [1, 0.8, 0.9])")
    {
        material.replace("@", test::sourcePath("presets/textures/").toUtf8());
        const QString file = m_folder.write("scene.glint", R"({"glint": 1, )" + settings + R"(
            "fog": {"mode": "linear", "start": 2, "end": 9}, "ambient": [0.1, 0.15, 0.2], "camera": {"position": [1, 1, 4]},
            "materials": {"M": )" + material + R"(}, "nodes": [
                {"mesh": "builtin:sphere", "segments": 32, "material": "M", "rotation": [20, 30, 0], )"
                                                               + placing + R"(},
                {"position": [2, 1, 2], "light": {"color": [1, 0.8, 0.6], "intensity": 2, "radius": 8}},
                {"position": [-2, 0, 2], "light": {"type": "spot", "direction": [1, 0, -1], "radius": 9}},
                {"light": {"type": "directional", "direction": [0.5, -1, -0.3], "intensity": 0.4}},
                {"light": {"type": "directional", "direction": [0, 1, 0], "color": [0, 0, 0.5]}}]})");
        Problems warnings;
        return require(openFile(file, m_assets, warnings));
    }

    /// What is wrong; nothing if every trial drew the preview.
    QString faults(const Scene &scene, const ExportRequest &request)
    {
        const QList<Verdict> verdicts = require(verifyExport(scene, request, m_assets, *m_offscreen));
        QString text = test::faultsOf(verdicts);
        for (const Verdict &verdict : verdicts) {
            if (verdict.proof != Proof::StandIn)
                text += verdict.target + ": " + verdict.outcome() + '\n';
        }
        return text;
    }

    test::Folder m_folder;
    Assets m_assets;
    std::unique_ptr<Offscreen> m_offscreen;

private slots:
    void initTestCase()
    {
        test::skipDriverOptimisation();
        m_offscreen = require(Offscreen::create(m_assets));
        m_folder.write("lopsided.geffect", lopsidedEffect);
    }

    void cleanupTestCase() { m_offscreen.reset(); }

    void drawsEachEffect_data() { addEngineRows(); }
    void drawsEachEffect()
    {
        QFETCH(const QString, target);
        for (const Choice &effect : builtinEffects() + QList<Choice>{{"lopsided.geffect"}}) {
            const QString material = R"({"effect": "%1", "properties": {"_Color": [0.8, 0.4, 0.2]}})";
            const Scene scene = sceneOf(material.arg(effect.name).toUtf8());
            const QString found = faults(scene, {target});
            QVERIFY2(found.isEmpty(), qPrintable(effect.name + ", " + found));
        }
    }

    void drawsMapsAndModes_data() { addEngineRows(); }
    void drawsMapsAndModes()
    {
        QFETCH(const QString, target);
        const Scene mapped =
            sceneOf(R"({"effect": "ggx", "properties": {"_Metallic": 0.6, "_EmissionColor": [1.5, 0.2, 0.1],
            "_MainTex": {"file": "@brick.jpg", "scale": [2, 1], "offset": [0.1, 0.3]}, "_BumpScale": 0.7,
            "_BumpMap": {"file": "@brick-normal.jpg", "flipGreen": true}, "_EmissionMap": {"file": "@lava-emission.jpg"},
            "_OcclusionMap": {"file": "@stone-mask.jpg"}}})",
                    R"("sky": {"enabled": true},)", R"("scale": [-1, 0.8, 0.9])");
        QCOMPARE(faults(mapped, {target}), "");

        QImage holes(2, 2, QImage::Format_RGBA8888);
        holes.fill(Qt::white);
        holes.setPixelColor(0, 0, QColor(255, 255, 255, 0));
        holes.save(m_folder.path("holes.png"));
        QCOMPARE(
            faults(sceneOf(R"({"alphaMode": "cutout", "twoSided": true, "shading": "vertex", "clampLighting": true,
            "properties": {"_UseVertexColor": 1, "_MainTex": {"file": "holes.png", "scale": [3, 2]}}})"),
                   {target}),
            "");
        QCOMPARE(faults(sceneOf(R"({"alphaMode": "blend", "properties": {"_Color": [0.2, 0.8, 0.4, 0.5]}})",
                                R"("colorSpace": "gamma",)"),
                        {target}),
                 "");
    }

    void drawsPassesAndSamplers_data() { addEngineRows(); }
    void drawsPassesAndSamplers()
    {
        QFETCH(const QString, target);
        for (const char *name : {"stylised", "texture settings"})
            QCOMPARE(faults(test::openExportCase(name, m_folder, m_assets), {target}), "");
        for (const char *state : {"Blend Additive", "Blend Premultiplied", "Blend Alpha ZWrite On"}) {
            m_folder.write("blended.geffect", QByteArray("Pass { ") + state + " }" + lopsidedEffect);
            const Scene foggy =
                sceneOf(R"({"effect": "blended.geffect", "properties": {"_Color": [0.8, 0.4, 0.2, 0.6]}})");
            QCOMPARE(faults(foggy, {target}), "");
        }
    }

    void drawsWithSharedAndStockShaders()
    {
        const Scene scene =
            sceneOf(R"({"effect": "unity-blinn", "properties": {"_SpecPower": 20, "_SpecColor": [0.5, 0.5, 0.2],
            "_EmissionColor": [0.1, 0, 0], "_MainTex": {"file": "@brick.jpg", "scale": [2, 1]}}})");
        QCOMPARE(faults(scene, {.target = "unity", .options = {{"shader", "shared"}}}), "");
        QCOMPARE(faults(scene, {.target = "unity-urp", .options = {{"shader", "stock"}}}), "");
    }

    void damageShows_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QByteArray>("whole");
        QTest::addColumn<QByteArray>("damaged");
        const auto row = [](const char *target, const char *what, const QByteArray &whole,
                            const QByteArray &damaged) {
            QTest::addRow("%s: %s", target, what) << target << whole << damaged;
        };
        row("unity", "the light is mirrored", "gi.light.dir", "gi.light.dir * float3(-1, 1, 1)");
        row("unity", "a value", "- _SpecPower: 32", "- _SpecPower: 8");
        row("unity-urp", "an include", "ShaderLibrary/Lighting.hlsl", "ShaderLibrary/Lights.hlsl");
        row("unity-urp", "an image is not decoded", "sRGBTexture: 1", "sRGBTexture: 0");
        row("godot", "pi", "LIGHT_COLOR / PI", "LIGHT_COLOR");
        row("monogame", "a value", "SpecPower = 32.0f", "SpecPower = 8.0f");
        row("gamestudio", "the other falloff", "//#define DXLIGHTING", "#define DXLIGHTING");
        row("gamestudio", "V runs up", "return float2(uv.x, 1.0 - uv.y)", "return uv");
        row("threejs", "pi", "color / PI", "color");
        row("threejs", "a value", "_SpecPower: { value: 32.0", "_SpecPower: { value: 8.0");
        row("threejs", "an image is not decoded", "url), THREE.SRGBColorSpace", "url), THREE.NoColorSpace");
        row("threejs", "V runs down", "flipV: { value: false", "flipV: { value: true");
        row("threejs", "a chunk", "<fog_fragment>", "<fog>");
    }

    void damageShows()
    {
        QFETCH(const QString, target);
        QFETCH(const QByteArray, whole);
        QFETCH(const QByteArray, damaged);
        const Scene scene = sceneOf(R"({"properties": {"_MainTex": {"file": "@brick.jpg"}}})");
        QList<OutputFile> files = require(makeExport(scene, {target}, m_assets)).files;
        const auto hit =
            std::ranges::find_if(files, [&](const OutputFile &file) { return file.bytes.contains(whole); });
        QVERIFY(hit != files.end());
        const ExportPlan plan = planExport(scene, {target}, m_assets);
        const auto fails = [&] {
            return verifyFiles(*plan.target, plan.jobs[0], scene, ExportedFiles(files), *m_offscreen)[0]
                .failure.has_value();
        };
        QVERIFY(!fails());
        hit->bytes.replace(whole, damaged);
        QVERIFY(fails());
    }
};

GLINT_TEST(EnginePicturesTest)
#include "engine_pictures_test.moc"
