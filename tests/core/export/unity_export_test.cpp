#include "core/export/export.h"
#include "core/export/job.h"
#include "core/shading/effects.h"
#include "core/unity/clipboard.h"
#include "core/writing/transaction.h"
#include "tests/core/unity/unity_fixture.h"
#include "tests/support/effect_samples.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

using namespace glint;
using namespace glint::test;

namespace {

/// Exports one material, called "a", into a folder beside the image wall.png.
struct UnityWorkshop : UnityProject
{
    UnityWorkshop()
    {
        QImage image(2, 2, QImage::Format_RGB32);
        image.fill(Qt::red);
        image.save(folder.path("wall.png"));
    }

    void writeEffect(const QString &lighting, const QString &properties = {}) const
    {
        folder.write("a.geffect", withLighting(lighting, "Properties { " + properties + " }").toUtf8());
    }

    void exportMaterial(const QByteArray &members, const QString &target, const QString &shader = "own")
    {
        const Scene scene = open(folder.write("a.gmaterial", R"({"glint": 1, )" + members + '}'));
        const ExportRequest request{target, folder.path("out"), {}, {{"shader", shader}}};
        require(writeFiles(require(makeExport(scene, request, assets)).files));
    }

    QString text(const QString &name) const { return QString::fromUtf8(folder.read("out/" + name)); }
    Look reopened(const QString &name) { return look(folder.path("out/" + name)); }
};

constexpr auto redBricks =
    R"("properties": {"_Color": [1, 0, 0], "_MainTex": {"file": "wall.png", "scale": [2, 3]}})";

class UnityExportTest : public QObject
{
    Q_OBJECT

private slots:
    void aTakenNameIsChangedAndComesBack_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("declared");
        const auto row = [](const char *target, const char *name, const char *declared) {
            QTest::addRow("%s: %s", target, name) << target << name << declared;
        };
        row("unity", "_LightShadowData", "my_LightShadowData");
        row("unity", "_ScreenSize", "_ScreenSize");
        row("unity", "unity_FogColor", "myUnity_FogColor");
        row("unity", "FresnelTerm", "myFresnelTerm");
        row("unity", "Speed", "Speed");
        row("unity-urp", "_ScreenSize", "my_ScreenSize");
        row("unity-urp", "_LightShadowData", "_LightShadowData");
        row("unity-urp", "_FORWARD_PLUS", "my_FORWARD_PLUS");
        row("unity-urp", "FLT_MAX", "myFLT_MAX");
        row("unity-urp", "MeshVertex", "myMeshVertex");
        row("unity-urp", "_Two__Lines", "_Two_Lines");
        row("unity-urp", "_BaseColor", "_BaseColor");
    }

    void aTakenNameIsChangedAndComesBack()
    {
        QFETCH(const QString, target);
        QFETCH(const QString, name);
        QFETCH(const QString, declared);
        UnityWorkshop shop;
        const QString properties = "[HideInInspector] " + name + R"( ("", Float) = 1)";
        shop.writeEffect("diffuse = " + name + "; specular = 0;", properties);
        shop.exportMaterial(R"("effect": "a.geffect", "properties": {")" + name.toUtf8() + R"(": 0.25})", target,
                            "shared");
        QVERIFY2(shop.text("a.mat").contains("- " + declared + ": 0.25"), qPrintable(shop.text("a.mat")));
        const Look look = shop.reopened("a.mat");
        QCOMPARE(previewedNumber(look, name), 0.25);
        QCOMPARE(look.unity->drives.value(name).source, declared);
    }

