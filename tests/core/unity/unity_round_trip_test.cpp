#include "core/export/export.h"
#include "core/unity/clipboard.h"
#include "core/writing/transaction.h"
#include "tests/core/unity/unity_fixture.h"
#include "tests/support/export_cases.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

#include <QFileInfo>

using namespace glint;
using namespace glint::test;

namespace {

/// What an export may keep of a value: a float's digits, and an image's pixels under another path.
QString gist(const Property &property, const Value &value, Assets &assets)
{
    QStringList words{property.name};
    if (const auto *texture = std::get_if<Texture>(&value); texture && texture->isSet()) {
        const QImage image = require(assets.image(texture->image));
        words << QString::number(qHashBits(image.constBits(), image.sizeInBytes()))
              << QString::number(int(texture->flipGreen));
        for (const double number : {texture->scale.x, texture->scale.y, texture->offset.x, texture->offset.y})
            words << QString::number(float(number));
    } else if (const auto *color = std::get_if<Color>(&value)) {
        for (int i = 0; i < 4; ++i)
            words << QString::number(float((*color)[i]));
    } else if (property.isNumber()) {
        words << QString::number(float(std::get<double>(value)));
    }
    return words.join(' ');
}

class UnityRoundTripTest : public QObject
{
    Q_OBJECT

    static void exportTo(UnityProject &project, const Scene &scene, const QString &target, const QString &shader)
    {
        const ExportRequest request{target, project.folder.path("out"), {}, {{"shader", shader}}};
        require(writeFiles(require(makeExport(scene, request, project.assets)).files));
    }

private slots:
    void anExportOpensAsItWas_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("shader");
        QTest::addColumn<QString>("file");
        for (const QString &name : exportCaseNames()) {
            const auto row = [&](const char *target, const char *shader, const char *file) {
                QTest::addRow("%s: %s, %s, %s", qPrintable(name), target, shader, file)
                    << name << target << shader << file;
            };
            // These are lit per vertex, which the built-in pipeline lights per pixel.
            if (name != "per vertex, gamma" && name != "taken names" && name != "tone curve")
                row("unity", "own", "M.mat");
            row("unity-urp", "own", "M.shader");
            row("unity-urp", "own", "M.mat");
            row("unity-urp", "shared", "M.mat");
        }
    }

    void anExportOpensAsItWas()
    {
        QFETCH(const QString, name);
        QFETCH(const QString, target);
        QFETCH(const QString, shader);
        QFETCH(const QString, file);
        UnityProject project;
        const Scene scene = openExportCase(name, project.folder, project.assets);
        exportTo(project, scene, target, shader);
        const Scene opened = project.open(project.folder.path("out/" + file));
        QVERIFY2(project.warnings.isEmpty(), qPrintable(project.warnings.value(0).text()));

        const Look &before = scene.materials.first().look;
        const Look &after = opened.materials.first().look;
        QCOMPARE(opened.colorSpace, scene.colorSpace);
        QCOMPARE(after.effect.text, before.effect.text);
        QCOMPARE(after.alphaMode, before.alphaMode);
        QCOMPARE(after.shading, before.shading);
        QCOMPARE(after.twoSided, before.twoSided);
        QCOMPARE(after.clampLighting, before.clampLighting);
        for (const Property &property : before.effect.properties) {
            QCOMPARE(gist(property, after.value(property), project.assets),
                     gist(property, before.value(property), project.assets));
        }
    }

    void aNameThatUnityHasTakenStaysLinked()
    {
        UnityProject project;
        const QString effect = project.folder.write("a.geffect", R"(Properties { _ShadowBias ("Bias", Float) = 1 }
            void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) { diffuse = _ShadowBias; specular = 0; })");
        exportTo(project, project.open(effect, {{"_ShadowBias", "0.25"}}), "unity-urp", "shared");
        QCOMPARE(previewedNumber(project.look(project.folder.path("out/a.mat")), "_ShadowBias"), 0.25);
    }

    void simpleLitWithoutHighlightsHasNone()
    {
        UnityProject project;
        const QString matt = project.folder.write("a.gmaterial", R"({"glint": 1, "effect": "lambert"})");
        exportTo(project, project.open(matt), "unity-urp", "stock");
        QVERIFY(!QFileInfo::exists(project.folder.path("out/a.shader")));
        QCOMPARE(previewed(project.look(project.folder.path("out/a.mat")), "_SpecColor"),
                 Value(Color(0, 0, 0, 1)));
    }

    void emissionKeepsUnitysFlagsInStep()
    {
        UnityProject project;
        const QString glowing = project.folder.write(
            "a.gmaterial", R"({"glint": 1, "effect": "ggx", "properties": {"_EmissionColor": [1, 0, 0]}})");
        const QString file = project.folder.path("Assets/a.mat");
        VERIFY_OK(saveFile(project.open(glowing), file, SharedFiles::Inline));
        QVERIFY(project.bytesOf("a.mat").contains("m_LightmapFlags: 2"));
        QVERIFY(project.saved(file, {{"_EMISSION", "0"}}).contains("m_LightmapFlags: 4"));
    }

    void aSceneKeepsTheFlipThatAMaterialFileCannot()
    {
        UnityProject project;
        QVERIFY(QImage(2, 2, QImage::Format_RGB32).save(project.add("bump.png", {}, '2')));
        const QByteArray text = materialText(builtinStandard, "    m_TexEnvs:\n" + textureEntry("_BumpMap", '2'));
        Scene scene = project.open(project.add("a.mat", text));
        Texture bump = scene.materials.first().look.texture("_BumpMap");
        bump.flipGreen = true;
        VERIFY_OK(write(scene, {Setting::Group::Unity, scene.materials.first().id, "_BumpMap"}, bump));
        VERIFY_OK(saveFile(scene, project.folder.path("a.glint"), SharedFiles::WriteBack));
        QVERIFY(project.look(project.folder.path("a.glint")).texture("_BumpMap").flipGreen);
        QCOMPARE(project.bytesOf("a.mat"), text);
    }

    void onlyTheFirstPassSaysWhichSidesShow()
    {
        UnityProject project;
        QVERIFY(project.look(project.add("a.shader", shaderText("", "Pass { Cull Off } Pass { }"))).twoSided);
        QVERIFY(!project.look(project.add("b.shader", shaderText("", "Pass { } Pass { Cull Off }"))).twoSided);
    }

    void pastingAStrangeBlockKeepsImagesAndSides()
    {
        UnityProject project;
        Look look = openExportCase("two-sided cut-out", project.folder, project.assets).materials.first().look;
        const Texture image = look.texture("_MainTex");
        VERIFY_OK(unity::pasteBlock(look, R"(_Gloss ("", Range(8, 256)) = 20)", project.warnings));
        QCOMPARE(previewedNumber(look, "_SpecPower"), 20);
        QCOMPARE(look.texture("_MainTex").image.file, image.image.file);
        QVERIFY(look.twoSided && look.alphaMode == AlphaMode::Cutout);
    }
};

} // namespace

GLINT_TEST(UnityRoundTripTest)
#include "unity_round_trip_test.moc"
