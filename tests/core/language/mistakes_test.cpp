#include "core/authoring/completion.h"
#include "core/authoring/lexemes.h"
#include "core/base/problem_list.h"
#include "core/shading/effects.h"
#include "tests/core/language/probe.h"
#include "tests/support/constructs.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace glint;
using test::withLighting;

namespace {

Problems mistakesIn(const QString &text)
{
    const Result<Effect> effect = parseEffect("x", text);
    return effect ? Problems() : listOf(effect.error());
}

QStringList completionsOf(const QString &textWithCursor)
{
    QStringList words;
    const qsizetype cursor = textWithCursor.indexOf('@');
    for (const authoring::Completion &one :
         authoring::completionsAt(QString(textWithCursor).remove('@'), cursor).list)
        words.append(one.word);
    return words;
}

} // namespace

class MistakesTest : public QObject
{
    Q_OBJECT

private slots:
    void listsEachMistakeAndNoOther_data()
    {
        QTest::addColumn<QString>("text");
        // A line that begins with "!" has a mistake.
        const auto row = [](const char *name, const QString &body, const QString &before = {}) {
            QTest::newRow(name) << withLighting(body, before);
        };
        row("names and types", "!diffuse = typo;\n!specular = s.uv;\n!_Color = 1;");
        row("syntax among them",
            "!float a = typo;\n!float b = (1 + ;\n!float c = 1\n!diffuse = s.uv;\ndiffuse = a + b + c;");
        row("a bad value leaves its variable", "!float2 p = typo;\ndiffuse.xy = p;\n!diffuse = p;");
        row("a bad type", "!vec3 c = 1;\ndiffuse = c;\nc.x = 2;\n!diffuse = s.Normal;");
        row("headers",
            "!if (typo > 1)\n!diffuse = s.uv;\n!for (int i = 0; i < typo; i++) {\ndiffuse += i; break;\n!diffuse = s.uv; }");
        row("broken headers",
            "!for (int i = ; i < 2; i++) { diffuse += i; }\n!if (1 +) diffuse = 1; else diffuse = 2;\n!typo();");
        row("a loop's only change", "float x; while (x < 1) {\n!x += ;\n}");
        row("a switch", "switch (1) { case 0:\n!diffuse = 1\nbreak;\ncase 1:\n!break 2;\ndefault: break; }");
        row("characters", "!diffuse = 1 ` 2;\n!diffuse = 12px;");
        row("functions", "diffuse = f(1) + g(1) + K + h();\n!diffuse = f();",
            "float f(float x) {\n!return x +;\n}\n!float g(flaot x) { return x; }\nstatic const float K[1] = {f(1)};\n!float h() { }");
        row("globals", "T t; diffuse = t.a + A + B;\n!diffuse = typo;",
            "!struct T { float a float b; };\n!static const float A = 1\n!static const float B = typo;");
        row("once for all textures", "diffuse = f(_SpecMap) + f(_BumpMap);",
            "!float f(sampler2D t) { return typo; }");
        row("properties", "",
            "Properties {\n!_A (\"\", Flot) = 1\n_B (\"\", Float) = 1\n[HDR]\n[Gamma]\n!_C (\"\", Color) = (1, 1;\n"
            "/*\n_Old (\"\", Flot) = 1\n*/\n![Space] _D (\"\", 3D) = \"\" {}\n!_E (\"\", 2D) = \"pink\" {}\n}");
        row("an open Properties block", "", "Properties {\n_A (\"\", Float) = 1\n!static const float K = 1;");
        row("properties' names", "",
            "Properties {\n!_Time (\"\", Float) = 1\n_A (\"\", Float) = 1\n!_A (\"\", Float) = 1\n"
            "!_Color (\"\", Float) = 1\n}");
        row("an open brace", "if (true) {\ndiffuse = 1;", "");
    }

    void listsEachMistakeAndNoOther()
    {
        QFETCH(QString, text);
        QList<int> expected;
        const QStringList lines = text.split('\n');
        for (int i = 0; i < lines.size(); ++i) {
            if (lines[i].startsWith('!'))
                expected.append(i + 1);
        }
        if (expected.isEmpty())
            expected.append(int(lines.size()));
        QList<int> found;
        QString messages;
        for (const Problem &mistake : mistakesIn(text.remove('!'))) {
            found.append(mistake.place.line);
            messages += mistake.text() + '\n';
        }
        QVERIFY2(found == expected, qPrintable(messages));
    }

    void listsAtMostTwenty()
    {
        QCOMPARE(mistakesIn(withLighting(QString("diffuse = typo;\n").repeated(500))).size(), 20);
        QCOMPARE(mistakesIn(withLighting(QString("diffuse = ;\n").repeated(500))).size(), 20);
    }

