#include "core/assets/assets.h"
#include "core/authoring/hints.h"
#include "core/conversion/conversion.h"
#include "core/conversion/pasted_code.h"
#include "core/documents/documents.h"
#include "core/shading/effects.h"
#include "core/shading/evaluator.h"
#include "tests/support/effect_samples.h"
#include "tests/support/suite.h"

#include <QDirListing>

using namespace glint;
using namespace glint::authoring;
using test::withLighting;

namespace {

const QString loopProperties =
    R"(Properties { _N ("", Range(1, 1024)) = 8 _F ("", Float) = 8 _Map ("", 2D) = "" {} )"
    R"(_Huge ("", Range(1, 100000)) = 8 [Enum(Low, 4, High, 400)] _Taps ("", Float) = 4 })";

Look hintedLook(const QString &body, const QString &before = {})
{
    return {require(parseEffect("x", withLighting(body, loopProperties + before)))};
}

/// "line: text" for each.
QString hintLines(const QList<Hint> &hints)
{
    QStringList lines;
    for (const Hint &hint : hints)
        lines.append(QString("%1: %2").arg(hint.place.line).arg(hint.text));
    return lines.join('\n');
}

/// After the first remedy of the only hint.
Look remedied(Look look)
{
    const Remedy remedy = hintsFor(look, {}).value(0).remedies.value(0);
    look.effect = require(parseEffect("x", std::get<Remedy::NewText>(remedy.change).text));
    return look;
}

double redOf(const Look &look)
{
    return evaluateLighting(look, ColorSpace::Linear, {0, 0, 1}, {0, 0, 1}).diffuse.r;
}

class HintsTest : public QObject
{
    Q_OBJECT

private slots:
    void marksTheLine_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("start");
        const auto row = [](const char *start, const char *body, const char *before = "") {
            QTest::addRow("%s %s", body, before) << body << before << start;
        };
        const char *unknown = "3: Glint cannot tell how long this loop runs, and stops it after 256 rounds";
        row(unknown, "for (int i = 0; i < _F; i++) diffuse++;");
        row(unknown, "float x = 1; while (x > s.uv.x) x *= 0.99;");
        row(unknown, "int i; while (i < _N) { if (s.alpha > 0) i++; }");
        row(unknown, "int i; while (i < _N) { if (s.alpha > 0) continue; i++; }");
        row(unknown, "int i; while (i < _N) { i++; if (s.alpha > 0) i = 0; }");
        row(unknown, "int i; while (i < _N) { i++; if (s.alpha > 0) i--; }");
        row(unknown, "int i; while (i < _N || s.alpha > 0) i++;");
        row(unknown, "int i; while (i < _N) i--;");
        row(unknown, "while (true) { int i; i++; if (i > 3) break; }");
        row(unknown, "float n = _N; for (int i = 0; i < n; i++) n += 0.5;");
        row(unknown, "for (float x = 0; x < 1; x += _Cutoff) diffuse++;");
        row("1: Glint cannot tell", "diffuse = K;",
            "float f(int n) { for (int i = 0; i < n; i++) {} return 1; } static const float K = f(999);");
        row("3: this loop can take 100000 rounds, but stops after 8192",
            "for (int i = 0; i < _Huge; i++) diffuse++;");

        const char *twice = "4: _Map is tiled twice";
        row(twice, "float2 uv = s.uv * _Map_ST.xy + _Map_ST.zw;\ndiffuse = tex2D(_Map, uv);");
        row(twice, "float2 uv = s.uv; uv *= _Map_ST.xy;\ndiffuse = tex2D(_Map, uv + 0.1);");
        row(twice, "\ndiffuse = tex2D(_Map, f(s.uv, _Map_ST));",
            "float2 f(float2 uv, float4 st) { return uv * st.xy; }");
        row(twice, "float2 uv; f(uv);\ndiffuse = tex2D(_Map, uv);", "void f(out float2 uv) { uv = _Map_ST.zw; }");

        row("2: nothing calls \"surf\"", "", "\nvoid surf(inout Surface s) {}");
        row("2: nothing calls \"surfase\"", "", "\nvoid surfase(inout Surface s) {}");
        row("1: nothing calls \"vertex\", so it changes nothing: the function that moves vertices", "",
            "void vertex(inout float3 p) {} void unused() { float3 p; vertex(p); }");
        row("2: the material is opaque", "", "void surface(inout Surface s) {\ns.alpha = 0.5; }");
        row("2: the material is opaque", "", "void surface(inout Surface s) {\ns.alpha = s.alpha * s.uv.x; }");
        row("3: time stands still", "diffuse = _Time.y + _Time.x;");
        row("3: time stands still", "diffuse = _SinTime.w;");
    }

    void marksTheLine()
    {
        QFETCH(const QString, body);
        QFETCH(const QString, before);
        QFETCH(const QString, start);
        const QList<Hint> hints = hintsFor(hintedLook(body, before), {});
        QVERIFY2(hints.size() == 1 && hintLines(hints).startsWith(start), qPrintable(hintLines(hints)));
    }

