#include "core/shading/effect_traits.h"
#include "core/shading/effects.h"
#include "core/shading/evaluator.h"
#include "core/shading/technique_builder.h"
#include "tests/support/effect_samples.h"
#include "tests/support/suite.h"

using namespace glint;

namespace {

Technique techniqueOf(const Look &look, PassRole role = PassRole::Color)
{
    ProgramKey key =
        exportKey(look, {}, {{.count = 1}}, [](const TextureImage &, TextureKind) { return QSize(4, 2); });
    key.role = role;
    return require(buildTechnique(key, {.dialect = language::glslDialect(), .isOneFile = true}));
}

Look lookWith(const QString &text, const QMap<QString, Value> &values = {})
{
    return {.effect = require(parseEffect("x", text)), .values = values};
}

QString passNames(const Look &look)
{
    QStringList names;
    for (const Pass &pass : techniqueOf(look).passes)
        names.append(pass.name.isEmpty() ? "main" : pass.name);
    return names.join(' ');
}

const QString unlit = "void surface(inout Surface s) {}";

class PassesTest : public QObject
{
    Q_OBJECT

private slots:
    void mistakesAreRefusedAtTheirLines_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char *text, const char *cause) {
            QTest::newRow(text) << unlit + '\n' + text << cause;
        };
        row("[Vertx] void f(inout Vertex v) {}", "there is no hook [Vertx]");
        row("[Vertex] void f(Vertex v) {}", "[Vertex] void f(inout Vertex v)");
        row("[Vertex(Shell)] void f(inout Vertex v) {}", "there is no pass \"Shell\"");
        row("[Vertex] void f(inout Vertex v) {} [Vertex] void g(inout Vertex v) {}", "already");
        row("[Vertex] void f(inout Vertex v) { clip(v.uv.x); }", "pixel");
        row("[Vertex] void f(inout Vertex v) { v.uv = fwidth(v.uv); }", "pixel");
        row("struct Vertex { float3 position; }; [Vertex] void f(inout Vertex v) {}", "Glint's Vertex");
        row("[Vertex] static const float x = 1;", "only a function");
        row("Pass A {} Pass B {} Pass C {} Pass D {}", "at most 4 passes");
        row("Pass { Cull Sideways }", "Back, Front or Off");
        row("Pass { Blend One Zero }", "Additive");
        row("Pass { Stencil }", "Cull, Blend");
        row("if (_Color) Pass {}", "[Feature]");
        row("struct Surface { float albedo; };", "already");
        row("void lightning(Surface s, Light l, out float3 a, out float3 b) {}", "does not call \"lightning\"");
    }

    void mistakesAreRefusedAtTheirLines()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, cause);
        const bool declaresSurface = text.contains("struct Surface");
        const Result<Effect> effect = parseEffect("x", declaresSurface ? text.sliced(unlit.size()) + unlit : text);
        VERIFY_PROBLEM(effect, cause);
        QCOMPARE(effect.error().place.line, 2);
    }

    void mistakesInHooksAndPassesAreAllListed()
    {
        const Result<Effect> effect = parseEffect(
            "x", "if (_A) Pass {}\n[Vertx] void f(inout Vertex v) {}\n[Uv] void g(Surface s) {}\n" + unlit);
        VERIFY_PROBLEM(effect, "x:1");
        QCOMPARE(effect.error().more.size(), 2);
    }

    void aMarkedFunctionIsNotAHookByItsNameToo()
    {
        const Technique technique = techniqueOf(lookWith("[Uv] void surface(inout Surface s) { s.uv *= 2; }"));
        QCOMPARE(technique.mainPass().traits.hooks, QSet<QString>{"moveUv"});
    }

    void aFeatureSwitchesCodeOffInAnyCondition()
    {
        for (const QString body :
             {"if (_On && v.uv.x > 0) v.position *= _Time.y;", "if (!_On) return; v.position *= _Time.y;",
              "if (v.uv.x > 0 || !_On) return; v.position *= _Time.y;"}) {
            const QString text =
                R"(Properties { [Feature] _On ("", Float) = 0 } [Vertex] void f(inout Vertex v) {)" + body + '}';
            QVERIFY2(!effectTraits(lookWith(text)).movesVertices, qPrintable(body));
            QVERIFY2(effectTraits(lookWith(text, {{"_On", 1.0}})).isAnimated, qPrintable(body));
        }
    }

    void aDecidedBranchKeepsItsOwnVariables()
    {
        const Look look = lookWith(R"(Properties { [Feature] _On ("", Float) = 1 } void surface(inout Surface s) {
            float x = s.uv.x; if (_On) { float x = s.uv.y; s.alpha = x; } if (_On) { float y = x; s.albedo = y; } })");
        const QString code = techniqueOf(look).mainPass().code.pixel;
        QCOMPARE(code.count("\n    {\n"), 1);
    }

    void anEffectsOwnNamesWin_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("body");
        const auto row = [](const char *before, const char *body) {
            QTest::newRow(*before ? before : body) << before << body;
        };
        row("struct Vertex { float x; };", "Vertex v; v.x = 0.25; diffuse = v.x;");
        row("float vertex(float x) { return x; } float finalColor() { return 0.25; }",
            "diffuse = vertex(finalColor());");
        row("float Vertex(float x) { return x; }", "diffuse = Vertex(0.25);");
        row(R"(Properties { Vertex ("", Float) = 0.25 })", "diffuse = Vertex;");
        row(R"(Properties { _MainTex_Rotation ("", Float) = 0.5 _MainTex_TexelSize ("", Float) = 0.5 })",
            "diffuse = _MainTex_Rotation * _MainTex_TexelSize;");
        row("struct Pass { float x; }; Pass made() { Pass p; p.x = 0.25; return p; }", "diffuse = made().x;");
        row("static const float Pass = 0.25;", "diffuse = Pass;");
        row("struct VertexData { float x; }; float moveVertex() { VertexData d; return d.x + 0.25; }",
            "diffuse = moveVertex();");
        row("struct Surface { float facing; };", "diffuse = s.facing + 0.25;");
        row("", "float Vertex = 0.25; diffuse = Vertex;");
    }

    void anEffectsOwnNamesWin()
    {
        QFETCH(const QString, before);
        QFETCH(const QString, body);
        const Result<Effect> effect = parseEffect("x", test::withLighting(body, before));
        VERIFY_OK(effect);
        QCOMPARE(evaluateLighting({*effect}, ColorSpace::Linear, {0, 0, 1}, {0, 0, 1}).diffuse.r, 0.25);
        QCOMPARE(passNames({*effect}), "main");
    }

    void passesFollowTheTextAndTheFeatures()
    {
        const QString text = R"(Properties { [Feature] _A ("", Float) = 0 [Needs(_A)] _Width ("", Float) = 1 }
            if (!_A) Pass Before {} Pass {} if (_A) Pass After { Blend Additive } if (_A) Pass { Cull Off })"
                             + unlit;
        QCOMPARE(passNames(lookWith(text)), "Before main");
        QCOMPARE(passNames(lookWith(text, {{"_A", 1.0}})), "main After");
        QCOMPARE(passNames(lookWith(text, {{"_Width", 2.0}})), "main After");
        QCOMPARE(passNames(lookWith(text, {{"_A", 0.0}, {"_Width", 2.0}})), "Before main");

        const Technique technique = techniqueOf(lookWith(text, {{"_A", 1.0}}));
        QVERIFY(technique.passes[0].state == PassState{.cull = Cull::Off});
        QVERIFY((technique.passes[1].state == PassState{.blend = Blend::Additive, .writesDepth = false}));
        QCOMPARE(technique.solidPassCount(), 1);
    }

    void onlyAMainPassThatDoesNotBlendCastsAShadow()
    {
        QCOMPARE(techniqueOf(lookWith("Pass Shell {}" + unlit), PassRole::Shadow).passes.size(), 1);
        QCOMPARE(techniqueOf(lookWith("Pass { Blend Additive }" + unlit), PassRole::Shadow).passes.size(), 0);
    }

    void aPassReadsOnlyTheInputsThatItNeeds()
    {
        const auto inputsOf = [](const QString &text) {
            QStringList names;
            for (const VertexInput &input : techniqueOf(lookWith(text)).mainPass().inputs)
                names.append(input.name);
            return names.join(' ');
        };
        QCOMPARE(inputsOf(unlit), "position normal");
        QCOMPARE(inputsOf("[Vertex] void f(inout Vertex v) { v.position += v.color.rgb; }"),
                 "position normal color");
        QCOMPARE(inputsOf("void surface(inout Surface s) { s.albedo.xy = s.uv2; }"), "position normal uv2");
    }

    void stylisedHoldsOnlyWhatIsTicked()
    {
        const Effect stylised = builtinEffect("stylised");
        const auto valuesIn = [&](const QMap<QString, Value> &values) {
            QSet<QString> names;
            for (const Pass &pass : techniqueOf({.effect = stylised, .values = values}).passes) {
                for (const Uniform &uniform : pass.uniforms)
                    names.insert(uniform.property ? uniform.property->needs() : QString());
            }
            return names - QSet{QString()};
        };
        QCOMPARE(valuesIn({{"_UseBands", 0.0}}), QSet<QString>());
        int groups = 0;
        for (const Property &feature : stylised.properties) {
            if (!feature.isFeature()
                || !std::ranges::contains(stylised.properties, feature.name, &Property::needs))
                continue;
            QMap<QString, Value> values{{"_UseBands", 0.0}};
            values[feature.name] = 1.0;
            QCOMPARE(valuesIn(values), QSet{feature.name});
            ++groups;
        }
        QCOMPARE(groups, 9);
        QVERIFY(!effectTraits({stylised}).isAnimated && !effectTraits({stylised}).movesVertices);
        QVERIFY(effectTraits({.effect = stylised, .values = {{"_UseWind", 1.0}}}).isAnimated);
    }

    void noSliderChangesAKey()
    {
        Look look{builtinEffect("stylised")};
        for (const Property &property : std::as_const(look.effect.properties)) {
            if (property.isFeature())
                look.values[property.name] = 1.0;
        }
        const auto keyOf = [](const Look &shown) {
            return programKey(shown, {}, {}, [](const TextureImage &, TextureKind) { return QSize(1, 1); });
        };
        for (const Property &property : std::as_const(look.effect.properties)) {
            Look dragged = look;
            if (property.type == PropertyType::Range)
                dragged.values[property.name] = property.slider.min;
            if (property.has("Gradient"))
                dragged.values[property.name] =
                    Texture{.image = {.gradient = {{{0.3, Color(1)}}}}, .rotation = 20};
            QVERIFY2(keyOf(dragged) == keyOf(look), qPrintable(property.name));
        }
    }
};

} // namespace

GLINT_TEST(PassesTest)
#include "passes_test.moc"
