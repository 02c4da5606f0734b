#include "core/compare/differences.h"
#include "core/documents/json/inspection.h"
#include "core/unity/save_back.h"
#include "tests/core/models/model_fixture.h"
#include "tests/core/unity/unity_fixture.h"
#include "tests/support/sample.h"
#include "tests/support/suite.h"

using namespace glint;
using namespace glint::test;

namespace {

Result<Scene> openWithAlbedo(Sample &sample, const QByteArray &texture)
{
    sample.folder.write("a.png", pngOf(Qt::red));
    sample.folder.write("a.glint",
                        R"({"glint": 1, "materials": {"M": {"properties": {"_MainTex": )" + texture
                            + R"(}}}, "nodes": [{"name": "Box", "mesh": "builtin:cube", "material": "M"}]})");
    return sample.tryOpen("a.glint");
}

class TextureSettingsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSettingIsKeptEverywhere_data()
    {
        QTest::addColumn<QString>("part");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QByteArray>("json");
        QTest::addColumn<QString>("label");
        const auto row = [](const char *part, const char *value, const QByteArray &json, const char *label) {
            QTest::addRow("%s %s", part, value) << part << value << json << label;
        };
        row("wrap", "clamp", R"("wrap": "clamp")", "wrap clamp");
        row("wrap", "mirror,repeat", R"("wrap": ["mirror", "repeat"])", "wrap mirror,repeat");
        row("filter", "nearest", R"("filter": "nearest")", "filter nearest");
        row("rotation", "-22.5", R"("rotation": -22.5)", "rotation -22.5");
        row("uv", "1", R"("uv": 1)", "second UV set");
        row("srgb", "false", R"("srgb": false)", "not sRGB");
    }

    void aSettingIsKeptEverywhere()
    {
        QFETCH(const QString, part);
        QFETCH(const QString, value);
        QFETCH(const QByteArray, json);
        QFETCH(const QString, label);
        const QString key = "_MainTex." + part;
        Sample sample;
        const Scene plain = *openWithAlbedo(sample, R"("a.png")");
        const auto saved = [&](const Scene &scene) {
            QFile::remove(sample.folder.path("b.glint"));
            require(saveFile(scene, sample.folder.path("b.glint"), SharedFiles::Inline));
            return sample.folder.read("b.glint");
        };
        Scene scene = plain;
        VERIFY_OK(applyOverrides(scene, {{key, value}}));
        QVERIFY2(saved(scene).contains(json) && saved(scene).contains(R"("glint": 2)"), saved(scene));
        QCOMPARE(textOf(sample.open("b.glint"), key), value);
        QVERIFY(printJson(inspect(scene, sample.assets)).contains(json));
        QCOMPARE(differencesBetween(plain, scene).at(0).sides[1].value.text, "a.png, " + label);

        VERIFY_OK(applyOverrides(scene, {{"_MainTex", sample.folder.path("b.png")}}));
        QCOMPARE(textOf(scene, key), value);
        VERIFY_OK(applyOverrides(scene, {{"_MainTex", sample.folder.path("a.png")}, {key, textOf(plain, key)}}));
        QCOMPARE(saved(scene), saved(plain));
        QVERIFY(saved(plain).contains(R"("glint": 1)"));
    }

    void mistakesAreExplained_data()
    {
        QTest::addColumn<QByteArray>("members");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *members, const char *message) {
            QTest::newRow(members) << QByteArray(members) << message;
        };
        row(R"("wrap": "clmap")", "_MainTex.wrap: expected repeat, clamp or mirror");
        row(R"("wrap": ["clamp"])", "two of them for U and V");
        row(R"("filter": "point")", "expected linear or nearest");
        row(R"("rotation": "90")", "expected a number");
        row(R"("rotation": 1e300)", "too large");
        row(R"("uv": 2)", "from 0 to 1");
        row(R"("srgb": 0)", "true or false");
        row(R"("gradient": [])", "from 1 to 32 stops");
        row("\"gradient\": [0, \"#ffffff\"]", "a position and a colour");
        row(R"("gradient": [[0, [255, 0, 0]]])", "colour are from 0 to 1");
        row("\"gradient\": [[0, \"#ffffff\"]], \"file\": \"a.png\"", "not both");
        row(R"("file": "a.png", "blending": "steps")", R"(needs a "gradient")");
    }

    void mistakesAreExplained()
    {
        QFETCH(const QByteArray, members);
        QFETCH(const QString, message);
        Sample sample;
        VERIFY_PROBLEM(openWithAlbedo(sample, '{' + members + '}'), message);
    }

    void aMissingSecondUvSetIsTold()
    {
        Sample sample;
        const Problems problems =
            assetProblems(*openWithAlbedo(sample, R"({"file": "a.png", "uv": 1})"), sample.assets);
        QCOMPARE(problems.size(), 1);
        QVERIFY(problems[0].text().contains(R"(M._MainTex: "Box" has no second UV set)"));
    }

    void whatUnityCannotHoldIsNamedAndKeptInTheScene()
    {
        UnityProject project;
        project.add("wall.png", pngOf(Qt::red), '2');
        const QByteArray text = materialText(builtinStandard, "    m_TexEnvs:\n" + textureEntry("_MainTex", '2'));
        const QString file = project.add("a.mat", text);
        const Scene scene = project.open(
            file,
            {{"_MainTex.wrap", "clamp"}, {"_MainTex.rotation", "30"}, {"_EmissionMap", "gradient(0 #ff0000)"}});
        for (const QString &path : {file, project.folder.path("Assets/new.mat")}) {
            Material material = scene.materials.first();
            if (path != file)
                material.look.unity = {};
            const QString loss = unity::lossesOfSaving(material, path).last().cause;
            QVERIFY2(loss.contains("_MainTex (wrap, rotation)") && loss.contains("_EmissionMap (gradient)"),
                     qPrintable(loss));
        }
        VERIFY_OK(saveFile(scene, project.folder.path("a.glint"), SharedFiles::WriteBack));
        QCOMPARE(project.bytesOf("a.mat"), text);
        QVERIFY(project.folder.read("a.glint").contains(R"("glint": 2)"));
        const Look reopened = project.look(project.folder.path("a.glint"));
        QCOMPARE(reopened.texture("_MainTex").rotation, 30);
        QVERIFY(reopened.texture("_EmissionMap").image.isGradient());
    }
};

} // namespace

GLINT_TEST(TextureSettingsTest)
#include "texture_settings_test.moc"
