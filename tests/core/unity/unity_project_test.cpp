#include "core/documents/document_files.h"
#include "core/editing/edits.h"
#include "core/shading/effects.h"
#include "core/unity/clipboard.h"
#include "core/unity/drives.h"
#include "core/unity/save_back.h"
#include "tests/core/unity/unity_fixture.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

using namespace glint;
using namespace glint::test;

namespace {

const QByteArray urpLit = "{fileID: 4800000, guid: 933532a4fcc9baf4fa0491de14d08ed7, type: 3}";
const QByteArray tutorial =
    shaderText(R"(_Diffuse ("Diffuse", Color) = (1, 0, 0, 1) _Gloss ("Gloss", Range(8, 256)) = 20
    _Other ("Other", Float) = 7 [HideInInspector] _Hidden ("", Float) = 0 _Tex ("", 2D) = "white" {})");

QByteArray glossy(const QByteArray &gloss, const QByteArray &other = "1")
{
    return materialText(shaderReference('1'),
                        "    m_Floats:\n    - _Gloss: " + gloss + "\n    - _Other: " + other + '\n');
}

class UnityProjectTest : public QObject
{
    Q_OBJECT

private slots:
    void recognisesScales_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("effect");
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("value");
        const auto row = [](const QByteArray &property, const QByteArray &code, const char *effect,
                            const char *name, double value) {
            QTest::newRow(property + code)
                << shaderText(property, "CGPROGRAM\n" + code + "\nENDCG") << effect << name << value;
        };
        row("_Shininess (\"\", Range(0.01, 1)) = 0.078125", "", "unity-blinn", "_SpecPower", 10);
        row("_Shininess (\"\", Float) = 10", "", "blinn-phong", "_SpecPower", 10);
        row("_Gloss (\"\", Range(8, 256)) = 20", "// reflect(l, n)", "blinn-phong", "_SpecPower", 20);
        row("_Gloss (\"\", Range(8, 256)) = 20", "r = reflect(l, n);", "phong", "_SpecPower", 20);
        row("_Gloss (\"\", Range(0, 1)) = 0.3", "", "ggx", "_Smoothness", 0.3);
        row("_Specular (\"\", Range(0, 1)) = 0.5", "#pragma surface s BlinnPhong", "unity-blinn", "_SpecPower",
            64);
        row("_Smoothness (\"\", Range(0, 1)) = 0.5", "UniversalFragmentBlinnPhong(a)", "unity-blinn", "_SpecPower",
            64);
        row("_Roughness (\"\", Range(0, 1)) = 0.25", "", "ggx", "_Smoothness", 0.75);
        row("_Cutoff (\"\", Range(0, 1)) = 0.25", "", "lambert", "_Cutoff", 0.25);
    }

