#include "core/authoring/completion.h"
#include "core/authoring/effect_edits.h"
#include "core/authoring/literals.h"
#include "core/conversion/conversion.h"
#include "core/conversion/pasted_code.h"
#include "core/documents/documents.h"
#include "core/documents/file_history.h"
#include "core/shading/effects.h"
#include "core/shading/evaluator.h"
#include "tests/support/effect_samples.h"
#include "tests/support/folder.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

using namespace glint;
using namespace glint::authoring;
using test::withLighting;

namespace {

/// A whole shader. `code` starts on line 11.
QString shader(const QString &pragma, const QString &code)
{
    return QString(
               "Shader \"Custom/Test\" {\r\n\tProperties {\r\n\t\t_Color (\"Colour\", Color) = (0.5, 0.25, 1, 1)\r\n"
               "\t\t_Cube (\"Unused\", CUBE) = \"\" {} _MainTex (\"Map\", 2D) = \"white\" {} _SpecColor (\"S\", Color) = (1, 1, 1, 1)\r\n\t}\r\n\tSubShader {\r\n\t\tCGPROGRAM\r\n"
               "\t\t#pragma surface surf %1\r\n\t\t#include \"UnityCG.cginc\"\r\n"
               "\t\tstruct Input { float2 uv_MainTex; float3 viewDir; float4 color : COLOR; INTERNAL_DATA }; fixed4 _Color; samplerCUBE _Cube; sampler2D _MainTex;\r\n"
               "%2\r\n\t\tENDCG\r\n\t}\r\n\tFallback \"Diffuse\"\r\n}\r\n")
        .arg(pragma, code);
}

Result<Look> convertedText(const QString &text)
{
    const Scene scene{.colorSpace = ColorSpace::Gamma};
    return unity::lookOfPastedCode("a.shader", text)
        .and_then([&](const Look &look) { return unity::convertToEffect(look, scene, "b"); })
        .transform([](const unity::Conversion &made) { return made.look; });
}

Result<Look> converted(const QString &pragma, const QString &code)
{
    return convertedText(shader(pragma, code));
}

const QString plainSurf =
    "void surf(Input IN, inout SurfaceOutput o) { o.Albedo = tex2D(_MainTex, IN.uv_MainTex) * _Color; }";
const QString ownBlinn = R"(half4 LightingShiny(SurfaceOutput s, half3 toLight, half3 toEye, half atten) {
    float spec = pow(max(0, dot(s.Normal, normalize(toLight + toEye))), 2.0); // the exponent
    return half4((s.Albedo * saturate(dot(s.Normal, toLight)) + spec) * _LightColor0.rgb * atten, s.Alpha);
})";

/// With the eye above the surface and the light 60 degrees from it: N.L is 1/2, and N.H squared is 3/4.
LightResponse responseOf(const Look &look)
{
    return evaluateLighting(look, ColorSpace::Gamma, {0, 0, 1}, {std::sqrt(0.75), 0, 0.5});
}

} // namespace