    void leavesSoundCodeAlone_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("before");
        const auto row = [](const char *body, const char *before = "") {
            QTest::addRow("%s %s", body, before) << body << before;
        };
        row("for (int i = 0; i < _N; i++) diffuse++;");
        row("for (int i = 0; i < _Taps; i++) diffuse++;");
        row("for (int i = 0; i < min(_F, 500); i++) diffuse++;");
        row("for (int i = 0; i < 8; i++) for (int j = 0; j < i; j++) diffuse++;");
        row("for (int i = _N; i > 0; i--) { if (s.alpha > 0) continue; diffuse++; }");
        row("for (float x = 0; x < 1; x += 1 / _N) diffuse++;");
        row("int i; while (s.alpha > 0 && i < 64) i++;");
        row("int i; do i += 2; while (_N > i);");
        row("", "float unused() { return _Time.y; }");
        row("diffuse = tex2D(_Map, s.uv * _Map_ST.xy + _Map_ST.zw);");
        row("diffuse = tex2D(_Map, (s.uv - _Map_ST.zw) / _Map_ST.xy);");
        row("diffuse = tex2D(_Map, s.uv * _MainTex_ST.xy);");
        row("diffuse = tex2D(_Map, s.uv + tex2D(_Map, s.uv).xy);");
        row("diffuse = vertex(1);", "float vertex(float x) { return x; }");
        row("", "void surface(inout Surface s) { s.alpha = s.uv.x; clip(s.alpha - 0.5); }");
        row("", "void surface(inout Surface s) { s.alpha = 1; }");
    }

    void leavesSoundCodeAlone()
    {
        QFETCH(const QString, body);
        QFETCH(const QString, before);
        QCOMPARE(hintLines(hintsFor(hintedLook(body, before), {})), "");
    }

    void aValueBeyondItsSliderIsMendedByAWiderRange()
    {
        Look look = hintedLook("for (int i = 0; i < _N; i++) diffuse++;");
        look.values = {{"_N", 1024.0}, {"_Huge", 1e6}};
        QCOMPARE(hintLines(hintsFor(look, {})), "");
        look.values.insert("_N", 2000.0);
        QVERIFY(hintLines(hintsFor(look, {}))
                    .startsWith("3: _N is 2000, beyond its slider, and this loop stops after 1024"));
        QCOMPARE(redOf(look), 1024.0);
        QCOMPARE(redOf(remedied(look)), 2000.0);
        QCOMPARE(hintLines(hintsFor(remedied(look), {})), "");
    }

    void allLightsShareTheSoftwareRenderersRounds()
    {
        Look look =
            hintedLook("diffuse = f();", "float f() { float x;\nfor (int i = 0; i < _N; i++) x++; return x; }");
        QCOMPARE(hintLines(hintsFor(look, {.lightCount = 64})), "");
        look.values.insert("_N", 1024.0);
        QCOMPARE(hintLines(hintsFor(look, {.lightCount = 63})), "");
        QVERIFY(hintLines(hintsFor(look, {.lightCount = 64}))
                    .startsWith("2: under 64 lights, the loops take 65600 rounds"));
    }

    void aForgottenSurfIsMadeToRun()
    {
        const QString surf = "void surf(inout Surface o) { o.albedo = 0.25; }\n";
        const QString surface = "void surface(inout Surface own) { own.albedo = 0.5; }\n";
        for (const QString &functions : QStringList{surf, surf + surface, surface + surf}) {
            const Look look = hintedLook("diffuse = s.albedo;", functions);
            QCOMPARE_NE(redOf(look), 0.25);
            QCOMPARE(redOf(remedied(look)), 0.25);
            QCOMPARE(hintLines(hintsFor(remedied(look), {})), "");
        }
    }

    void aForgottenAttributeIsAdded()
    {
        for (const char *function : {"void wave(inout Vertex v) { v.position.y += 1; }",
                                     "void surface(inout Surface s) { float x = 0.5; s.uv.x += x; }"}) {
            const Look look = hintedLook("", function);
            QCOMPARE(hintsFor(look, {}).size(), 1);
            QCOMPARE(hintLines(hintsFor(remedied(look), {})), "");
        }
        QCOMPARE(hintLines(hintsFor(
                     hintedLook("", "void surface(inout Surface s) { s.uv *= 2; s.albedo = s.uv.x; }"), {})),
                 "");
    }

    void aHintEndsWithItsCause()
    {
        Look look = hintedLook("diffuse = _Time.y;", "void surface(inout Surface s) { s.alpha = 0.5; }");
        QCOMPARE(hintsFor(look, {}).size(), 2);
        look.alphaMode = AlphaMode::Cutout;
        QCOMPARE(hintLines(hintsFor(look, {.timeRuns = true})), "");
    }

    void aConvertedOpaqueShaderHasNone()
    {
        const Result<Look> look = unity::lookOfPastedCode("a.shader", R"(#pragma surface surf Lambert
            struct Input { float2 uv_MainTex; };
            void surf(Input IN, inout SurfaceOutput o) { o.Albedo = 1; o.Alpha = 0.5; })");
        VERIFY_OK(look);
        QCOMPARE(hintLines(hintsFor(require(unity::convertToEffect(*look, {}, "a.geffect")).look, {})), "");
    }

    void nothingThatComesWithGlintWarns()
    {
        for (const Choice &effect : builtinEffects())
            QCOMPARE(hintLines(hintsFor({builtinEffect(effect.name)}, {128, true})), "");
        Assets assets;
        int opened = 0;
        for (const auto &entry :
             QDirListing(":/presets", {"*.glint", "*.gmaterial"}, QDirListing::IteratorFlag::Recursive)) {
            Problems warnings;
            QVERIFY2(effectWarnings(require(openFile(entry.filePath(), assets, warnings))).isEmpty(),
                     qPrintable(entry.filePath()));
            ++opened;
        }
        QCOMPARE_GT(opened, 30);
    }
};

} // namespace

GLINT_TEST(HintsTest)
#include "hints_test.moc"
