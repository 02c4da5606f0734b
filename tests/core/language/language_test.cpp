#include "core/authoring/lexemes.h"
#include "core/language/lexer.h"
#include "core/language/printer.h"
#include "core/shading/effect_code.h"
#include "core/shading/effects.h"
#include "core/shading/evaluator.h"
#include "tests/support/effect_samples.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace glint;
using test::withLighting;

namespace {

glm::dvec3 diffuseOf(const Effect &effect)
{
    return evaluateLighting({effect}, ColorSpace::Linear, {0, 0, 1}, {0, 0, 1}).diffuse;
}

/// An effect's lighting function with all that it uses.
QString printed(const QString &text, const language::Dialect &dialect)
{
    const EffectCode code("x", text, ColorSpace::Linear, {});
    const language::Usage usage({code.hooks().lighting});
    language::Names names(dialect);
    for (const language::Declaration *declared : usage.globals())
        names.addGlobal(*declared);
    return print(usage, names);
}

QString chainOfFunctions(int length)
{
    QString text = "float f0() { return 1; }";
    for (int i = 1; i < length; ++i)
        text += QString("float f%1() { return f%2(); }").arg(i).arg(i - 1);
    return text;
}

} // namespace

class LanguageTest : public QObject
{
    Q_OBJECT

private slots:
    void tokensKnowTheirPlaceAndComments()
    {
        const QList<language::Token> code =
            language::tokenize("x", "// above\n  a+=1.5e3f; /* beside */\n\n.5").code;
        QStringList texts;
        for (const language::Token &token : code)
            texts.append(QString("%1@%2:%3").arg(token.text).arg(token.at.line).arg(token.at.column));
        QCOMPARE(texts.join(' '), "a@2:3 +=@2:4 1.5e3@2:6 ;@2:12 .5@4:1 @4:3");
        QCOMPARE(code[0].remarks.before, QStringList{"above"});
        QCOMPARE(code[3].remarks.after, "beside");
    }

    void meansWhatHlslMeans()
    {
        for (const test::Habit &habit : test::hlslHabits()) {
            const Result<Effect> effect = parseEffect(habit.name, withLighting(habit.body, habit.before));
            VERIFY_OK(effect);
            QVERIFY2(glm::distance(diffuseOf(*effect), habit.diffuse) < 1e-9, habit.name);
        }
    }