class ConversionTest : public QObject
{
    Q_OBJECT

private slots:
    void convertedShadersLightAsInUnity_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<double>("diffuse");
        QTest::addColumn<double>("specular");
        QTest::newRow("Lambert") << shader("Lambert", plainSurf) << 0.5 << 0.0;
        QTest::newRow("its own") << shader("Shiny addshadow", ownBlinn + plainSurf) << 0.5 << 0.75;
        QTest::newRow("only the functions") << ownBlinn + plainSurf << 0.5 << 0.75;
        QTest::newRow("BlinnPhong") << shader(
            "BlinnPhong",
            "void surf(Input i, inout SurfaceOutput o) { o.Albedo = 1; o.Specular = 1.0 / 32; o.Gloss = 0.5; }")
                                    << 0.5 << 0.5 * 0.75 * 0.75;
        QTest::newRow("UnityGI") << shader("Wrap", plainSurf + R"(
            inline half4 LightingWrap(SurfaceOutput s, UnityGI gi) {
                return half4(s.Albedo * (gi.light.color * (0.5 + 0.5 * dot(s.Normal, gi.light.dir)) + gi.indirect.diffuse), 1);
            }
            inline void LightingWrap_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1, s.Normal); })")
                                 << 0.0 << 0.75 * 0.25; // the albedo is part of it
        QTest::newRow("a struct of its own, and a normal in tangent space") << shader("Own", R"(
            struct Output { fixed3 Albedo; fixed3 Normal; fixed3 Emission; fixed Alpha; half Facing; };
            fixed4 LightingOwn(Output s, fixed3 lightDir, fixed atten) { return (s.Albedo * dot(s.Normal, lightDir) + s.Facing).rgbb * atten; }
            void surf(Input IN, inout Output o) { o.Albedo = _Color; o.Normal = float3(1, 0, 0); o.Facing = IN.viewDir.z / 4; })")
                                                                            << std::sqrt(0.75) << 0.25;
    }

    void convertedShadersLightAsInUnity()
    {
        QFETCH(QString, text);
        QFETCH(double, diffuse);
        QFETCH(double, specular);
        QVERIFY(unity::looksLikeUnityCode(text));
        const Result<Look> look = convertedText(text);
        VERIFY_OK(look);
        QVERIFY(!unity::looksLikeUnityCode(look->effect.text));
        QCOMPARE(responseOf(*look).diffuse.g, diffuse);
        QCOMPARE(responseOf(*look).specular.g, specular);
    }

    void conversionNamesTheLineInTheWay()
    {
        const auto surf = [](const char *body) {
            return QString("void surf(Input IN, inout SurfaceOutput o) {\n%1\n}").arg(body);
        };
        VERIFY_PROBLEM(converted("Lambert vertex:vert", plainSurf), "a.shader:8:3: there is no function \"vert\"");
        VERIFY_PROBLEM(converted("Toon", plainSurf), "a.shader:8:3: there is no function \"LightingToon\"");
        VERIFY_PROBLEM(converted("Lambert", "float4x4 _Turn;" + surf("o.Albedo = _Turn[0];")),
                       "a.shader:12:12: only a script sets _Turn");
        VERIFY_PROBLEM(converted("Lambert", "sampler2D _CameraDepthTexture;"
                                                + surf("o.Albedo = tex2D(_CameraDepthTexture, 0.5);")),
                       "a.shader:12:1: an effect cannot read the camera's depth");
        VERIFY_PROBLEM(
            converted("Lambert vertex:face",
                      plainSurf
                          + "void face(inout appdata_full v) { v.vertex.xyz += ObjSpaceViewDir(v.vertex); }"),
            "moves vertices by where the camera is");
        VERIFY_PROBLEM(
            convertedText(
                shader("Lambert", plainSurf).replace("CGPROGRAM", "Stencil { Ref 1 Comp Equal } CGPROGRAM")),
            "cannot have a stencil");
        for (const char *place : {"mul(UNITY_MATRIX_MVP, v + sin(_Time.y))",
                                  "mul(UNITY_MATRIX_P, mul(UNITY_MATRIX_MV, v))", "UnityObjectToClipPos(2 * v)"}) {
            VERIFY_OK(convertedText(
                QString(
                    "Pass { CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\nstruct v2f { float4 pos : SV_POSITION; };\n"
                    "float4 frag(v2f i) : COLOR { return _SinTime; }\n"
                    "v2f vert(float4 v : POSITION) { v2f o; o.pos = %1; return o; }\nENDCG }")
                    .arg(place)));
        }
        VERIFY_OK(converted("Lambert", surf("o.Albedo = IN.color * ShadeSH9(1) * texCUBE(_Cube, 1);")));
        QVERIFY(converted("Lambert alpha:fade", plainSurf)
                    ->effect.text.contains("Pass { Blend SrcAlpha OneMinusSrcAlpha }"));
    }

    void aMobileShaderGetsTheHalfwayVector()
    {
        const Result<Look> look = converted("Mobile halfasview", plainSurf + R"(
            fixed4 LightingMobile(SurfaceOutput s, fixed3 lightDir, fixed3 halfDir, fixed atten) {
                fixed4 c = pow(dot(s.Normal, halfDir), 2) * atten;
                UNITY_OPAQUE_ALPHA(c.a);
                return c;
            })");
        VERIFY_OK(look);
        QCOMPARE(responseOf(*look).specular.g, 0.75);
    }

    void conversionHidesRowsThatWouldDoNothing()
    {
        const auto shownRows = [](const Result<Look> &look) {
            QStringList names;
            for (const Property &property : look.value().effect.properties) {
                if (!property.has("HideInInspector") && property.name != "_Cutoff")
                    names.append(property.name);
            }
            return names.join(' ');
        };
        QCOMPARE(shownRows(converted("Lambert", plainSurf)), "_Color _MainTex _BumpMap _BumpScale");
        QCOMPARE(shownRows(converted("BlinnPhong", plainSurf)), "_Color _MainTex _SpecColor _BumpMap _BumpScale");
    }

    void textThatIsCutAnywhereIsHandled()
    {
        const QString text = shader("Shiny", ownBlinn + plainSurf);
        for (qsizetype cut = 0; cut < text.indexOf("ENDCG") - 5; cut += 3) {
            const Result<Look> look = convertedText(text.first(cut));
            QVERIFY(!look && look.error().place.line > 0);
            QCOMPARE_LE(completionsAt(text.first(cut), cut).from, cut);
            QCOMPARE_LE(completionsAt(text.sliced(cut), 9).from, 9);
        }
    }

    void aWrittenExponentBecomesTheLaddersProperty()
    {
        const Look look = *convertedText(shader("Shiny", ownBlinn + plainSurf));
        QVERIFY(look.effect.text.contains("2.0); // the exponent"));
        const Result<Promotion> made =
            promoteNumber("b", look.effect.text, writtenExponent(look.effect.text).value());
        VERIFY_OK(made);
        const Effect effect = *parseEffect("b", made->text);
        QCOMPARE(responseOf({effect}).specular.g, 0.75);
        QCOMPARE(responseOf({.effect = effect, .values = {{"_SpecPower", 4.0}}}).specular.g, 0.75 * 0.75);
        QVERIFY(!writtenExponent(made->text));
        QVERIFY(!writtenExponent(withLighting("specular = pow(1 - s.alpha, 9);")));
    }

    void aConvertedNormalMapIsNotDecoded()
    {
        const Result<Look> look = convertedText(
            shader("Lambert", "sampler2D _Dents, _Flat, _Paint; void surf(Input IN, inout SurfaceOutput o) {"
                              "o.Albedo = tex2D(_Flat, 0.5) * tex2D(_Paint, 0.5);"
                              "o.Normal = UnpackNormal(tex2D(_Dents, IN.uv_MainTex)); }")
                .replace("_Cube (", R"(_Dents ("D", 2D) = "white" {} _Flat ("F", 2D) = "bump" {}
                                       _Paint ("P", 2D) = "white" {} _Cube ()"));
        VERIFY_OK(look);
        QVERIFY(!look->effect.property("_Dents")->isSrgb());
        QVERIFY(!look->effect.property("_Flat")->isSrgb());
        QVERIFY(look->effect.property("_Paint")->isSrgb());
    }
};

GLINT_TEST(ConversionTest)
#include "conversion_test.moc"