    void conditionalsKeepOneBranch()
    {
        const auto kept = [](const QString &condition) {
            const QString body =
                condition
                + "\nreturn 1;\n#elif TWO == 2\n#if 0\n`what's this?\n#error no\n#else\nreturn 2;\n#endif\n"
                  "#else\n/*\n#endif\n*/\nreturn 3;\n#endif";
            return test::Probe(body, "#define TWO 2\n#define EMPTY\n#define HALF(x) (x / 2)")().x;
        };
        for (const char *condition :
             {"#if 1", "#ifdef EMPTY", "#ifndef OTHER", "#if defined TWO && !defined(OTHER)", "#if HALF(5) == TWO",
              "#if (0x10 >> 4 & ~2) && !OTHER", "  #  if TWO > 1.5 ? 1 : 0"})
            QVERIFY2(kept(condition) == 1, condition);
        for (const char *condition : {"#if 0", "#ifdef OTHER", "#ifndef TWO", "#if OTHER > 0 || TWO - 2"})
            QVERIFY2(kept(condition) == 2, condition);
        QCOMPARE(kept("#undef TWO\n#if 0"), 3);
    }

    void conditionalsAreRefusedAtTheirLine()
    {
        const QString properties =
            "\nProperties { [Toggle(RIM)] _Rim (\"\", Float) = 0 [Toggle] _Fog (\"\", Float) = 0 "
            "[KeywordEnum(Low, High)] _Detail (\"\", Float) = 0 }";
        for (const QString test : {"#if _Rim", "#ifdef RIM", "#if defined(_FOG_ON)", "#ifndef _DETAIL_HIGH",
                                   "#if _Cutoff > 0", "#pragma multi_compile A B\n#if A"})
            VERIFY_PROBLEM(parseEffect("x", withLighting("", test + "\n#endif" + properties)),
                           "[Feature] property, and test it with a plain if");
        const QList<std::pair<QString, QString>> texts{
            {"\n#if 1", "x:2:1: this #if is never closed"},
            {"#endif", "x:1:1: this #endif has no #if"},
            {"#if 0\n#else\n#else\n#endif", "x:3:1: expected #endif"},
            {"#if\n#endif", "x:1:4: expected a value"},
            {"#if 1 2\n#endif", "x:1:7: expected the end of the line"},
            {"#if 1 / 0\n#endif", "divides by zero"},
            {"#ifndef N\n#error Define N.\n#endif", "x:2:1: #error Define N."}};
        for (const auto &[text, message] : texts)
            VERIFY_PROBLEM(parseEffect("x", withLighting("", text)), message);
    }

    void damagedNewSyntaxGivesPlacesOrAnEffect()
    {
        QRandomGenerator random(14);
        QStringList texts;
        for (const char *name : {"hashes", "switches", "texture-levels", "library-functions"})
            texts.append(test::constructText(name));
        int accepted = 0;
        for (int round = 0; round < 1200; ++round) {
            QString text = texts[round % texts.size()];
            for (int damage = round % 3; damage >= 0; --damage) {
                const authoring::Lexemes words = authoring::codeOf(text);
                const authoring::Lexeme &lost = words[random.bounded(int(words.size()))];
                text.replace(lost.from, lost.text.size(), words.value(random.bounded(int(words.size()) + 9)).text);
            }
            const Problems mistakes = mistakesIn(text);
            for (const Problem &mistake : mistakes) {
                QVERIFY2(mistake.place.line > 0 && mistake.place.line <= text.count('\n') + 1
                             && !mistake.cause.isEmpty(),
                         qPrintable(mistake.text() + text));
            }
            if (!mistakes.isEmpty())
                continue;
            ++accepted;
            const QString body = text.contains("void surface(") ? "surface(s); return s.albedo.x;" : "return a;";
            const Result<QString> code = attempt([&] {
                const test::Probe probe(body, text.replace("void lighting(", "void unused("), {{"_Ramp", {}}});
                probe();
                return probe.printed(language::hlslDialect());
            });
            QVERIFY2(code.has_value(), qPrintable(text));
        }
        QVERIFY2(accepted > 10 && accepted < 400, QByteArray::number(accepted));
    }

    void completionKnowsTheNewWords()
    {
        QCOMPARE(completionsOf("void f() { tex2Dg@"), QStringList{"tex2Dgrad"});
        QCOMPARE(completionsOf("#include \"glint/vo@"), QStringList{"glint/voronoi.hlsl\""});
        QCOMPARE(completionsOf("#include \"glint/noise.hlsl\"\nvoid f() { fb@ }"), QStringList{"fbm"});
        QCOMPARE(completionsOf("void f() { fb@ }"), QStringList());
        QCOMPARE(completionsOf("[Fi@] void f() {}"), QStringList{"FinalColor"});
        QCOMPARE(completionsOf("Properties { [Fe@ }"), QStringList{"Feature"});
        const QStringList settings = completionsOf("Pass Outline {@ }");
        QCOMPARE(settings.size(), 5);
        for (const QString &setting : settings) {
            const QStringList values = completionsOf("Pass { " + setting + " @ }");
            QVERIFY(values.size() > 1);
            for (const QString &value : values)
                QCOMPARE(language::parse("x", "Pass { " + setting + ' ' + value + " }").passes.size(), 1);
        }
    }
};

GLINT_TEST(MistakesTest)
#include "mistakes_test.moc"
