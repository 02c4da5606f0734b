#include "core/documents/json/inspection.h"
#include "core/unity/writing.h"
#include "tests/core/unity/unity_fixture.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QStringEncoder>

using namespace glint;
using namespace glint::test;

namespace {

/// A file that has a place for each of its numbers, so that the test can say what a save must give.
struct Generated
{
    QByteArrayList pieces{{}}; ///< Text, a number, text...
    QStringList keys;          ///< Of each number.
    QStringList names;

    void text(const QByteArray &text) { pieces.last() += text; }

    void number(const QString &key, const QByteArray &spelling)
    {
        keys << key;
        pieces << spelling << QByteArray();
    }
};

class Generator
{
public:
    explicit Generator(quint32 seed) : m_random(seed), m_end(pick({"\n", "\r\n"})) {}

    int below(qsizetype count) { return m_random.bounded(int(count)); }
    QByteArray pick(const QByteArrayList &options) { return options[below(options.size())]; }

    Generated shader()
    {
        Generated file;
        file.text(pick({"", "\xef\xbb\xbf"}) + gap() + "Shader" + gap() + "\"Properties {\"" + gap() + '{'
                  + gap());
        file.text(pick({"", "CGINCLUDE Properties { \" ENDCG "}) + pick({"Properties", "properties"}) + gap()
                  + '{');
        for (int i = 1 + below(12); i > 0; --i) {
            const QByteArray name = "_P" + QByteArray::number(i);
            file.names << name;
            file.text(m_end + gap() + pick({"", "[HDR]", "[Header(A b)] [Space]", "[List(A(x),0,B,1)]"}) + gap()
                      + name + gap() + "(\"" + pick({"", "a, (b) [c] //", "\xd1\xd5\x81\x5c", "\xc3\xa9"}) + "\","
                      + gap());
            if (below(2)) {
                file.text(pick({"Float", "FLOAT", "Int", "Range(-1, .5)", "range (10,0.1)"}) + ')' + gap() + '='
                          + gap());
                file.number(name, spelling());
                continue;
            }
            file.text("Color)=(");
            for (const char part : QByteArray(below(2) ? "rgb" : "rgba")) {
                file.text(part == 'r' ? gap() : gap() + ',');
                file.number(name + '.' + part, spelling());
            }
            file.text(")");
        }
        file.text(gap() + '}' + gap() + "SubShader { Pass { } } }" + gap());
        return file;
    }

    Generated material()
    {
        const QByteArray entry = pick({"    - @: ", "    - first:\n        name: @\n      second: ",
                                       "      data:\n        first:\n          name: @\n        second: "});
        const QByteArray other = "--- !u!114 &-63\nMonoBehaviour:\n  m_Name: \xc3\xa9\x92\n";
        Generated file;
        file.text(pick({"", "\xef\xbb\xbf"})
                  + materialText(shaderReference('9'), {}).replace("--- ", pick({"", other}) + "--- "));
        for (const QByteArray section : {"m_Floats", "m_Colors"}) {
            file.text("    " + section + ":\n");
            for (int i = 1 + below(6); i > 0; --i) {
                const QByteArray name = section.mid(1) + QByteArray::number(i);
                file.names << name;
                file.text(QByteArray(entry).replace('@', name));
                if (section == "m_Floats")
                    file.number(name, spelling());
                for (const char part : QByteArray(section == "m_Colors" ? "rgba" : "")) {
                    file.text((part == 'r' ? "{" : pick({", ", ",\n            "})) + part + ": ");
                    file.number(name + '.' + part, spelling());
                }
                file.text((section == "m_Colors" ? "}" : "") + pick({"\n", " # caf\xc3\xa9\n"}));
            }
        }
        file.text(pick({"", other}));
        for (QByteArray &piece : file.pieces)
            piece.replace('\n', m_end);
        return file;
    }

private:
    QByteArray spelling() { return pick({"0", "1.0", ".5", "2.", "-0", "-.25", "0.100000001", "12"}); }
    QByteArray gap() { return pick({"", "", " ", "\t", m_end, "/* } \xb9\xe2 */", "// \" \x92" + m_end}); }

