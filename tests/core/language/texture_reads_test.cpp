#include "core/authoring/hints.h"
#include "core/export/engines/fx.h"
#include "core/language/vertex_variants.h"
#include "core/shading/effects.h"
#include "tests/core/language/probe.h"
#include "tests/support/suite.h"

using namespace glint;
using namespace glint::language;

namespace {

const QString mapAndSky = R"(Properties { _Map ("", 2D) = "white" {} _Sky ("", Cube) = "red" {} } )";

test::Probe reading(const QString &body, const BoundTexture &map = {}, const QString &before = {})
{
    return test::Probe(body, mapAndSky + before, {{"_Map", map}, {"_Sky", {}}});
}

Result<glm::dvec4> inVertexHook(const QString &body, const QString &before = {})
{
    return attempt([&] {
        const test::Probe probe = reading(body, {}, before);
        VertexVariants variants(VertexVariants::Use::Hook, "x");
        return probe.run(variants.of(probe.function()), {1, 2, 3, 4});
    });
}

} // namespace

class TextureReadsTest : public QObject
{
    Q_OBJECT

private slots:
    void eachFunctionReadsAtItsPlaceAndLevel()
    {
        const QList<std::pair<QString, glm::dvec4>> reads{
            {"tex2Dlod(_Map, a)", {12, 26, 0, 4}},
            {"tex2Dlod(_Map, float4(a.y, a.x, 9, 2))", {14, 23, 0, 2}},
            {"tex2Dlod(_Map, float4(a.xy * _Map_ST.xy + _Map_ST.zw, 0, 1))", {12, 26, 0, 1}},
            {"tex2Dbias(_Map, float4(a.xyz, -1))", {12, 26, 0, -1}},
            {"SAMPLE_TEXTURE2D_LOD(_Map, sampler_Map, a.xy, 3)", {12, 26, 0, 3}},
            {"SAMPLE_TEXTURE2D_GRAD(_Map, sampler_Map, a.xy, 0, 0)", {12, 26, 0, 0}},
            {"texCUBE(_Sky, a)", {1, 2, 3, 0}},
            {"texCUBElod(_Sky, a)", {1, 2, 3, 4}},
            {"SAMPLE_TEXTURECUBE_LOD(_Sky, sampler_Sky, a.zyx, 5)", {3, 2, 1, 5}},
            {"mirror(_Sky, a.xyz)", {-1, -2, -3, 0}}};
        for (const auto &[read, expected] : reads) {
            test::Probe probe = reading("return " + read + ';', {},
                                        "TEXTURECUBE(_Sky); SAMPLER(sampler_Sky); samplerCUBE _Sky;"
                                        "float4 mirror(samplerCUBE c, float3 d) { return texCUBE(c, -d); }");
            probe.uniforms["_Map_ST"] = {2, 3, 10, 20};
            QVERIFY2(probe({1, 2, 3, 4}) == expected, qPrintable(read));
        }
        QVERIFY(test::Probe("return texCUBE(_Sky, a);", mapAndSky)() == glm::dvec4(1, 0, 0, 0));
        VERIFY_PROBLEM(attempt([] { reading("return tex2D(_Sky, a);"); }), "x:3:8: tex2D takes a 2D property");
        VERIFY_PROBLEM(attempt([] { reading("return texCUBE(_Map, a);"); }), "texCUBE takes a Cube property");
    }

    void rotationComesBetweenScaleAndOffset()
    {
        test::Probe probe = reading("return tex2Dgrad(_Map, a.xy, b.xy, b.zw);", {.isRotated = true});
        probe.uniforms = {{"_Map_ST", {2, 3, 10, 20}}, {"_Map_Rotation", {0, 1}}};
        QVERIFY(probe({1, 2, 0, 0}) == glm::dvec4(4, 22, 0, 0));
        QVERIFY(probe.printed(engines::fxDialect())
                    .contains("turned(b.zw * _Map_ST.xy, _Map_Rotation) * float2(1.0, -1.0)"));
    }

    void aTextureMayReadTheSecondUvs()
    {
        const QString body = "return tex2D(_Map, 2 * s.uv) - float4(2 * s.uv2, 0, 0);";
        QVERIFY(reading(body, {.uvSet = UvSet::Second})() == glm::dvec4(0));
        QVERIFY(reading(body, {.uvSet = UvSet::Second}, "struct Surface { float wet; };")() == glm::dvec4(0));
        QVERIFY(reading(body)() != glm::dvec4(0));
    }

