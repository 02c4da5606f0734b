#include "core/export/engines/fx.h"
#include "core/language/interpreter.h"
#include "core/language/lowering/lowering.h"
#include "core/language/printer.h"
#include "core/shading/effect_code.h"
#include "core/shading/effects.h"
#include "core/shading/library.h"
#include "core/shading/technique_builder.h"
#include "tests/support/constructs.h"
#include "tests/support/effect_samples.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace glint;
using namespace glint::language;

namespace {

/// Line 1 holds the properties and `before`, and line 3 begins `body`.
QString surfaceEffect(const QString &body, const QString &before = {})
{
    return R"(Properties { _Ramp ("", 2D) = "white" {} _N ("", Range(1, 9)) = 3 } )" + before
           + "\nvoid surface(inout Surface s) {\n" + body + "\n}" + test::withLighting("diffuse = l.color;");
}

Result<Pass> programOf(const QString &effect, const ProgramStyle &style)
{
    return buildTechnique(
               {.effectName = "x", .effectText = effect, .textures = {{"_Ramp", {}}}, .lights = {{.count = 1}}},
               style)
        .transform([](const Technique &technique) { return technique.mainPass(); });
}

QString pixelCodeOf(const QString &body, const Dialect &dialect = hlslDialect(), const QString &before = {})
{
    return require(programOf(surfaceEffect(body, before), {dialect})).code.pixel;
}

Dialect shortNumbers()
{
    Dialect dialect = hlslDialect();
    dialect.numbers = {{1e-6, 1e18, "The engine"}};
    return dialect;
}

} // namespace

