#include "tests/app/program.h"
#include "tests/support/suite.h"

#include <QDir>

using namespace glint::test;

namespace {

const QStringList targets{"glsl",     "glsl-es",    "hlsl",  "unity",  "unity-urp",
                          "monogame", "gamestudio", "godot", "threejs"};

/// Seen from so far that a picture 100 pixels high shows y from -2 to 2 with no perspective.
QByteArray flatScene(const QByteArray &nodes, const QByteArray &more = R"("ambient": [1, 1, 1])")
{
    return R"({"glint": 1, "colorSpace": "gamma", "background": [0, 0, 0],
        "camera": {"position": [0, 0, 114.58], "fov": 2},
        "materials": {"W": {"effect": "lambert"}}, )"
           + more + R"(, "nodes": [)" + nodes + "]}";
}

int greyAt(const QImage &picture, double x, double y)
{
    return qGreen(picture.pixel(int(50 + 25 * x), int(50 - 25 * y)));
}

int greyCount(const QImage &picture)
{
    QSet<QRgb> seen;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x)
            seen.insert(picture.pixel(x, y));
    }
    return int(seen.size());
}

} // namespace

class OutputTest : public QObject
{
    Q_OBJECT

    QImage draw(const QString &line)
    {
        const Outcome outcome = m_here.runLine(line + " -o out.png");
        if (outcome.status != 0 || !outcome.errors.isEmpty())
            throw std::runtime_error(outcome.errors.toStdString());
        return m_here.picture("out.png");
    }

    QImage drawFlat(const QByteArray &scene, const QString &options = {})
    {
        m_here.write("flat.glint", scene);
        return draw("render flat.glint --size 100x100 " + options);
    }

private slots:
    void initTestCase() { m_here.addSample(); }

    void anEmptySceneIsItsBackground()
    {
        m_here.write("least.glint", R"({"glint": 1})");
        const QImage picture = draw("render least.glint");
        QCOMPARE(picture.size(), QSize(1280, 720));
        QCOMPARE(greyCount(picture), 1);
        QCOMPARE(picture.pixel(0, 0), qRgb(51, 51, 51));
    }

    void oneSampleLeavesEdgesHard()
    {
        const QByteArray ball = flatScene(R"({"mesh": "builtin:sphere", "material": "W"})");
        const QImage hard = drawFlat(ball, "--samples 1");
        QCOMPARE(greyCount(hard), 2);
        QCOMPARE(greyAt(hard, 0.96, 0), 255);
        QCOMPARE(greyAt(hard, 1.04, 0), 0);
        const QImage smooth = drawFlat(ball);
        QVERIFY(greyCount(smooth) > 2);
        QCOMPARE(drawFlat(ball, "--samples 4"), smooth);
    }