    void firstUvsThatArriveIndirectlyAreHintedAt()
    {
        const auto hintsOn = [](const QString &body, UvSet set) {
            Look look{require(
                parseEffect("x", test::withLighting(body, mapAndSky + "float2 f(float2 p) { return p; }")))};
            look.values.insert("_Map", Texture{.image = {"/map.png"}, .uvSet = set});
            return authoring::hintsFor(look, {});
        };
        const QString indirect = "float2 p = s.uv;\ndiffuse = tex2D(_Map, p);";
        QCOMPARE(hintsOn(indirect, UvSet::Second).value(0).place.line, 4);
        QVERIFY(hintsOn(indirect, UvSet::First).isEmpty());
        QVERIFY(hintsOn("diffuse = tex2D(_Map, f(s.uv));", UvSet::Second).isEmpty());
        QVERIFY(hintsOn("float2 p = s.uv2; diffuse = tex2D(_Map, p);", UvSet::Second).isEmpty());
    }

    void eachDialectSpellsItsReads()
    {
        const test::Probe probe = reading("return tex2Dlod(_Map, a) + texCUBE(_Sky, a) * ddy(b);",
                                          {.sampler = {{Wrap::Clamp, Wrap::Clamp}, Filter::Nearest}});
        QVERIFY(
            probe.printed(hlslDialect()).contains("_Map.SampleLevel(nearestClamp, tiled(a.xy, _Map_ST), a.w)"));
        QVERIFY(probe.printed(hlslDialect()).contains(" * (-ddy(b))"));
        Dialect mirrored = glslDialect();
        mirrored.cubeAxes = {-1, 1, 1};
        mirrored.upwardDerivative = "up * dFdy(%1)";
        QVERIFY(probe.printed(mirrored).contains("texture(_Sky, a.xyz * vec3(-1.0, 1.0, 1.0)) * (up * dFdy(b))"));
        mirrored.cubeReads = {};
        VERIFY_PROBLEM(attempt([&] { return probe.printed(mirrored); }), "x:3:28: this target cannot read");
    }

    void aDivergentLoopTakesNoDerivative()
    {
        const QString code =
            reading("for (int i = 0; i < s.alpha; i++) a += texCUBE(_Sky, a) + tex2Dbias(_Map, a) + ddy(a);"
                    "return a;")
                .printed(glslDialect());
        const QString loop = code.mid(code.indexOf("for (int"));
        QCOMPARE(loop.count("textureGrad("), 2);
        QVERIFY2(loop.contains("exp2(a.w)") && !loop.contains("dFd"), qPrintable(code));
    }

    void aVertexHookReadsLevelsAndHasNoPixels()
    {
        QVERIFY(inVertexHook("return tex2D(_Map, a.xy) + tex2Dlod(_Map, a);") == glm::dvec4(2, 4, 0, 4));
        const test::Probe probe = reading("return texCUBE(_Sky, a);");
        VertexVariants variants(VertexVariants::Use::Hook);
        QCOMPARE(variants.of(probe.function()).body[0].value.value().mip, Mip::Level);
        VERIFY_PROBLEM(inVertexHook("\nreturn ddx(a);"), "x:4:8: ddx compares neighbouring pixels");
        VERIFY_PROBLEM(inVertexHook("cut(); return a;", "void cut() { clip(-1); }"), "x:1:");
    }

    void anEffectKeepsItsOwnNames()
    {
        const test::Probe probe(
            "samplerCUBE c = (samplerCUBE)0; return ddx(a) + tex2Dlod(1) + texCUBE + _MainTex_TexelSize + get(c);",
            "float ddx(float x) { return x; } float tex2Dlod(float x) { return 10; }"
            "static const float texCUBE = 100, _MainTex_TexelSize = 1000;"
            "struct samplerCUBE { float x; }; float get(samplerCUBE c) { return c.x; }");
        QVERIFY(probe({1, 2, 3, 4}) == glm::dvec4(1111));
    }
};

GLINT_TEST(TextureReadsTest)
#include "texture_reads_test.moc"