    QRandomGenerator m_random;
    QByteArray m_end;
};

class UnityTextTest : public QObject
{
    Q_OBJECT

private slots:
    void readsEveryFormOfDeclaration()
    {
        UnityProject project;
        const QString file = project.add("a.shader", "// Properties { _No }\n" + shaderText(R"(
            [Header(Main maps)]
            [NoScaleOffset] _MainTex ("Albedo (RGB), [A]", 2d) = "white" {}
            // _Gone ("", Float) = 1
            _Cube ("", CUBE) = "" { TexGen CubeReflect } /* _Also ("", Float) = 1 */
            _Bare ("", any) = "grey"
            [Enum(PBR(Unity Metallic),0,Other,1)] Mode ("", int) = 1.0
            _Count ("", Integer) = 3
            _Range ("", Range(10, -.5)) = 20.
            _Tint ("", COLOR) = (2, .5, 0)
            _Way ("", vector) = (1,2,3,4)
            _Range ("", Float) = 1.5f)"));
        QCOMPARE(project.declared(file),
                 (QStringList{"_MainTex texture none", "_Cube texture none", "_Bare texture none", "Mode int 1",
                              "_Count int 3", "_Range range 20", "_Tint color 2,0.5,0,1", "_Way vector 1,2,3,4",
                              "_Range float 1.5"}));
        QVERIFY(project.warnings.first().text().contains("a.shader:15:34: Unity may refuse the \"f\""));
        QVERIFY(project.declared(project.add("b.shader", "Shader\"x\"{ SubShader { } }")).isEmpty());
        QVERIFY(project.declared(project.add("c.shader", shaderText(""))).isEmpty());
    }

    void readsLabelsAsUnicode()
    {
        UnityProject project;
        const auto label = [&](const QByteArray &bytes) {
            return project.look(project.add("a.shader", bytes)).unity->properties.first().label;
        };
        QCOMPARE(label(shaderText("_A (\"光泽\", Float) = 1 // Al\x92s")), "光泽");
        QVERIFY(project.warnings.isEmpty());
        QCOMPARE(label(shaderText("_A (\"Al\x92s\", Float) = 1")), "Al\ufffds");
        QVERIFY(project.warnings.value(0).text().contains("a.shader:3:1: a label is not UTF-8 text"));
        const auto wide = [](const QByteArray &text) {
            return QByteArray(
                QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(text)));
        };
        QCOMPARE(label(wide(shaderText("_A (\"光泽\", Float) = 1"))), "光泽");
        QCOMPARE(project.saved(project.folder.path("Assets/a.shader"), {{"_A", "2"}}),
                 wide(shaderText("_A (\"光泽\", Float) = 2")));
    }

    void savesAroundBytesThatAreNoText()
    {
        // Latin-1, GBK, characters cut short, overlong, a surrogate, beyond Unicode; and two that are sound.
        UnityProject project;
        for (const QByteArray odd :
             {"\xe9", "\xb9\xe2\xd4\xf3", "\xe5\x85", "\xf0\x9f\x98", "\xc0\x80", "\xed\xa0\x80",
              "\xf4\x90\x80\x80", "\xef\xef\xbf\xbd\xbd", "\xef\xbf\xbd", "\xf0\x9f\x98\x80"}) {
            const auto shader = [&](const QByteArray &first, const QByteArray &second) {
                return shaderText("_A (\"" + odd + "\", Float) = /*" + odd + "*/" + first
                                  + " _B (\"\", Float) = " + second)
                       + "//" + odd;
            };
            const QString file = project.add("a.shader", shader("1", "1.0"));
            QCOMPARE(project.saved(file, {{"_A", "0.25"}, {"_B", "2"}}), shader("0.25", "2"));
        }
    }