    void nodesArePlacedAsDocumented()
    {
        // Scaled to (1, 0, 0), which Rz turns to +Y, Rx to +Z and Ry to +X; in any other order it ends elsewhere.
        const QImage picture = drawFlat(flatScene(R"(
            {"position": [0, 1, 0], "rotation": [90, 90, 90], "scale": [2, 1, 1], "children": [
                {"mesh": "builtin:sphere", "material": "W", "position": [0.5, 0, 0], "scale": [0.1, 0.2, 0.2]}]},
            {"enabled": false, "children": [{"mesh": "builtin:sphere", "material": "W"}]})"));
        QCOMPARE(greyAt(picture, 1, 1), 255);
        QCOMPARE(greyAt(picture, 0, 0), 0);
    }

    void lightsShineAsDocumented()
    {
        const auto middle = [&](const QByteArray &light) {
            const QByteArray ball = R"({"mesh": "builtin:sphere", "material": "W"}, )";
            return greyAt(drawFlat(flatScene(ball + light, R"("ambient": [0, 0, 0])")), 0, 0);
        };
        QCOMPARE(middle(R"({"follow": "camera", "light": {"type": "directional"}})"), 255);
        QCOMPARE(middle(R"({"rotation": [0, 90, 0], "light": {"type": "directional", "direction": [1, 0, 0]}})"),
                 255);
        // A quarter remains at the radius, which scale does not change.
        QCOMPARE(middle(R"({"position": [0, 0, 6], "scale": [9, 9, 9], "light": {}})"), 64);
    }

    void everyKindOfFileIsShownLit()
    {
        for (const QString file : {"sign.obj", "brass.gmaterial", "bands.geffect", "lamp.gentity"}) {
            const QImage picture = draw("render " + file + " --size 64x64");
            QVERIFY2(picture.pixel(32, 32) != picture.pixel(0, 0), qPrintable(file));
            QCOMPARE(picture.pixel(63, 63), picture.pixel(0, 0));
        }
    }

    void eachBareCellIsTheRenderOfItsValues()
    {
        const QString sweeps = "compare brass.gmaterial --size 48x32 --sweep _SpecPower=1,10,100 "
                               "--sweep _Color=#ff0000,#0000ff";
        const QImage sheet = draw(sweeps + " --bare");
        QCOMPARE(sheet.size(), QSize(3 * 48, 2 * 32));
        const QString render = "render brass.gmaterial --size 48x32 ";
        QCOMPARE(sheet.copy(96, 0, 48, 32), draw(render + "--set _SpecPower=100 --set _Color=#ff0000"));
        QCOMPARE(sheet.copy(48, 32, 48, 32), draw(render + "--set _SpecPower=10 --set _Color=#0000ff"));
        QVERIFY(draw(sweeps).height() > sheet.height());
    }

    void statsAreOneObject()
    {
        const QJsonObject stats = m_here.runLine("render sign.obj -o out.png --size 32x32 --stats").json();
        QCOMPARE(stats["triangles"], m_here.runLine("inspect sign.obj").json()["triangles"]);
        QCOMPARE(stats["drawCalls"], 2);
        QVERIFY(stats["pipelineSwitches"].isDouble());
        QVERIFY(stats["frameMs"].toDouble() > 0);
    }

    void cachesMayBeDeleted()
    {
        const QImage cached = draw("render sign.obj --size 32x32");
        QVERIFY(QDir(m_here.path(".home/cache")).removeRecursively());
        QCOMPARE(draw("render sign.obj --size 32x32"), cached);
    }

    void aDisplayThatIsGoneDoesNotMatter()
    {
        Workplace stale;
        stale.environment.insert("DISPLAY", stale.path("gone") + ":0");
        VERIFY_RUNS(stale.run({"render", m_here.path("sign.obj"), "-o", "a.png", "--size", "8x8"}));
    }

    void exportsAreNamedAfterTheirMaterials()
    {
        m_here.write("names.glint", R"({"glint": 1, "materials": {"../a": {}, "a/b": {}, "a:b": {}, "A_B": {}}})");
        VERIFY_RUNS(m_here.runLine("export names.glint -o names --target glsl"));
        QSet<QString> folded;
        for (const QString &name : m_here.contents("names").keys()) {
            QVERIFY2(!name.contains('/') && !name.contains(':'), qPrintable(name));
            folded.insert(name.toLower());
        }
        QCOMPARE(folded.size(), 4 * 3);

        VERIFY_RUNS(m_here.runLine("export scene.glint -o one --target glsl --material Brass"));
        QCOMPARE(m_here.contents("one").keys().join(' '), "Brass.frag Brass.json Brass.vert");
        VERIFY_FAILS(m_here.runLine("export scene.glint -o none --target glsl --material Bras"), 1, "Brass");
        QVERIFY(!QFile::exists(m_here.path("none")));
    }

    void aDecimalCommaChangesNoByte()
    {
        Workplace german;
        german.addSample();
        german.environment.remove("LC_ALL");
        german.environment.insert("LC_NUMERIC", "de_DE");
#ifdef Q_OS_LINUX
        // Few machines have the locale, so the part that matters is made here.
        german.write(
            "comma",
            "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"<U002E>\"\ngrouping 3\nEND LC_NUMERIC\n");
        german.write("ascii", "<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n");
        QProcess::execute("localedef", {"-c", "--quiet", "-i", german.path("comma"), "-f", german.path("ascii"),
                                        german.path("de_DE")});
        german.environment.insert("LOCPATH", german.path());
        QProcess probe;
        probe.setProcessEnvironment(german.environment);
        probe.start("printf", {"%.1f", "1"});
        probe.waitForFinished();
        QCOMPARE(probe.readAll(), "1,0");
#endif
        QStringList lines{"save scene.glint -o same/a.glint", "mesh sign.obj -o same/a.gmesh",
                          "compare sign.obj -o same/a.png --size 64x64 --sweep _BumpScale=0.5,1.5"};
        for (const QString &target : targets)
            lines.append(QString("export scene.glint -o same/%1 --target %1").arg(target));
        for (const QString &line : std::as_const(lines)) {
            VERIFY_RUNS(m_here.runLine(line + " --set _SpecPower=1234.5"));
            VERIFY_RUNS(german.runLine(line + " --set _SpecPower=1234.5"));
        }
        const auto expected = m_here.contents("same");
        const auto found = german.contents("same");
        QCOMPARE(found.keys(), expected.keys());
        for (const auto &[name, bytes] : expected.asKeyValueRange())
            QVERIFY2(found[name] == bytes, qPrintable(name));
    }

private:
    Workplace m_here;
};

GLINT_TEST(OutputTest)
#include "output_test.moc"
