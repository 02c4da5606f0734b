#include "tests/app/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>

using namespace glint::test;

class CommandLineTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_here.addSample();
        m_here.write("broken.glint", "{\"glint\": 1,\n \"nodes\": [}");
        m_here.write("type.glint", "{\"glint\": 1,\n \"fog\": {\"end\": \"far\"}}");
        m_here.write("effect.glint", R"({"glint": 1, "materials": {"A": {"effect": "phnog"}}})");
        m_here.write("newer.glint", R"({"glint": 99})");
        m_here.write("bare.glint", "{}");
        m_here.write("empty.glint", "");
        m_here.write("cut.obj", "f 1 2 3");
        m_here.write("cut.glint", R"({"glint": 1, "nodes": [{"mesh": "cut.obj"}]})");
        m_here.write("cut.glint", R"({"glint": 1, "nodes": [{"mesh": "cut.obj"}]})");
        m_here.write("cut.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n");
        m_here.write("wrong.geffect", "Properties {}\nvoid lighting(");
        m_here.write("old.png", "old");
        m_here.write("old.glint", "old");
    }

    void helpListsEveryCommand()
    {
        const Outcome help = m_here.runLine("--help");
        VERIFY_RUNS(help);
        for (const char *command : {"render", "compare", "export", "inspect", "save", "mesh", "collect"}) {
            QVERIFY2(help.output.contains(command), command);
            QVERIFY2(m_here.run({command, "--help"}).output.contains("--set"), command);
        }
        QCOMPARE(m_here.runLine("--version").output.trimmed(), "glint " GLINT_VERSION);
    }

    void aFailureChangesNoFile_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *line, int status, const char *message) {
            QTest::newRow(line) << status << message;
        };
        row("rendr scene.glint", 2, "render");
        row("render", 2, "FILE");
        row("render scene.glint", 2, "--output");
        row("render scene.glint -o old.png --size 0x5", 2, "WxH");
        row("render scene.glint -o old.png --samples 0", 2, "--samples");
        row("render scene.glint -o old.png --backend glide", 2, "vulkan");
        row("inspect scene.glint --nonsense", 2, "--nonsense");
        row("inspect scene.glint --set radius", 2, "KEY=VALUE");
        row("compare sign.obj -o old.png", 2, "--sweep");
        row("compare scene.glint -o old.png --ladder --sweep radius=1,2", 2, "not both");
        row("save sign.obj -o new.gmesh --material Red", 2, "--material");
        row("export scene.glint -o out", 2, "--target");
        row("export scene.glint -o out --target cobol", 2, "cobol");

        row("inspect nowhere.glint", 1, "nowhere.glint: there is no such file");
        row("save broken.glint -o old.glint", 1, "broken.glint:2");
        row("render type.glint -o old.png", 1, "type.glint:2: fog.end");
        row("inspect effect.glint", 1, "phnog");
        row("inspect newer.glint", 1, "newer");
        row("inspect bare.glint", 1, "\"glint\"");
        row("inspect empty.glint", 1, "empty.glint");
        row("render cut.glint -o old.png", 1, "cut.obj");
        row("save cut.glint -o old.glint", 1, "cut.obj:3");
        row("inspect wrong.geffect", 1, "wrong.geffect:2");
        row("inspect README.md", 1, "does not open");
        row("save scene.glint -o old.png", 1, "does not write");
        row("save scene.glint -o new.gmaterial", 1, "one material");
        row("save scene.glint -o old.glint --set _Shiny=1", 1, "_Shiny");
        row("save scene.glint -o old.glint --set Blue._SpecPower=1", 1, "matches nothing");
        row("save scene.glint -o old.glint --set _SpecPower=1,5", 1, "1,5");
        row("save scene.glint -o old.glint --set _SpecPower=nan", 1, "nan");
        row("save scene.glint -o old.glint --set _Color=#12", 1, "#12");
        row("save scene.glint -o old.glint --set effect=gone.geffect", 1, "gone.geffect");
        row("compare scene.glint -o old.png --sweep _Shiny=1,2", 1, "_Shiny");
        row("compare scene.glint -o old.png --sweep _SpecPower=1,lots", 1, "lots");
        row("mesh scene.glint -o new.gmesh", 1, "model");
        row("collect scene.glint -o .", 1, "empty folder");