    void refusesBadText_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const QByteArray &bytes, const char *message) {
            QTest::newRow(message) << name << bytes << message;
        };
        const auto floats = [](const QByteArray &lines) {
            return materialText(builtinStandard, "    m_Floats:\n" + lines);
        };
        row("a.shader", "", "a.shader:1:1: expected \"Shader\", not the end");
        row("a.shader", shaderText("_A (\"\", Flot) = 1"), "a.shader:3:9: expected a type");
        row("a.shader", shaderText("_A (\"\", Float) 1"), "a.shader:3:16: expected \"=\"");
        row("a.shader", "Shader \"x\" {\n Propertes { } }", "a.shader:2:2: expected \"Properties\"");
        row("a.shader", "Shader \"x\" { ", "a.shader:1:14: expected \"}\"");
        row("a.shader", QByteArray("\xff\xfeS\0\0\xd8h\0", 8), "begins as Unicode text, but is damaged");
        row("a.mat", QByteArray(40, '\0'), "Force Text");
        row("a.mat", "newmtl x\n", "a.mat:1:1: expected a Unity material");
        row("a.mat", floats("    - _A: 1,5\n"), "a.mat:11:11: expected a number, not \"1,5\"");
        row("a.mat", floats("    - _A:\n"), "a.mat:11:7: expected a value for _A");
        row("a.mat", floats("    - _A: &a 1\n    - _B: *a\n"), "used again");
        row("a.mat", floats("    - _A: {r: 1\n"), "expected YAML");
        row("a.mat", materialText(builtinStandard, {}).chopped(21), "cut short");
    }

    void refusesBadText()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        UnityProject project;
        VERIFY_PROBLEM(openFile(project.add(name, bytes), project.assets, project.warnings), message);
    }

    void inspectsWhatAMaterialHolds()
    {
        UnityProject project;
        const QString file = project.add(
            "a.mat",
            materialText(
                builtinStandard,
                "    m_TexEnvs: {}\n    m_Ints:\n    - _N: 3\n    m_Floats:\n"
                "    - _Far: -Infinity\n    - _Color: .5\n    m_Colors:\n    - _Color: {r: 1, g: 0, b: 0, a: 1}\n"));
        const Json json = inspect(project.open(file, {{"_N", "4"}}), project.assets);
        QCOMPARE(
            printJson(*json.find("declared")).simplified().replace(' ', ""),
            R"([{"name":"_N","type":"int","value":4},{"name":"_Far","type":"float","value":"-Infinity"},)"
            R"({"name":"_Color","type":"float","value":0.5},{"name":"_Color","type":"color","value":[1,0,0,1]}])");
        QCOMPARE(previewed(project.look(file), "_Color"), Value(Color(1, 0, 0, 1)));
    }

    void changesOneNumberAndNoOtherByte()
    {
        UnityProject project;
        for (quint32 seed = 0; seed < 100; ++seed) {
            Generator generator(seed);
            Generated text = seed % 2 ? generator.shader() : generator.material();
            const QString file = project.add(seed % 2 ? "a.shader" : "a.mat", text.pieces.join());
            QStringList names;
            for (const QString &line : project.declared(file))
                names << line.section(' ', 0, 0);
            QCOMPARE(names, text.names);
            QCOMPARE(project.saved(file), text.pieces.join());

            const int which = generator.below(text.keys.size());
            const QByteArray value = generator.pick({"0.375", "-7", "0.0000001", "123456"});
            text.pieces[2 * which + 1] = value;
            QCOMPARE(project.saved(file, {{text.keys[which], value}}), text.pieces.join());
        }
    }

    void damagedFilesAreRefusedOrKept()
    {
        UnityProject project;
        int opened = 0;
        for (quint32 seed = 0; seed < 200; ++seed) {
            Generator generator(seed);
            QByteArray bytes = (seed % 2 ? generator.shader() : generator.material()).pieces.join();
            bytes.replace(generator.below(bytes.size()), generator.below(4),
                          generator.pick({"", "\"", "{", "}", "\n", ":", "- ", "*a", "\xff"}));
            const QString file = project.add(seed % 2 ? "a.shader" : "a.mat", bytes);
            const Result<Scene> scene = openFile(file, project.assets, project.warnings);
            opened += scene.has_value();
            if (scene)
                QCOMPARE(project.saved(file), bytes);
            else
                QVERIFY2(scene.error().place.line > 0, qPrintable(scene.error().text()));
        }
        QVERIFY(opened > 20 && opened < 180);
    }

    void givesAShortColourItsAlpha()
    {
        UnityProject project;
        const QString file = project.add("a.shader", shaderText("_A (\"\", Color) = (1.0,1,1)"));
        QCOMPARE(project.saved(file, {{"_A", "1,0,1,0.5"}}), shaderText("_A (\"\", Color) = (1.0,0,1, 0.5)"));
    }

    void addsValuesInTheFilesLayout_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const auto row = [](const char *name, const QByteArray &head, const QByteArray &old,
                            const QByteArray &added, const QByteArray &tail) {
            QTest::newRow(name) << head + old + tail << head + added + tail;
        };
        row("between", "    m_Floats:\n    - _A: 1\n", "", "    - _Metallic: 0.25\n", "    - _Z: 1\n");
        row("empty", "    m_Floats:", " []", "\n    - _Metallic: 0.25", "\n    m_Colors: []\n");
        row("no list", "", "", "    m_Floats:\n    - _Metallic: 0.25\n", "    m_Colors: []\n");
        row("pairs", "    m_Floats:\n    - first:\n        name: _A\n      second: 1\n", "",
            "    - first:\n        name: _Metallic\n      second: 0.25\n", "");
        row("data", "    serializedVersion: 2\n    m_Floats:", " {}",
            "\n      data:\n        first:\n          name: _Metallic\n        second: 0.25", "\n");
    }

    void addsValuesInTheFilesLayout()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        UnityProject project;
        for (const char *end : {"\n", "\r\n"}) {
            const QString file = project.add("a.mat", materialText(builtinStandard, before).replace('\n', end));
            QCOMPARE(project.saved(file, {{"_Metallic", "0.25"}}),
                     materialText(builtinStandard, after).replace('\n', end));
        }
    }

    void keepsKeywordsInStep_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const auto row = [](const char *name, const QByteArray &before, const QByteArray &after) {
            QTest::newRow(name + before) << name << "  m_" + before + '\n' << "  m_" + after + '\n';
        };
        row("_Fancy", "ShaderKeywords: ", "ShaderKeywords: _FANCY_ON");
        row("_Fancy", "ShaderKeywords: A\n    _Z", "ShaderKeywords: A _FANCY_ON _Z");
        row("_Fancy", "ShaderKeywords: []", "ShaderKeywords:\n  - _FANCY_ON");
        row("_Named", "ValidKeywords:\n  - A\n  m_InvalidKeywords: []",
            "ValidKeywords:\n  - A\n  - FOG\n  m_InvalidKeywords: []");
        row("_Shine", "ValidKeywords:\n  - _SHINE_OFF", "ValidKeywords: []");
        row("_Kind", "ShaderKeywords: _KIND_NONE", "ShaderKeywords: _KIND_SOFT_ADD");
        row("_Plain", "ShaderKeywords: A", "ShaderKeywords: A");
    }

    void keepsKeywordsInStep()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        UnityProject project;
        project.add("a.shader", shaderText(R"([Toggle] _Fancy ("", Float) = 0 [Toggle(FOG)] _Named ("", Int) = 0
            [ToggleOff] _Shine ("", Float) = 0 [KeywordEnum(None, Soft Add)] _Kind ("", Float) = 0
            [ToggleUI] _Plain ("", Float) = 0)"),
                    '1');
        const QByteArray floats = "    m_Floats:\n    - " + name.toLatin1();
        const QString file = project.add("a.mat", materialText(shaderReference('1'), floats + ": 0\n", before));
        QCOMPARE(project.saved(file, {{name, "1"}}), materialText(shaderReference('1'), floats + ": 1\n", after));
    }
};

} // namespace

GLINT_TEST(UnityTextTest)
#include "unity_text_test.moc"