    void namesTheLineAndTheCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *message, const QString &body, const QString &before = {}) {
            QTest::newRow(message) << withLighting(body, before) << message;
        };
        row(R"(x.geffect:3:12: expected ";")", "diffuse = 1");
        row(R"(:3:11: unknown function "vec3"; write float2, float3)", "diffuse = vec3(1);");
        row(R"(did you mean "saturate"?)", "diffuse = saturat(1);");
        row(":3:13: expected a float3, not a float2", "diffuse = s.uv;");
        row(R"(Surface has no "Normal")", "diffuse = s.Normal;");
        row("declare it in the Properties block", "diffuse = _Sheen;");
        row("cannot be changed", "_Color = 1;");
        row("use any or all", "if (s.normal > 0) diffuse = 1;");
        row("use mul", "float2x2 m; m = m * m;");
        row("write ddx or ddy", "diffuse = dFdy(s.normal);");
        row(":3:1: this loop would never end", "while (true) {}");
        row(":3:10: this loop would never end", "float x; for (; x < 1;) diffuse += 1;");
        row("counts away from its bound", "for (int i = 0; i < 4; i--) {}");
        row("changes only in the loop's own step", "for (int i = 0; i < 4; i++) { i = 0; }");
        row("too much work", "for (int i = 0; i < 999; i++) for (int j = 0; j < 999; j++) diffuse += 1;");
        row("give its loops small bounds",
            "for (int i = 0; i < 999 * _Cutoff; i++) for (int j = 0; j < 999 * _Cutoff; j++) diffuse += 1;");
        row("this constant takes too much work", "",
            "float f(int n) { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) n += 0; return n; } float K = f(9);");
        row("steps too small", "for (float x = 1e9; x < 1e9 + 8; x += 1) {}");
        row("its own value", "float x = 1; { float x = x; }");
        row("too deeply nested", "diffuse = " + QString(5000, '(') + "1;");
        row("split it into several statements", "diffuse = 1" + QString("+1").repeated(5000) + ';');
        row("at most 64 deep", "", chainOfFunctions(5000));
        row(":1:1: an effect cannot read other files", "", "#include \"a.hlsl\"");
        row("there is no #line", "", "#line 7");
        row(R"(:3:11: unknown name "missing")", "diffuse = M;", "#define M missing");
        row("M(a, b) cannot take 1 arguments", "diffuse = M(1);", "#define M(a, b) a");
        row("too much code", "diffuse = M(M(M(M(M(M(M(M(1))))))));", "#define M(a) a + a + a + a + a + a");
        row("Convert to an Effect", "", "Shader \"Custom/Old\" {");
        row("cannot call itself; write a loop", "", "float f(float x) { return f(x); }");
        row("even through another", "", "float g(); float f() { return g(); } float g() { return f(); }");
        row("must be declared above its use", "", "float f() { return later(); } float later() { return 1; }");
        row("without returning", "", "float f(float x) { if (x > 0) return x; }");
        row(R"(:1:34: unknown name "typo")", "", "float4 f(sampler2D t) { return 1+typo; }");
        row("would have no value", "", "float _Gloss;");
        row("the property _Color is a float4", "", "sampler2D _Color;");
        row("this depends on a property", "", "static const float c[1] = {_Cutoff};");
        row(R"(:1:24: expected Float, Range, Int, Color, Vector, 2D or Cube, not "3D")", "",
            R"(Properties { _A ("A",  3D) = "" {} })");
        row("already in use", "", R"(Properties { _A ("A", Float) = 1 _A ("A", Float) = 2 })");
        row("every material has _Color as a color", "", "Properties { _Color (\"A\", Float) = 1 }");
        row("must be declared as void surface(inout Surface s)", "", "void surface(Surface s) {}");
        QTest::newRow("empty") << "" << "an effect needs the function void lighting";
    }

    void namesTheLineAndTheCause()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        VERIFY_PROBLEM(parseEffect("x.geffect", text), message);
    }

    void anyLineEndingCountsTheSameLines()
    {
        for (const char *ending : {"\n", "\r\n", "\r"})
            VERIFY_PROBLEM(
                parseEffect("x", withLighting("// one\n\nbad;", "#define A \\\n 1").replace("\n", ending)),
                "x:6:1:");
    }

    void eachLanguageHasItsOwnSpelling_data()
    {
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("glsl");
        QTest::addColumn<QString>("hlsl");
        const auto row = [](const char *written, const char *glsl, const char *hlsl) {
            QTest::newRow(written) << written << glsl << hlsl;
        };
        row("half3 c = 0; // why", "vec3 c = vec3(0.0); // why", "float3 c = 0.0; // why");
        row("diffuse = lerp(0, frac(s.view), 1);", "mix(vec3(0.0), fract(s.view), 1.0)",
            "lerp(0.0, frac(s.view), 1.0)");
        row("diffuse.x = saturate(_Cutoff);", "clamp(_Cutoff, 0.0, 1.0)", "saturate(_Cutoff)");
        row("float2 v = mul(float2x2(1, 2, 3, 4), s.uv);", "mat2(vec2(1.0, 3.0), vec2(2.0, 4.0)) * s.uv",
            "mul(float2x2(1.0, 2.0, 3.0, 4.0), s.uv)");
        row("float sample = sqrt(saturate(s.alpha));", "mySample = sqrt(clamp(s.alpha, 0.0, 1.0));",
            "mySample = sqrt(saturate(s.alpha));");
        row("float x = 1 - saturate(s.alpha); diffuse.x = pow(x, _Cutoff);", "diffuse.x = safePow(x, _Cutoff);",
            "diffuse.x = safePow(x, _Cutoff);");
        row("for (int i = 0; i < _Cutoff * 999; i++) diffuse++;", "for (int i = 0; i < 999 && float(i) <",
            "for (int i = 0; i < 999 && (float)i <");
        row("clip(s.alpha);", "if (s.alpha < 0.0) {\n        discard;", "clip(s.alpha);");
    }

    void eachLanguageHasItsOwnSpelling()
    {
        QFETCH(QString, written);
        QFETCH(QString, glsl);
        QFETCH(QString, hlsl);
        const QString asGlsl = printed(withLighting(written), language::glslDialect());
        const QString asHlsl = printed(withLighting(written), language::hlslDialect());
        QVERIFY2(asGlsl.contains(glsl), qPrintable(asGlsl));
        QVERIFY2(asHlsl.contains(hlsl), qPrintable(asHlsl));
    }

    void printedHlslReadsBackAsTheSameFunction()
    {
        for (quint32 seed = 0; seed < 60; ++seed) {
            const QString text = test::randomEffect(seed);
            const Result<Effect> original = parseEffect(text, text);
            VERIFY_OK(original);
            const QString again =
                text.section('\n', 0, 0)
                + printed(text, language::hlslDialect()).remove(QRegularExpression("struct [^}]*};"));
            const Result<Effect> reread = parseEffect(again, again);
            VERIFY_OK(reread);
            QVERIFY2(glm::distance(diffuseOf(*original), diffuseOf(*reread)) < 1e-7, qPrintable(text + again));
        }
    }

    void damagedTextGivesAPlaceOrAnEffect()
    {
        QRandomGenerator random(7);
        QStringList texts{builtinEffect("ggx").text, builtinEffect("dissolve").text};
        for (const test::Habit &habit : test::hlslHabits())
            texts.append(withLighting(habit.body, habit.before));
        int accepted = 0;
        for (int round = 0; round < 1500; ++round) {
            QString text = texts[round % texts.size()];
            const authoring::Lexemes words = authoring::codeOf(text);
            const authoring::Lexeme &lost = words[random.bounded(int(words.size()))];
            text.replace(lost.from, lost.text.size(), words.value(random.bounded(int(words.size()) + 9)).text);
            if (const Result<Effect> effect = parseEffect("x", text)) {
                ++accepted;
                diffuseOf(*effect);
                QVERIFY(printed(text, language::glslDialect()).contains("void lighting("));
            } else {
                const int line = effect.error().place.line;
                QVERIFY2(line > 0 && line <= text.count('\n') + 1, qPrintable(effect.error().text() + text));
            }
        }
        QVERIFY2(accepted > 50 && accepted < 750, QByteArray::number(accepted));
    }
};

GLINT_TEST(LanguageTest)
#include "language_test.moc"