#ifdef Q_OS_LINUX
        row("scene.glint", 1, "needs a display");
#endif
    }

    void aFailureChangesNoFile()
    {
        QFETCH(int, status);
        QFETCH(QString, message);
        const auto before = m_here.contents();
        const Outcome outcome = m_here.runLine(QTest::currentDataTag());
        VERIFY_FAILS(outcome, status, message);
        QCOMPARE(outcome.output, "");
        QVERIFY(m_here.contents() == before);
    }

    void setChangesWhatItNames_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QByteArray>("value");
        const auto row = [](const char *change, const char *path, const char *value) {
            QTest::addRow("%s | %s", change, path) << path << QByteArray(value);
        };
        row("_SpecPower=7", "materials/Red/properties/_SpecPower/value", "7");
        row("_SpecPower=7", "materials/Brass/properties/_SpecPower/value", "7");
        row("Red._SpecPower=7", "materials/Brass/properties/_SpecPower/value", "48");
        row("Red._SpecPower=1e6", "materials/Red/properties/_SpecPower/value", "1000000");
        row("_Bands=-2.5", "materials/Banded/properties/_Bands/value", "-2.5");
        row("_Color=#ff0033", "materials/Red/properties/_Color/value", "[1,0,0.2,1]");
        row("_Color=0.1,0.2,0.3", "materials/Red/properties/_Color/value", "[0.1,0.2,0.3,1]");
        row("_Color=0.1,0.2,0.3,0.4", "materials/Red/properties/_Color/value", "[0.1,0.2,0.3,0.4]");
        row("Key.radius=500", "nodes/Key/light/radius", "500");
        row("Key.falloff=urp", "nodes/Key/light/falloff", "\"urp\"");
        row("Key.position=1,-2,3", "nodes/Key/position", "[1,-2,3]");
        row("Key.enabled=false", "nodes/Key/enabled", "false");
        row("fog.end=20 --set fog.end=30", "fog/end", "30");
        row("colorSpace=linear", "colorSpace", "\"linear\"");
        row("camera.fov=60", "camera/fov", "60");
        row("shading=vertex", "materials/Brass/shading", "\"vertex\"");
        row("effect=lambert", "materials/Banded/effect", "\"lambert\"");
        row("_Metallic=1 --set effect=ggx", "materials/Red/properties/_Metallic/value", "1");
    }

    void setChangesWhatItNames()
    {
        QFETCH(QString, path);
        QFETCH(QByteArray, value);
        const QString change = QString(QTest::currentDataTag()).section(" | ", 0, 0);
        const auto before = m_here.contents();
        QCOMPARE(m_here.runLine("inspect scene.glint --set " + change).at(path), value);
        VERIFY_RUNS(m_here.runLine("save scene.glint -o .saved/scene.glint --set " + change));
        QCOMPARE(m_here.runLine("inspect .saved/scene.glint").at(path), value);
        QVERIFY(m_here.contents() == before);
    }

    void whatIsLeftOutHasItsDefault()
    {
        m_here.write("least.glint", R"({"glint": 1})");
        const Outcome least = m_here.runLine("inspect least.glint");
        const QMap<QString, QByteArray> scene{
            {"materials", "[]"},
            {"nodes", "[]"},
            {"colorSpace", "\"linear\""},
            {"camera/position", "[0,0,4]"},
            {"camera/target", "[0,0,0]"},
            {"camera/fov", "40"},
            {"fog/mode", "\"off\""},
            {"fog/start", "2"},
            {"fog/end", "9"},
            {"fog/density", "0.1"},
            {"sky/enabled", "false"},
            {"shadows/enabled", "false"},
        };
        for (const auto &[path, value] : scene.asKeyValueRange())
            QCOMPARE(least.at(path), value);

        m_here.write("parts.glint",
                     R"({"glint": 1, "materials": {"M": {}}, "nodes": [{"name": "L", "light": {}}]})");
        const Outcome parts = m_here.runLine("inspect parts.glint");
        const QMap<QString, QByteArray> light{
            {"type", "\"point\""}, {"intensity", "1"},   {"radius", "5"},         {"direction", "[0,0,-1]"},
            {"innerAngle", "20"},  {"outerAngle", "30"}, {"falloff", "\"soft\""}, {"coefficients", "[0,0,2]"}};
        for (const auto &[key, value] : light.asKeyValueRange())
            QCOMPARE(parts.at("nodes/L/light/" + key), value);
        QCOMPARE(parts.at("materials/M/effect"), "\"blinn-phong\"");
        const QMap<QString, QByteArray> properties{{"_Color", "[1,1,1,1]"},  {"_SpecColor", "[1,1,1,1]"},
                                                   {"_SpecPower", "32"},     {"_BumpScale", "1"},
                                                   {"_UseVertexColor", "0"}, {"_EmissionColor", "[0,0,0,1]"}};
        for (const auto &[name, value] : properties.asKeyValueRange())
            QCOMPARE(parts.at("materials/M/properties/" + name + "/value"), value);
        for (const QString name : {"_MainTex", "_SpecMap", "_BumpMap", "_EmissionMap"})
            QCOMPARE(parts.at("materials/M/properties/" + name + "/type"), "\"texture\"");
    }

    void filesOpenAsPeopleSaveThem()
    {
        const QByteArray clean = m_here.read("scene.glint");
        const QByteArray expected = m_here.runLine("inspect scene.glint").output;
        const QByteArray utf16 =
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(clean));
        for (const QByteArray &bytes :
             QByteArrayList{"\xef\xbb\xbf" + clean, QByteArray(clean).replace("\n", "\r\n"),
                            "// Mine.\n" + clean + "/* The end. */", utf16}) {
            m_here.write("Прив ет.GLINT", bytes);
            const Outcome outcome = m_here.run({"inspect", "Прив ет.GLINT"});
            QCOMPARE(outcome.errors, "");
            QCOMPARE(outcome.output, expected);
        }
    }

    void anUnknownKeyIsAWarningAndIsKept()
    {
        m_here.write("more.glint", R"({"glint": 1, "nodes": [{"name": "A", "postion": [1, 2.50, 3]}]})");
        const Outcome outcome = m_here.runLine("save more.glint -o more.glint");
        VERIFY_FAILS(outcome, 0, "warning");
        QVERIFY(outcome.errors.contains("nodes[0].postion"));
        QVERIFY(m_here.read("more.glint").contains(R"("postion": [1, 2.50, 3])"));
    }

    void aDraftWithAMistakeIsNamed()
    {
        m_here.write("draft.glint", R"({"glint": 1, "materials": {"A": {"effectDraft": ["", "void lighting"]}}})");
        VERIFY_FAILS(m_here.runLine("inspect draft.glint"), 0, "the last text that compiled");
        VERIFY_FAILS(m_here.runLine("save draft.glint -o draft.geffect"), 1, ":2");
    }

    void saveWritesTheKindThatTheEndingNames()
    {
        VERIFY_RUNS(m_here.runLine("save scene.glint -o a/red.gmaterial --material Red"));
        VERIFY_RUNS(m_here.runLine("save a/red.gmaterial -o b/red.glint"));
        VERIFY_RUNS(m_here.runLine("save b/red.glint -o c/red.gentity"));
        const Outcome red = m_here.runLine("inspect c/red.gentity");
        QCOMPARE(red.errors, "");
        QCOMPARE(red.at("materials/red/properties/_SpecPower/value"), "100");
        VERIFY_RUNS(m_here.runLine("save bands.geffect -o d/bands.geffect"));
        QCOMPARE(m_here.read("d/bands.geffect"), m_here.read("bands.geffect"));
    }

    void aModelPlacedTwiceCountsOnce()
    {
        m_here.write("twice.glint", R"({"glint": 1, "nodes": [{"mesh": "sign.obj"}, {"mesh": "sign.obj"}]})");
        const QByteArray once = m_here.runLine("inspect sign.obj").at("triangles");
        QVERIFY(once.toInt() > 0);
        QCOMPARE(m_here.runLine("inspect twice.glint").at("triangles"), once);
    }

private:
    Workplace m_here;
};

GLINT_TEST(CommandLineTest)
#include "command_line_test.moc"
