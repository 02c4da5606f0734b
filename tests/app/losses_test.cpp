#include "tests/app/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonDocument>

#include <span>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

using namespace glint;
using namespace glint::test;

namespace {

constexpr const char *toonShader = R"(Shader "Mine/Toon" {
    Properties {
        _Gloss ("Gloss", Range(8, 256)) = 20 // tuned by hand
    }
    SubShader { Pass { CGPROGRAM
        float4 frag() : SV_Target { return 0.25; }
    ENDCG } }
}
)";

void paint(const Workplace &here, const QString &name, const QColor &color)
{
    QImage image(4, 4, QImage::Format_RGB32);
    image.fill(color);
    here.write(name, {});
    QVERIFY(image.save(here.path(name)));
}

QByteArray materialWith(const QByteArray &properties)
{
    return R"({"glint": 1, "properties": {)" + properties + "}}";
}

/// The colour of the image that an export's .json names.
QColor albedoOf(const Workplace &here, const QString &json)
{
    const QString file =
        QJsonDocument::fromJson(here.read("out/" + json))["textures"]["_MainTex"]["file"].toString();
    return here.picture("out/" + file).pixelColor(0, 0);
}

QStringList matchesIn(const QMap<QString, QByteArray> &files, const QString &ending, const QString &pattern)
{
    QStringList found;
    for (const auto &[name, bytes] : files.asKeyValueRange()) {
        if (name.endsWith(ending))
            found.append(QRegularExpression(pattern).match(QString::fromUtf8(bytes)).captured(1));
    }
    return found;
}

} // namespace

/// No command destroys what it was not asked to.
class LossesTest : public QObject
{
    Q_OBJECT

private slots:
    void aUnityFileOnlyEverChangesItsNumbers()
    {
        const Workplace here;
        here.addSample();
        here.write("Toon.shader", toonShader);
        here.write("Other.shader", QByteArray(toonShader).replace("0.25", "0.75"));
        VERIFY_RUNS(here.runLine("save brass.gmaterial -o Brick.mat"));
        here.write("Brick.mat", here.read("Brick.mat").replace("stringTagMap: {}", "stringTagMap: {Mine: x}"));
        const auto before = here.contents();
        for (const char *line : {"save Brick.mat -o Toon.shader", "save Other.shader -o Toon.shader",
                                 "save scene.glint --material Red -o Toon.shader", "save Toon.shader -o Brick.mat",
                                 "save brass.gmaterial -o Brick.mat"})
            VERIFY_FAILS(here.runLine(line), 1, "would lose");
        QVERIFY(here.contents() == before);

        VERIFY_RUNS(here.runLine("save Toon.shader -o toon.glint --set _Gloss=30"));
        VERIFY_RUNS(here.runLine("save toon.glint -o toon.glint --set twoSided=true"));
        QCOMPARE(here.read("Toon.shader"), toonShader);
        VERIFY_RUNS(here.runLine("save toon.glint -o Toon.shader"));
        QCOMPARE(here.read("Toon.shader"), QByteArray(toonShader).replace("= 20", "= 30"));

        VERIFY_FAILS(here.runLine("save Brick.mat -o Other.shader --force"), 0, "kept as Other.shader.bak");
        QCOMPARE(here.read("Other.shader.bak"), before["Other.shader"]);
    }

    void aScriptMayWriteItsOwnOutputAgain()
    {
        const Workplace here;
        here.addSample();
        for (const char *ending : {"mat", "shader", "geffect", "gmaterial", "glint"}) {
            for (const char *effect : {"phong", "ggx"})
                VERIFY_RUNS(
                    here.runLine(QString("save brass.gmaterial -o out/a.%1 --set effect=%2").arg(ending, effect)));
        }
        QCOMPARE(here.contents("out").size(), 5);
    }