    void recognisesScales()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, name);
        UnityProject project;
        const Look look = project.look(project.add("a.shader", text));
        QTEST(look.effect.name, "effect");
        QTEST(previewedNumber(look, name), "value");
    }

    void drivesBothWays()
    {
        UnityProject project;
        const QString file = project.add("a.shader", shaderText("_Shininess (\"\", Range(0, 1)) = 0.5"));
        QCOMPARE(previewedNumber(project.look(file, {{"_Shininess", "0.25"}}), "_SpecPower"), 32);
        QCOMPARE(project.saved(file, {{"_SpecPower", "256"}}), shaderText("_Shininess (\"\", Range(0, 1)) = 2"));
        // An exponent of 30 is a smoothness of 1 - (2 / 32)^(1/4).
        QCOMPARE(
            previewedNumber(project.look(file, {{"_Shininess", "0.234375"}, {"effect", "ggx"}}), "_Smoothness"),
            0.5);
    }

    void theShaderDecidesWhatIsLive()
    {
        UnityProject project;
        const QByteArray values =
            "    m_Floats:\n    - _Glossiness: 0.25\n    - _Metallic: 0.5\n    - _Mode: 1\n    - _Smoothness: 0.75\n    - _Surface: 1\n"
            "    m_Colors:\n    - _BaseColor: {r: 0, g: 1, b: 0, a: 1}\n    - _Color: {r: 1, g: 0, b: 0, a: 1}\n"
            "    - _EmissionColor: {r: 0.5, g: 0.5, b: 0.5, a: 1}\n";
        const QString old = project.add(
            "standard.mat", materialText(builtinStandard, values, "  m_ShaderKeywords: \n  m_LightmapFlags: 4\n"));
        const Look standard = project.look(old);
        QCOMPARE(previewed(standard, "_Color"), Value(Color(1, 0, 0, 1)));
        QCOMPARE(previewedNumber(standard, "_Smoothness"), 0.25);
        QVERIFY(std::abs(previewedNumber(standard, "_Metallic") - 0.214041) < 1e-6);
        QCOMPARE(standard.alphaMode, AlphaMode::Cutout);
        QCOMPARE(previewed(standard, "_EmissionColor"), Value(Color(0, 0, 0, 1)));
        QVERIFY(std::abs(std::get<Color>(previewed(project.look(old, {{"_EMISSION", "on"}}), "_EmissionColor")).r
                         - 0.214041)
                < 1e-6);
        QCOMPARE(project.saved(old, {{"_EMISSION", "on"}}),
                 materialText(builtinStandard, values, "  m_ShaderKeywords: _EMISSION\n  m_LightmapFlags: 2\n"));

        const QString file =
            project.add("urp.mat", materialText(urpLit, values, "  m_ValidKeywords:\n  - _EMISSION\n"));
        const Look urp = project.look(file, {{"_Color", "#0000ff"}});
        QCOMPARE(previewed(urp, "_Color"), Value(Color(0, 1, 0, 1)));
        QCOMPARE(previewedNumber(urp, "_Smoothness"), 0.75);
        QCOMPARE(previewed(urp, "_EmissionColor"), Value(Color(0.5, 0.5, 0.5, 1)));
        QCOMPARE(urp.alphaMode, AlphaMode::Blend);
        QCOMPARE(project.look(file, {{"preview._Color", "#0000ff"}}).unity->values["_BaseColor"],
                 Value(Color(0, 0, 1, 1)));

        const Look unknown = project.look(project.add("lost.mat", materialText(shaderReference('9'), values)));
        QCOMPARE(previewed(unknown, "_Color"), Value(Color(0, 1, 0, 1)));
        QCOMPARE(project.warnings, Problems());
    }

    void findsAssetsAndFollowsVariants()
    {
        UnityProject project;
        project.folder.write("ProjectSettings/ProjectSettings.asset",
                             "PlayerSettings:\n  m_ActiveColorSpace: 0\n");
        project.folder.write("Packages/p/a.shader.meta", "\xef\xbb\xbf"
                                                         "fileFormatVersion: 2\r\nguid: "
                                                             + unityGuid('1') + "\r\n");
        project.folder.write(
            "Packages/p/a.shader",
            shaderText(
                R"(_MainTex ("", 2D) = "" _BumpMap ("", 2D) = "bump" _Gloss ("", Float) = 9 _Other ("", Float) = 7)"));
        const QString image = project.add("Far/away/wall.png", "", '2');
        project.add("Far/root.mat",
                    materialText(shaderReference('1'), "    m_TexEnvs:\n" + textureEntry("_BumpMap", '8')
                                                           + textureEntry("_MainTex", '2', "3")
                                                           + "    m_Floats:\n    - _Gloss: 10\n"),
                    '3');
        const auto variant = [](char parent, const QByteArray &floats) {
            return materialText(shaderReference('1'), "    m_TexEnvs: []\n    m_Floats:" + floats,
                                "  m_Parent: {fileID: 2100000, guid: " + unityGuid(parent) + ",\n    type: 2}\n");
        };
        project.add("middle.mat", variant('3', "\n    - _Gloss: 50\n"), '4');
        const QString file = project.add("Near/leaf.mat", variant('4', " []\n"));
        const Scene scene = project.open(file);
        const Look &look = scene.materials[0].look;
        QCOMPARE(scene.colorSpace, ColorSpace::Gamma);
        QCOMPARE(previewedNumber(look, "_SpecPower"), 50);
        QCOMPARE(look.unity->values["_Other"], Value(7.0));
        QCOMPARE(look.texture("_MainTex"), (Texture{.image = {image}, .scale = {3, 1}}));
        QVERIFY(project.warnings.first().cause.contains("no image file for _BumpMap"));
        QVERIFY(project.declared(file).isEmpty());
        QCOMPARE(project.saved(file, {{"_Gloss", "60"}}), variant('4', "\n    - _Gloss: 60\n"));
        QVERIFY(project.saved(file, {{"_MainTex.scale", "5,1"}}).contains(textureEntry("_MainTex", '2', "5")));

        project.add("middle.mat", variant('4', " []\n"), '4');
        project.open(file);
        QVERIFY(project.warnings.last().cause.contains("descends from itself"));
    }

    void savesImagesByGuid()
    {
        UnityProject project;
        const QString file = project.add(
            "a.mat", materialText(builtinStandard, "    m_TexEnvs:\n" + textureEntry("_BumpMap", '8')));
        QCOMPARE(project.saved(file, {{"_BumpMap", project.add("n.png", "", '2')}}),
                 materialText(builtinStandard, "    m_TexEnvs:\n" + textureEntry("_BumpMap", '2'),
                              "  m_ShaderKeywords: _NORMALMAP\n"));
        QVERIFY(project.saved(file, {{"_BumpMap", "none"}}).contains("m_Texture: {fileID: 0}\n"));
        const QByteArray before = project.bytesOf("a.mat");
        VERIFY_PROBLEM(
            saveFile(project.open(file, {{"_BumpMap", project.add("new.png", "")}}), file, SharedFiles::WriteBack),
            "new.png has none");
        QCOMPARE(project.bytesOf("a.mat"), before);
    }

    void keepsWhatUnityChanged()
    {
        UnityProject project;
        project.add("a.shader", tutorial, '1');
        const QString file = project.add("a.mat", glossy("10"));
        Scene scene = project.open(file, {{"_Gloss", "30"}});
        project.add("a.mat", glossy("10", "2"));
        DocumentFiles files(scene);
        QStringList asked;
        const auto save = [&](Answer answer) {
            const auto plan = [&](const Scene &now) { return planSave(now, file, SharedFiles::WriteBack); };
            const auto ask = [&](const Question &question) {
                asked.append(question.concerns.first().cause);
                return answer;
            };
            if (const auto saved = project.sure(files.save(scene, project.assets, plan, ask)))
                scene = saved->scene;
        };
        save(Answer::Cancel);
        QCOMPARE(project.bytesOf("a.mat"), glossy("30", "2"));

        VERIFY_OK(applyOverrides(scene, {{"_Gloss", "40"}, {"effect", "phong"}}));
        project.add("a.mat", glossy("50", "3"));
        save(Answer::Cancel);
        QVERIFY2(asked.size() == 1 && asked[0].endsWith("(yours 40, theirs 50)"), qPrintable(asked.join('\n')));
        QCOMPARE(project.bytesOf("a.mat"), glossy("50", "3"));
        QCOMPARE(scene.materials[0].look.effect.name, "phong");
        save(Answer::Write);
        QCOMPARE(project.bytesOf("a.mat"), glossy("40", "3"));

        scene.materials[0] = {.id = scene.materials[0].id, .name = "Other", .look = defaultLook()};
        VERIFY_PROBLEM(saveFile(scene, file, SharedFiles::WriteBack), "no material is linked");
    }

    void scenesKeepWhatTheFileCannot()
    {
        UnityProject project;
        const QString shader = project.add("a.shader", tutorial);
        const QString image = project.add("t.png", "");
        Scene scene = project.open(shader, {{"_Other", "8"}, {"_Tex", image}, {"twoSided", "true"}});
        unity::setDrive(scene.materials[0].look, "_SpecPower", Drive{"_Other", DriveScale::Shininess});
        const QString file = project.folder.path("a.glint");
        for (const SharedFiles shared : {SharedFiles::Inline, SharedFiles::WriteBack}) {
            VERIFY_OK(saveFile(scene, file, shared));
            const bool isWrittenBack = shared == SharedFiles::WriteBack;
            QCOMPARE(project.bytesOf("a.shader"),
                     QByteArray(tutorial).replace("= 7", isWrittenBack ? "= 8" : "= 7"));
            const Material again = project.open(file).materials[0];
            QVERIFY(again.isInOwnFile());
            UnityLink expected = *scene.materials[0].look.unity;
            std::ranges::find(expected.properties, "_Other", &Property::name)->defaultValue =
                isWrittenBack ? 8.0 : 7.0;
            QCOMPARE(again.look.unity->code->text().toUtf8(), project.bytesOf("a.shader"));
            expected.code = again.look.unity->code;
            QVERIFY(*again.look.unity == expected);
            QCOMPARE(previewedNumber(again.look, "_SpecPower"), 1024);
            QVERIFY(again.look.twoSided);
        }
        QCOMPARE(project.warnings, Problems());
    }

    void modelsFollowTheirMeta()
    {
        UnityProject project;
        project.add("a.shader", tutorial, '1');
        const QString paint = project.add("Shared/Paint.mat", glossy("10"), '2');
        project.add("m.mtl", "newmtl A\nKd 0 0 1\nnewmtl B\nKd 0 1 0\n");
        const QByteArray mesh = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl A\nf 1 2 3\nusemtl B\nf 3 2 1\n";
        const QByteArray settings =
            "ModelImporter:\n  externalObjects:\n  - first:\n      type: UnityEngine:Material\n      name: A\n"
            "    second: {fileID: 2100000, guid: "
            + unityGuid('2')
            + ", type: 2}\n"
              "  materials:\n    materialLocation: 1\n  meshes:\n    globalScale: .25\n    useFileScale: 1\n";
        Scene scene = project.open(project.add("m.obj", mesh, '3', settings), {{"Paint._Gloss", "70"}});
        QCOMPARE(scene.nodes[0].scale, glm::dvec3(0.25));
        QCOMPARE(scene.material(scene.nodes[0].partMaterials["A"])->file, paint);
        QCOMPARE(scene.material(scene.nodes[0].partMaterials["B"])->home, Home::Model);
        VERIFY_OK(saveFile(scene, project.folder.path("a.glint"), SharedFiles::WriteBack));
        QCOMPARE(project.bytesOf("Shared/Paint.mat"), glossy("70"));
        scene = project.open(project.folder.path("a.glint"));
        QCOMPARE(previewedNumber(scene.material(scene.nodes[0].partMaterials["A"])->look, "_SpecPower"), 70);

        const QString named = project.add("Materials/B.mat", glossy("10"));
        scene =
            project.open(project.add("old.obj", mesh, '4', "ModelImporter:\n  materials:\n    materialName: 1\n"));
        QCOMPARE(scene.material(scene.nodes[0].partMaterials["B"])->file, named);
    }

    void copiesAndPastesBlocks()
    {
        UnityProject project;
        Look look{.effect = builtinEffect("toon")};
        const Look source{.effect = look.effect, .values = {{"_Color", Color(0.5, 0.25, 0, 1)}}};
        VERIFY_OK(unity::pasteBlock(look, unity::copiedBlock(source), project.warnings));
        QVERIFY(!look.unity);
        QCOMPARE(previewed(look, "_Color"), source.values["_Color"]);

        VERIFY_PROBLEM(unity::pasteBlock(look, "Properties {\n _A (\"\" Float) = 1 }", project.warnings),
                       ":2:9: expected \",\"");
        const QString line = "[Toggle(X)] _On (\"On\", Int) = 1";
        VERIFY_OK(unity::pasteBlock(look, line + "\n_Gloss (\"\", Float) = 12", project.warnings));
        QCOMPARE(previewedNumber(look, "_SpecPower"), 12);
        QVERIFY(unity::copiedBlock(look).contains("    " + line + '\n'));

        Look linked = project.look(project.add("a.shader", tutorial));
        VERIFY_OK(unity::pasteBlock(linked, unity::copiedBlock(look), project.warnings));
        QCOMPARE(linked.unity->values["_Gloss"], Value(12.0));
        QVERIFY(project.warnings.last().cause.contains("no place for _On"));
    }

    void writesAnyMaterialAsAUnityFile()
    {
        UnityProject project;
        for (const Choice &effect : builtinEffects()) {
            const Scene scene = project.open("preset:materials/red-plastic.gmaterial",
                                             {{"effect", effect.name}, {"twoSided", "on"}});
            const QString file = project.folder.path("new.shader");
            VERIFY_OK(saveFile(scene, file, SharedFiles::Inline));
            const Look look = project.look(file);
            QVERIFY(look.twoSided && look.effect == scene.materials[0].look.effect);
            for (const Property &property : look.effect.properties)
                QCOMPARE(look.value(property), scene.materials[0].look.value(property));
        }
        const QString file = project.folder.path("new.mat");
        VERIFY_OK(saveFile(project.open(project.add("a.shader", tutorial)), file, SharedFiles::Inline));
        QVERIFY(project.declared(file).contains("_Shininess float 0.15625"));
        QCOMPARE(previewed(project.look(file), "_Color"), Value(Color(1, 0, 0, 1)));
        const QString own = project.folder.path("Assets/own.mat");
        VERIFY_OK(saveFile(project.open(project.add("a.shader", tutorial, '1'), {{"_Other", "3"}}), own,
                           SharedFiles::Inline));
        QCOMPARE(project.look(own).unity->shaderName, "Test/One");
        QVERIFY(project.declared(own).contains("_Other float 3"));
    }
};

} // namespace

GLINT_TEST(UnityProjectTest)
#include "unity_project_test.moc"