    void aTextureIsRenamedWithItsTiling()
    {
        UnityWorkshop shop;
        shop.writeEffect("diffuse = tex2D(_ShadowMapTexture, s.uv).rgb; specular = my_ShadowMapTexture;",
                         R"(_ShadowMapTexture ("", 2D) = "white" {} my_ShadowMapTexture ("", Float) = 1)");
        shop.exportMaterial(R"("effect": "a.geffect", "properties": {"my_ShadowMapTexture": 3,
            "_ShadowMapTexture": {"file": "wall.png", "scale": [2, 3]}})",
                            "unity");
        QVERIFY(shop.text("a.shader").contains("float4 my_ShadowMapTexture_ST;"));
        for (const char *file : {"a.mat", "a.shader"}) {
            const Look look = shop.reopened(file);
            QVERIFY(look.texture("_ShadowMapTexture").isSet());
            QCOMPARE(look.texture("_ShadowMapTexture").scale, glm::dvec2(2, 3));
            QCOMPARE(previewedNumber(look, "my_ShadowMapTexture"), 3);
        }
    }

    void aCommentThatListsNoNamesStillLinksThem()
    {
        UnityWorkshop shop;
        shop.writeEffect("diffuse = _ShadowBias; specular = 0;", R"(_ShadowBias ("", Float) = 1)");
        shop.exportMaterial(R"("effect": "a.geffect")", "unity");
        QString text = shop.text("a.shader");
        QVERIFY(text.contains("unityNames"));
        shop.folder.write("out/a.shader", text.replace("unityNames", "other").toUtf8());
        QCOMPARE(shop.reopened("a.mat").unity->drives.value("_ShadowBias").source, "my_ShadowBias");
    }

    void aLocalVariableAvoidsMacrosAndTypes()
    {
        UnityWorkshop shop;
        shop.writeEffect("float POINT = s.uv.x; float BRDFData = POINT; float NdotL = BRDFData;"
                         "diffuse = NdotL; specular = 0;");
        shop.exportMaterial(R"("effect": "a.geffect")", "unity-urp");
        for (const char *declaration : {"float myPOINT =", "float myBRDFData =", "float NdotL ="})
            QVERIFY2(shop.text("a.shader").contains(declaration), declaration);
    }

    void urpGetsItsOwnNamesForTheColourAndTheMap()
    {
        UnityWorkshop shop;
        shop.exportMaterial(redBricks, "unity-urp");
        const QString shader = shop.text("a.shader").section("Fallback", 0, 0);
        QVERIFY(shader.contains("[MainColor] _BaseColor (") && shader.contains("[MainTexture] _BaseMap ("));
        QVERIFY(!(shader + shop.text("a.mat")).contains(QRegularExpression("_Color\\b|_MainTex")));

        Look pasted = defaultLook();
        VERIFY_OK(unity::pasteBlock(pasted, shader.sliced(shader.indexOf("Properties")), shop.warnings));
        QVERIFY(!pasted.unity);
        QCOMPARE(previewed(pasted, "_Color"), Value(Color(1, 0, 0, 1)));
    }

    void aShaderKeepsTheNamesOfTheOneThatItReplaces()
    {
        UnityWorkshop shop;
        const QString file = "Glint URP Blinn-Phong.shader";
        shop.exportMaterial(redBricks, "unity-urp", "shared");
        QString older = shop.text(file);
        older.replace("[MainColor] _BaseColor", "_Color").replace("[MainTexture] _BaseMap", "_MainTex");
        shop.folder.write("out/" + file, older.toUtf8());
        for (int round = 0; round < 2; ++round) {
            shop.exportMaterial(redBricks, "unity-urp", "shared");
            QVERIFY(!(shop.text(file) + shop.text("a.mat")).contains("_Base"));
            QCOMPARE(previewed(shop.reopened("a.mat"), "_Color"), Value(Color(1, 0, 0, 1)));
        }
    }

    void rowsThatNeedAMapAreLabelledWithIt()
    {
        UnityWorkshop shop;
        shop.exportMaterial(
            R"("effect": "ggx", "properties": {"_MetallicMap": "wall.png", "_OcclusionMap": "wall.png"})",
            "unity");
        for (const char *label : {"Metallic map: Channel", "Occlusion map: Channel", "Occlusion map: Strength"})
            QVERIFY2(shop.text("a.shader").contains(label), label);
        QVERIFY(!shop.text("a.shader").contains("_SmoothnessChannel"));
    }

    void valuesThatTheShaderDoesNotReadComeBack()
    {
        for (const char *shader : {"own", "shared"}) {
            UnityWorkshop shop;
            shop.writeEffect(
                "diffuse = _Bumpiness; specular = 0;",
                R"([HDR] _Idle ("", Color) = (1, 1, 1, 1) [Needs(_BumpMap)] _Bumpiness ("", Float) = 1)");
            shop.exportMaterial(R"("effect": "a.geffect", "properties": {"_Idle": [4, 0.5, 0], "_Bumpiness": 2})",
                                "unity", shader);
            const Look look = shop.reopened("a.mat");
            QCOMPARE(previewed(look, "_Idle"), Value(Color(4, 0.5, 0, 1)));
            QCOMPARE(previewedNumber(look, "_Bumpiness"), 2);
        }
    }

    void aTexturesSettingsComeBack()
    {
        for (const QString shader : {"own", "shared"}) {
            UnityWorkshop shop;
            shop.exportMaterial(R"("properties": {"_MainTex": {"file": "wall.png", "rotation": 30, "uv": 1,
                                   "wrap": ["clamp", "mirror"], "filter": "nearest"}})",
                                "unity-urp", shader);
            const Texture expected{.image = {shop.folder.path("out/wall.png")},
                                   .rotation = 30,
                                   .uvSet = UvSet::Second,
                                   .wrap = WrapPair{Wrap::Clamp, Wrap::Mirror},
                                   .filter = Filter::Nearest};
            QVERIFY2(shop.reopened("a.mat").texture("_MainTex") == expected, qPrintable(shader));
        }
    }

    void oneGradientServesTwoSlotsAndComesBack()
    {
        UnityWorkshop shop;
        shop.exportMaterial(
            R"("effect": "stylised", "properties": {"_MainTex": {"gradient": [[0, "#000000"], [1, "#ff0000"]]},
                               "_Ramp": {"gradient": [[0, "#000000"], [1, "#ff0000"]]}})",
            "unity");
        const Look material = shop.reopened("a.mat");
        QCOMPARE(material.texture("_MainTex").wrap.value_or(WrapPair()).u, Wrap::Repeat);
        QCOMPARE(material.texture("_Ramp").wrap.value_or(WrapPair()).u, Wrap::Clamp);
        QCOMPARE(shop.reopened("a.shader").texture("_Ramp").image.gradient.stops.size(), 2);
    }

    void onlyAnEffectThatDependsOnTheAxesIsMirrored()
    {
        for (const char *target : {"unity", "unity-urp"}) {
            UnityWorkshop shop;
            shop.exportMaterial(R"("effect": "ggx", "properties": {"_BumpMap": {"file": "wall.png"}})", target);
            QVERIFY(!shop.text("a.shader").contains("mirrorX"));
            shop.exportMaterial(R"("effect": "dissolve")", target);
            QVERIFY(shop.text("a.shader").contains("mirrorX"));
        }
    }

    void theOrderOfTwoTransparentSidesIsNamed()
    {
        UnityWorkshop shop;
        const QString file =
            shop.folder.write("a.gmaterial", R"({"glint": 1, "alphaMode": "blend", "twoSided": true})");
        for (const char *target : {"unity", "unity-urp"})
            QCOMPARE(
                planExport(shop.open(file), {target}, shop.assets).jobs[0].reductions.filter("both sides").size(),
                1);
    }

    void urpsFogDensityIsNamed()
    {
        UnityWorkshop shop;
        const auto notes = [&](const QString &mode, const QString &target) {
            const QString scene = R"({"glint": 1, "materials": {"M": {}}, "fog": {"mode": "%1", "density": 0.1}})";
            const QString file = shop.folder.write("a.glint", scene.arg(mode).toUtf8());
            return planExport(shop.open(file), {target}, shop.assets).jobs[0].reductions.filter("Density");
        };
        QVERIFY(notes("exp", "unity-urp").value(0).endsWith("Density to 0.1201"));
        QVERIFY(notes("exp2", "unity-urp").isEmpty());
        QVERIFY(notes("exp", "unity").isEmpty());
    }
};

} // namespace

GLINT_TEST(UnityExportTest)
#include "unity_export_test.moc"