/// What real compilers asked for, as far as it shows without them.
class LoweringTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsTheMeaning_data()
    {
        QTest::addColumn<QString>("name");
        for (const QString &name : test::constructNames())
            QTest::newRow(qPrintable(name)) << name;
    }

    void keepsTheMeaning()
    {
        QFETCH(const QString, name);
        const EffectCode code(name, test::constructText(name), ColorSpace::Linear, {{"_Ramp", {}}});
        const Declaration &hook = *(code.hooks().surface ? code.hooks().surface : code.hooks().lighting);
        Unit unit(shaderLibrary().prelude);
        const Declaration &lowered = *unit.include(&hook);
        lower(unit, test::targetsRefusing(name).isEmpty() ? engines::fxDialect() : hlslDialect(), {});

        QRandomGenerator random(7);
        for (int round = 0; round < 12; ++round) {
            const double slider = 1 + random.bounded(2.0);
            const Inputs inputs = [&](const Declaration &uniform) {
                return Numbers(uniform.type.numberCount(), slider);
            };
            QList<Numbers> expected;
            for (const auto &parameter : hook.parts) {
                for (double &number : expected.emplaceBack(parameter->type.numberCount()))
                    number = random.bounded(1.0);
            }
            QList<Numbers> found = expected;
            run(hook, expected, inputs);
            run(lowered, found, inputs);
            QVERIFY(found == expected);
        }
    }

    void noVectorIsWrittenByAVariableIndex()
    {
        const QString code = pixelCodeOf(
            "s.albedo[(int)_N] *= 2; s.alpha = s.emission[(int)_N] = 1; s.alpha = f(s.normal[(int)_N]);",
            glslDialect(), "float f(inout float x) { x = 1; return 2; }");
        QCOMPARE(code.count("= withComponent("), 3);
        QVERIFY(!code.contains(QRegularExpression(R"(\] [*]?= )")));
    }

    void model3WritesArraysInUnrolledLoops()
    {
        const QString body = "float a[4]; a[(int)_N] = 1; s.alpha = a[1];";
        QVERIFY(pixelCodeOf(body, engines::fxDialect()).contains("[unroll] for"));
        QVERIFY(!pixelCodeOf(body).contains("[unroll]"));
        VERIFY_PROBLEM(programOf(surfaceEffect("float3 a[40];\na[(int)_N] = 1;"), {engines::fxDialect()}), "x:4:");
    }

    void noLoopReturns()
    {
        const QString code = pixelCodeOf("for (int i = 0; i < _N; i++) { if (s.alpha > i) return; }");
        QVERIFY2(code.contains(QRegularExpression(R"(break;\s+\}\s+\}\s+if \(isDone\) \{\s+return;)")),
                 qPrintable(code));
    }

    void model3KeepsFastoptFromPlainCounts()
    {
        const QString code =
            pixelCodeOf("for (int i = 0; i < 600; i++) s.alpha *= 0.99; while (s.alpha < 1) s.alpha += 0.1;",
                        engines::fxDialect());
        QVERIFY2(code.contains("[fastopt] for (int batch = 0; batch < 3 && i < 600;"), qPrintable(code));
        QVERIFY(code.contains("[fastopt] for (int turn = 0; turn < 255 && i < 600;"));
        QVERIFY(code.contains("[loop] for (int lap = 0; lap < 255;"));
    }

    void model3HasNoContinue()
    {
        const QString body = "for (int i = 0; i < _N; i++) { if (i == 1) continue; s.alpha += i; }";
        QVERIFY(!pixelCodeOf(body, engines::fxDialect()).contains("continue"));
        QVERIFY(pixelCodeOf(body).contains("continue;"));
    }

    void derivativesLeaveLoopsThatDiverge_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<bool>("diverges");
        QTest::addColumn<bool>("isPlainCount");
        const QString read = "s.albedo += tex2D(_Ramp, s.uv * 2 + i).rgb;";
        const auto row = [&](const char *name, const QString &pattern, bool diverges, bool isPlainCount = false) {
            QTest::newRow(name) << pattern.arg(read) << diverges << isPlainCount;
        };
        row("a constant", "for (int i = 0; i < 3; i++) %1", false, true);
        row("a slider", "int n = 2 * _N; for (int i = 0; i < n; i++) %1", false);
        row("a break that all pixels take", "for (int i = 0; i < 3; i++) { if (i > _N) break; %1 }", false);
        row("a pixel's bound", "int n = 9 * s.uv.x; for (int i = 0; i < n; i++) %1", true);
        row("a bound set in a branch", "int n = 2; if (s.uv.x > 0) n = 3; for (int i = 0; i < n; i++) %1", true);
        row("a pixel's break", "for (int i = 0; i < 3; i++) { %1 if (s.albedo.r > 1) break; }", true);
        row("a pixel's continue", "for (int i = 0; i < 3; i++) { if (s.albedo.r > 1) continue; %1 }", true);
        row("in a branch", "if (s.uv.x > 0) for (int i = 0; i < 3; i++) %1", true);
        row("after a return", "if (s.uv.x > 0) return; for (int i = 0; i < 3; i++) %1", true);
    }

    void derivativesLeaveLoopsThatDiverge()
    {
        QFETCH(const QString, body);
        QFETCH(const bool, diverges);
        QFETCH(const bool, isPlainCount);
        const QString code = pixelCodeOf(body);
        QCOMPARE(code.contains("_Ramp.SampleGrad("), diverges);
        QCOMPARE(code.contains("_Ramp.Sample("), !diverges);
        QCOMPARE(code.contains("slopes = float4(ddx(place), ddy(place));"), diverges);
        QCOMPARE(pixelCodeOf(body, engines::fxDialect()).contains("tex2Dgrad("), !isPlainCount);
    }

    void aFunctionInSuchALoopIsHandedItsDerivatives()
    {
        const QString code =
            pixelCodeOf("s.alpha = f(s.uv); while (s.alpha < 1) s.alpha += f(s.uv.yx);", glslDialect(),
                        "float f(float2 uv) { uv *= 4; return tex2D(_Ramp, uv).r + fwidth(uv.x); }");
        QVERIFY2(code.contains("vec2 place = fPlace(s.uv.yx);"), qPrintable(code));
        QVERIFY(code.contains("s.alpha += fInLoop(s.uv.yx, slopes, change);"));
        QVERIFY(code.contains("s.alpha = f(s.uv);"));
    }

    void guardsStayWithinAnEnginesNumbers()
    {
        const QString code = pixelCodeOf("s.alpha = min(1 / max(s.uv.x, TINY), 1e30) + log(s.uv.y);",
                                         shortNumbers(), "static const float TINY = -1e-20;");
        QVERIFY2(code.contains("TINY = -1e-6;") && code.contains(", 1e18)") && !code.contains("e-30"),
                 qPrintable(code));
        for (const QString factor : {"* 1e-9", "/ 1e9", "* 1e20", "+ sqrt(1e-8)", "; float k = 1e-7; s.alpha *= k",
                                     "; float2 w = float2(6e-7, 1); s.uv /= w"})
            VERIFY_PROBLEM(programOf(surfaceEffect("s.alpha = s.uv.x " + factor + ';'), {shortNumbers()}), "x:3:");
    }

    void whatWaitsForAMapIsWorkedOut()
    {
        const Effect ggx = builtinEffect("ggx");
        const Look look{.effect = ggx, .values = {{"_MapIsRoughness", 1.0}}};
        ProgramKey key{.effectName = ggx.name, .effectText = ggx.text, .lights = {{.count = 1}}};
        key.constants = featureValues(look);
        key.waitingValues = exportKey(look, {}, {}, {}).waitingValues;
        const Pass bare = require(buildTechnique(key, {hlslDialect()})).mainPass();
        QVERIFY2(bare.code.pixel.contains("s.metallic = _Metallic;"), qPrintable(bare.code.pixel));
        QVERIFY(!bare.code.pixel.contains("Channel") && !bare.code.pixel.contains("channel"));

        key.textures.insert("_MetallicMap", {});
        const Pass mapped = require(buildTechnique(key, {hlslDialect()})).mainPass();
        QVERIFY(mapped.code.pixel.contains("_MetallicChannel")
                && !mapped.code.pixel.contains("_SmoothnessChannel"));
    }

    void fxcGetsWhatItTakes()
    {
        const QString code = pixelCodeOf(
            "float PASS = 1, Technique = 2, texel = 3; if (s.uv.x > PASS) discard; clip(s.uv.y - Technique);"
            "for (int i = 0; i < 2; i++) s.alpha += texel; for (int i = 0; i < 2; i++) s.alpha *= 2;");
        for (const char *wanted : {"float myPASS", "float myTechnique", "float texel", "clip(-1.0);",
                                   "clip(s.uv.y - myTechnique);", "for (int i = 0;", "for (int j = 0;"})
            QVERIFY2(code.contains(wanted), wanted);
        QVERIFY(!code.contains("discard") && !code.contains("#pragma"));
        QVERIFY(pixelCodeOf("s.alpha = (int)s.uv.x / 2;").contains("#pragma warning(disable: 3556)"));
    }

    void godotGetsWhatItTakes()
    {
        Dialect dialect = glslDialect();
        dialect.hasOverloading = false;
        const QString code =
            pixelCodeOf("for (int i = 0; i <= 2.5; i++) s.albedo = pow(s.albedo, _N); A a[2]; s.alpha = a[1].x;",
                        dialect, "struct A { float x; };");
        for (const char *wanted : {"; i <= 2;", "A a[2];", "a[1] = A(0.0);", "vec3 realPowVec3("})
            QVERIFY2(code.contains(wanted), wanted);
    }

    void lineMarksNameTheEffectsLines()
    {
        const QString code =
            require(programOf(surfaceEffect("\ns.alpha = 0.25;"), {.dialect = glslDialect(), .marksLines = true}))
                .code.pixel;
        QVERIFY(code.contains("#line 4\n    s.alpha = 0.25;"));
        QVERIFY(code.contains(QString("#line %1\n    s.albedo = base.rgb;").arg(firstOwnLine)));
    }
};

GLINT_TEST(LoweringTest)
#include "lowering_test.moc"