    void handWrittenCodeIsKept()
    {
        const Workplace here;
        here.addSample();
        const QByteArray code = here.read("bands.geffect");
        VERIFY_FAILS(here.runLine("save brass.gmaterial -o bands.geffect"), 0, "kept as bands.geffect.bak");
        QCOMPARE(here.read("bands.geffect.bak"), code);

        here.write("own.gmaterial", R"({"glint": 1, "effect": "own.geffect", "effectText":
            ["void lighting(Surface s, Light l, out float3 d, out float3 h) { d = 0.123; h = 0; }"]})");
        VERIFY_FAILS(here.runLine("save own.gmaterial -o own.gmaterial --set effect=lambert"), 1, "nowhere else");
        VERIFY_RUNS(here.runLine("save own.gmaterial -o own.glint --set effect=lambert"));
        QVERIFY(here.read("own.glint").contains("0.123"));
    }

    void noOutputReplacesAnInput_data()
    {
        QTest::addColumn<QString>("line");
        for (const char *line :
             {"render wall.gmaterial -o wall.png", "render wall.gmaterial -o wall.png --set _MainTex=none",
              "render wall.gmaterial -o spare.png", "render sign.obj -o wall.png --set _MainTex=wall.png",
              "compare sign.obj -o checks.png --sweep _MainTex=none,checks.png",
              "compare sign.obj -o wall.png --sweep material=wall.gmaterial,brass.gmaterial",
              "save scene.glint -o brass.gmaterial --material Red",
              "save scene.glint -o bands.geffect --material Red", "render covered.glint -o photo.png",
              "export Toon.shader -o . --target unity", "mesh a.gmesh -o a.gmesh --set _SpecPower=3"})
            QTest::newRow(line) << line;
    }

    void noOutputReplacesAnInput()
    {
        QFETCH(QString, line);
        const Workplace here;
        here.addSample();
        paint(here, "wall.png", Qt::red);
        paint(here, "spare.png", Qt::blue);
        here.write("wall.gmaterial", materialWith(R"("_MainTex": "wall.png", "_OcclusionMap": "spare.png")"));
        here.write("Toon.shader", toonShader);
        paint(here, "photo.png", Qt::green);
        here.write("sign.mtl", here.read("sign.mtl") + "newmtl Front\nmap_Kd photo.png\n");
        here.write("covered.glint",
                   R"({"glint": 1, "materials": {"M": {}}, "nodes": [{"mesh": "sign.obj", "material": "M"}]})");
        VERIFY_RUNS(here.runLine("mesh sign.obj -o a.gmesh"));
        const auto before = here.contents();
        VERIFY_FAILS(here.runLine(line + (line.contains(".png") ? " --size 16x16" : "")), 1, "one of the inputs");
        QVERIFY(here.contents() == before);
    }

    void twoTargetsShareAFolder_data()
    {
        QTest::addColumn<QStringList>("targets");
        for (const QString pair :
             {"hlsl glsl", "glsl hlsl", "glsl glsl-es hlsl", "monogame gamestudio", "unity unity-urp"})
            QTest::newRow(qPrintable(pair)) << pair.split(' ');
    }

    void twoTargetsShareAFolder()
    {
        QFETCH(const QStringList, targets);
        const Workplace here;
        here.write("Red.gmaterial", materialWith({}));
        QMap<QString, QByteArray> earlier;
        for (const QString &target : targets + targets) {
            VERIFY_RUNS(here.runLine("export Red.gmaterial -o out --target " + target));
            QDir(here.path(".home/cache")).removeRecursively(); // as on a colleague's computer
            const auto now = here.contents("out");
            for (const auto &[name, bytes] : earlier.asKeyValueRange())
                QVERIFY2(now[name] == bytes, qPrintable(name));
            QVERIFY(!earlier.isEmpty() || now.keys().filter("Red-").isEmpty());
            earlier = now;
        }
        QVERIFY(earlier.keys().filter(".bak").isEmpty());
        for (const QString &target : targets)
            VERIFY_RUNS(here.runLine("verify Red.gmaterial --from out --target " + target));
    }

    void imagesOfOneNameAreNumberedAcrossExports()
    {
        const Workplace here;
        const auto exportBoth = [&] {
            for (const QString name : {"a", "b"})
                QCOMPARE(here.runLine(QString("export %1/%1.gmaterial -o out --target glsl").arg(name)).errors,
                         "");
        };
        for (const QString name : {"a", "b"})
            here.write(name + '/' + name + ".gmaterial", materialWith(R"("_MainTex": "albedo.png")"));
        paint(here, "a/albedo.png", Qt::red);
        paint(here, "b/albedo.png", Qt::green);
        exportBoth();
        QCOMPARE(albedoOf(here, "a.json"), QColor(Qt::red));
        QCOMPARE(albedoOf(here, "b.json"), QColor(Qt::green));

        paint(here, "b/albedo.png", Qt::blue);
        exportBoth();
        QCOMPARE(albedoOf(here, "a.json"), QColor(Qt::red));
        QCOMPARE(albedoOf(here, "b.json"), QColor(Qt::blue));
        QCOMPARE(here.contents("out").keys().filter("albedo"), (QStringList{"albedo 2.png", "albedo.png"}));

        QDir(here.path(".home/cache")).removeRecursively(); // as on a colleague's computer
        paint(here, "b/albedo.png", Qt::white);
        VERIFY_FAILS(here.runLine("export b/b.gmaterial -o out --target glsl"), 0, "kept as albedo 2.png.bak");
        QCOMPARE(albedoOf(here, "a.json"), QColor(Qt::red));
        QCOMPARE(here.picture("out/albedo 2.png").pixelColor(0, 0), QColor(Qt::white));
    }

    void aUnityProjectGetsNoGuidOrShaderNameTwice()
    {
        const Workplace here;
        here.write("Game/ProjectSettings/ProjectSettings.asset", "");
        for (const QString folder : {"a", "b"}) {
            paint(here, folder + "/wall.png", Qt::red);
            here.write(folder + "/scene.glint",
                       R"({"glint": 1, "materials": {"Red": {"properties": {"_MainTex": "wall.png"}}}})");
        }
        const auto exportAll = [&] {
            for (const char *route : {"a/scene.glint -o Game/Assets/1", "b/scene.glint -o Game/Assets/2",
                                      "a/scene.glint -o Game/Assets/3"})
                VERIFY_RUNS(here.runLine(QString("export %1 --target unity").arg(route)));
        };
        exportAll();
        const auto project = here.contents("Game/Assets");
        const QStringList guids = matchesIn(project, ".meta", R"(guid: (\w+))");
        QCOMPARE(QSet(guids.begin(), guids.end()).size(), 9);
        QCOMPARE(matchesIn(project, ".shader", "Shader \"(.*)\""),
                 (QStringList{"Glint/Red", "Glint/Red (2)", "Glint/Red (3)"}));
        QCOMPARE(matchesIn(project, ".mat", R"(m_Shader: .*guid: (\w+))"),
                 matchesIn(project, ".shader.meta", R"(guid: (\w+))"));
        QVERIFY(project["1/Red.shader.meta"].contains("0b67fb2367dabbaea61e56066252aab8")); // as 0.1.0 made it
        exportAll();
        QVERIFY(here.contents("Game/Assets") == project);
    }

    void onlyImagesAndModelsTravel()
    {
        const Workplace here;
        here.write("home/secret.txt", "password");
        paint(here, "home/photo.png", Qt::red);
        paint(here, "mail/own.png", Qt::blue);
        here.write("mail/a.obj", "mtllib ../home/secret.txt\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        here.write("mail/a.glint", R"({"glint": 1, "nodes": [{"mesh": "a.obj"}],
            "materials": {"M": {"effect": "lambert", "properties": {"_MainTex": "own.png",
                "_EmissionMap": "../home/secret.txt", "_SpecMap": "../home/photo.png", "_MetallicMap": "../home/photo.png"}}},
            "snapshots": [{"name": "S", "picture": "../home/secret.txt"}]})");
        const Outcome collected = here.runLine("collect mail/a.glint -o box");
        VERIFY_FAILS(collected, 0, "secret.txt: this is no image or model");
        VERIFY_FAILS(collected, 0, "photo.png: this file lies outside the scene's folder");
        QVERIFY(!collected.errors.contains("own.png"));
        QCOMPARE(here.contents("box").keys().join(' '),
                 "a.glint models/a/a.obj textures/own.png textures/photo.png");

        for (const QString target :
             {"glsl", "glsl-es", "hlsl", "unity", "unity-urp", "unity-urp --option shader=shared",
              "unity-urp --option shader=stock", "godot", "monogame", "gamestudio", "threejs"}) {
            VERIFY_RUNS(here.runLine("export mail/a.glint -o out --material M --target " + target));
            const QString names = here.contents("out").keys().join(' ');
            QVERIFY2(names.contains("own.png") && !names.contains("photo") && !names.contains("secret"),
                     qPrintable(target + ": " + names));
            QDir(here.path("out")).removeRecursively();
        }
    }

    void aModelsBuffersTravelWhateverTheyAreCalled()
    {
        const Workplace here;
        const QList<float> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
        here.write("tri.data", QByteArrayView(std::as_bytes(std::span(corners))).toByteArray());
        here.write("tri.gltf",
                   R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{"uri": "tri.data", "byteLength": 36}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}]})");
        QCOMPARE(here.runLine("collect tri.gltf -o box").errors, "");
        QCOMPARE(here.runLine("inspect box/tri.glint").at("triangles"), "1");
    }

    void pathsWorkByEitherSpellingOfAFolder()
    {
#ifdef Q_OS_UNIX
        const Workplace here;
        paint(here, "art/wall.png", Qt::red);
        here.write("art/wall.gmaterial", materialWith(R"("_MainTex": "wall.png")"));
        QVERIFY(QDir().mkpath(here.path("deep/er/scenes")));
        QVERIFY(QFile::link(here.path("deep/er/scenes"), here.path("link")));
        VERIFY_RUNS(here.runLine("save art/wall.gmaterial -o link/a.gmaterial"));
        VERIFY_RUNS(here.runLine("save art/wall.gmaterial -o deep/er/scenes/b.gmaterial"));
        QVERIFY(QFile::link(here.path("art/wall.gmaterial"), here.path("alias.gmaterial")));
        here.write("link/released.gmaterial", materialWith(R"("_MainTex": "../art/wall.png")"));
        for (const QString file :
             {"link/a", "link/b", "deep/er/scenes/a", "deep/er/scenes/b", "alias", "link/released"})
            QCOMPARE(here.run({"inspect", file + ".gmaterial"}).errors, "");
        VERIFY_RUNS(here.runLine("save alias.gmaterial -o alias.gmaterial --set twoSided=true"));
        QVERIFY(here.read("art/wall.gmaterial").contains("\"wall.png\""));
#else
        QSKIP("links are Unix's");
#endif
    }

    void aMissingModelKeepsItsPath()
    {
        const Workplace here;
        here.write("a.glint", R"({"glint": 1, "materials": {"M": {}}, "nodes": [{"mesh": "builtin:cube"},
            {"mesh": "gone/chair.obj", "materials": {"Seat": "M"}}, {"mesh": "off.glb", "enabled": false}]})");
        VERIFY_FAILS(here.runLine("render a.glint -o a.png --size 16x16"), 0, "chair.obj: there is no such file");
        VERIFY_FAILS(here.runLine("save a.glint -o b/b.glint"), 0, "off.glb");
        for (const char *part : {"../gone/chair.obj", "../off.glb", R"("Seat": "M")"})
            QVERIFY2(here.read("b/b.glint").contains(part), part);
    }

    void anExportMayHaveMoreFilesThanCanBeOpen()
    {
#ifdef Q_OS_UNIX
        Workplace here;
        QByteArrayList materials;
        for (int i = 0; i < 20; ++i)
            materials.append("\"M" + QByteArray::number(i) + "\": {}");
        here.write("a.glint", R"({"glint": 1, "materials": {)" + materials.join(',') + "}}");
        here.beforeStart = [] {
            const rlimit files{32, 32};
            setrlimit(RLIMIT_NOFILE, &files);
        };
        VERIFY_RUNS(here.runLine("export a.glint -o out --target unity"));
        QCOMPARE(here.contents("out").size(), 80);
#else
        QSKIP("it limits a process as only Unix does");
#endif
    }
};

GLINT_TEST(LossesTest)
#include "losses_test.moc"
