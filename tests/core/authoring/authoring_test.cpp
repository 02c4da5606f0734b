#include "core/authoring/completion.h"
#include "core/authoring/conversion.h"
#include "core/authoring/effect_edits.h"
#include "core/authoring/literals.h"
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
               "\t\t_Cube (\"Unused\", CUBE) = \"\" {}\r\n\t}\r\n\tSubShader {\r\n\t\tCGPROGRAM\r\n"
               "\t\t#pragma surface surf %1\r\n\t\t#include \"UnityCG.cginc\"\r\n"
               "\t\tstruct Input { float2 uv_MainTex; float3 viewDir; float4 color : COLOR; INTERNAL_DATA }; fixed4 _Color; samplerCUBE _Cube;\r\n"
               "%2\r\n\t\tENDCG\r\n\t}\r\n\tFallback \"Diffuse\"\r\n}\r\n")
        .arg(pragma, code);
}

Result<Look> converted(const QString &pragma, const QString &code)
{
    return convertSurfaceShader("a.shader", shader(pragma, code), "b");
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

/// At the "|" in a text.
QStringList wordsAt(QString text)
{
    const qsizetype cursor = text.indexOf('|');
    QStringList words;
    for (const Completion &completion : completionsAt(text.remove(cursor, 1), cursor).list)
        words.append(completion.word);
    return words;
}

Result<Promotion> promoteAt(QString text)
{
    const qsizetype cursor = text.indexOf('|');
    return promoteNumber("x", text.remove(cursor, 1), cursor);
}

} // namespace

class AuthoringTest : public QObject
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
            "BlinnPhong", "void surf(Input i, inout SurfaceOutput o) { o.Specular = 1.0 / 32; o.Gloss = 0.5; }")
                                    << 0.5 << 0.5 * 0.75 * 0.75;
        QTest::newRow("Standard") << shader(
            "Standard fullforwardshadows",
            "UNITY_INSTANCING_BUFFER_START(Props) UNITY_INSTANCING_BUFFER_END(Props)\n"
            "void surf(Input IN, inout SurfaceOutputStandard o) { o.Metallic = 1; o.Albedo = 1; }")
                                  << 0.0 << 0.5 / 3; // at alpha 1, pi D is 1 and Vis is 1 / (2 (NL + NV))
        QTest::newRow("UnityGI") << shader("Wrap", plainSurf + R"(
            inline half4 LightingWrap(SurfaceOutput s, UnityGI gi) {
                return half4(s.Albedo * (gi.light.color * (0.5 + 0.5 * dot(s.Normal, gi.light.dir)) + gi.indirect.diffuse), 1);
            }
            inline void LightingWrap_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data); })")
                                 << 0.75 << 0.0;
        QTest::newRow("a struct of its own, and a normal in tangent space") << shader("Own", R"(
            struct Output { fixed3 Albedo; fixed3 Normal; fixed3 Emission; fixed Alpha; half Facing; };
            fixed4 LightingOwn(Output s, fixed3 lightDir, fixed atten) { return (s.Albedo * dot(s.Normal, lightDir) + s.Facing).rgbb; }
            void surf(Input IN, inout Output o) { o.Albedo = _Color; o.Normal = float3(1, 0, 0); o.Facing = IN.viewDir.z / 4; })")
                                                                            << std::sqrt(0.75) << 0.25;
    }

    void convertedShadersLightAsInUnity()
    {
        QFETCH(QString, text);
        QFETCH(double, diffuse);
        QFETCH(double, specular);
        QVERIFY(looksLikeSurfaceShader(text));
        const Result<Look> look = convertSurfaceShader("a.shader", text, "a.geffect");
        VERIFY_OK(look);
        QVERIFY(!looksLikeSurfaceShader(look->effect.text));
        QCOMPARE(responseOf(*look).diffuse.g, diffuse);
        QCOMPARE(responseOf(*look).specular.g, specular);
    }

    void conversionNamesTheLineInTheWay()
    {
        const auto surf = [](const char *body) {
            return QString("void surf(Input IN, inout SurfaceOutput o) {\n%1\n}").arg(body);
        };
        VERIFY_PROBLEM(converted("Lambert vertex:vert", plainSurf),
                       "a.shader:8: a function that changes vertices is not converted");
        VERIFY_PROBLEM(converted("Toon", plainSurf), "a.shader:8: there is no function LightingToon");
        VERIFY_PROBLEM(converted("Lambert", ""), "a.shader:8: there is no function surf");
        VERIFY_PROBLEM(converted("Lambert", surf("o.Albedo = IN.color;")), "a.shader:12: color is not converted");
        VERIFY_PROBLEM(converted("Lambert", surf("o.Albedo = ShadeSH9(1);")), "a.shader:12: unknown function");
        VERIFY_OK(converted("Lambert", surf("o.Albedo = texCUBE(_Cube, 1);")));
        VERIFY_PROBLEM(converted("Lambert", "#include \"Mine.cginc\"\n" + plainSurf),
                       "a.shader:11: an effect cannot read");
        VERIFY_PROBLEM(convertSurfaceShader("a", "Shader \"\" {\nCGPROGRAM\n#pragma vertex v\nENDCG }", "b"),
                       "a:2: there is no #pragma surface");
        QCOMPARE(converted("Lambert alpha:fade", plainSurf)->alphaMode, AlphaMode::Blend);
    }

    void aMobileShaderGetsTheHalfwayVector()
    {
        const Result<Look> look = converted("Mobile halfasview", plainSurf + R"(
            fixed4 LightingMobile(SurfaceOutput s, fixed3 lightDir, fixed3 halfDir, fixed atten) {
                fixed4 c = pow(dot(s.Normal, halfDir), 2);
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
            const Result<Look> look = convertSurfaceShader("a", text.first(cut), "b");
            QVERIFY(!look && look.error().place.line > 0);
            QCOMPARE_LE(completionsAt(text.first(cut), cut).from, cut);
            QCOMPARE_LE(completionsAt(text.sliced(cut), 9).from, 9);
        }
    }

    void aWrittenExponentBecomesTheLaddersProperty()
    {
        const Look look = *convertSurfaceShader("a", shader("Shiny", ownBlinn + plainSurf), "b");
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

    void aNumberIsNamedAfterItsWork()
    {
        QCOMPARE(promoteAt(withLighting("float rimWidth = 2 * 0.|25f;", "// Mine.\n"))->text,
                 withLighting("float rimWidth = 2 * _RimWidth;",
                              "// Mine.\n\nProperties {\n    _RimWidth (\"Rim width\", Range(0, 1)) = 0.25\n}\n"));
        QCOMPARE(promoteAt(withLighting("float color = 3|;"))->property, "_Color2");
        QCOMPARE(
            promoteAt(withLighting("float rim = 3|;", R"(Properties { _Edge ("Rim", Float) = 1 })"))->property,
            "_Rim2");
        QCOMPARE(promoteAt(withLighting("", "static const float3 SKY_TINT = float3(1, |2, 3);"))->property,
                 "_SkyTint");
        VERIFY_PROBLEM(promoteAt(withLighting("float a[|3];")), "x:3: this number cannot be a property");
        VERIFY_PROBLEM(promoteAt(withLighting("// |3")), "put the cursor on a number");
    }

    void aPropertyKeepsWhatTheNumberMeant()
    {
        for (const char *body :
             {"diffuse = pow(-0.5 * l.attenuation, |2);", "int i = 1; diffuse = 0.25 + (i / |4);",
              "float i = 1; diffuse = i / |4;", "diffuse = pow(saturate(0.5) - 1, |2);"}) {
            const Result<Promotion> made = promoteAt(withLighting(body));
            VERIFY_OK(made);
            QCOMPARE(responseOf({*parseEffect("x", made->text)}).diffuse.g, 0.25);
        }
        QVERIFY(!promoteAt(withLighting("diffuse = pow(saturate(s.alpha), |2);"))->text.contains("abs"));
    }

    void theLadderTakesTheHighlightBeforeARim()
    {
        const QString text = withLighting("specular = pow(s.alpha, 48);",
                                          "void surface(inout Surface s) { s.emission = pow(s.alpha, 8); }");
        QCOMPARE(writtenExponent(text), text.indexOf("48"));
    }

    void aConvertedNormalMapIsNotDecoded()
    {
        const Result<Look> look = convertSurfaceShader(
            "a",
            shader("Lambert", "sampler2D _Dents; void surf(Input IN, inout SurfaceOutput o) {"
                              "o.Normal = UnpackNormal(tex2D(_Dents, IN.uv_MainTex)); }")
                .replace("_Cube (", R"(_Dents ("D", 2D) = "white" {} _Flat ("F", 2D) = "bump" {}
                                       _Paint ("P", 2D) = "white" {} _Cube ()"),
            "b");
        VERIFY_OK(look);
        QVERIFY(!look->effect.property("_Dents")->isSrgb());
        QVERIFY(!look->effect.property("_Flat")->isSrgb());
        QVERIFY(look->effect.property("_Paint")->isSrgb());
    }

    void noNumberChangesThePictureByBecomingAProperty()
    {
        for (const char *name : {"oren-nayar", "ward", "toon"}) {
            const Effect effect = *loadEffect(name);
            for (qsizetype offset = 0; offset < effect.text.size(); ++offset) {
                if (effect.text[offset] != '.' || !isAtNumber(effect.text, offset))
                    continue;
                const Result<Promotion> made = promoteNumber(name, effect.text, offset);
                VERIFY_OK(made);
                QVERIFY(made->text.first(made->offset).endsWith(made->property));
                const LightResponse after = responseOf({*parseEffect(name, made->text)});
                QVERIFY(after.diffuse == responseOf({effect}).diffuse
                        && after.specular == responseOf({effect}).specular);
            }
        }
    }

    void completionKnowsWhatIsInSight()
    {
        QCOMPARE(wordsAt(withLighting("diffuse = l.|")),
                 (QStringList{"direction", "color", "attenuation", "shadow"}));
        QCOMPARE(wordsAt(withLighting("s.Nor|")), QStringList{"normal"});
        QCOMPARE(wordsAt(withLighting("Own o; o.|", "struct Own { float a; };")), QStringList{"a"});
        QCOMPARE(wordsAt(withLighting("x = _Ri|", R"(Properties { [Tooltip("t")] _Rim ("Rim", Float) = 1 })")),
                 QStringList{"_Rim"});
        QCOMPARE(wordsAt(withLighting("float satin; x = sat|", "void f() { float satellite; }")),
                 (QStringList{"satin", "saturate"}));
        QCOMPARE(wordsAt("void surface(inout Surface s) { s.al|"), (QStringList{"albedo", "alpha"}));
        QCOMPARE(wordsAt("void f(Light l) { l.|"), (QStringList{"direction", "color", "attenuation", "shadow"}));
        QVERIFY(wordsAt("|").contains("Properties"));
        QCOMPARE(wordsAt(withLighting("// sat|")), QStringList());
        QCOMPARE(wordsAt(withLighting("x = 1.|")), QStringList());
    }

    void textSurvivesASaveWhereverItIsKept()
    {
        const test::Folder folder;
        Assets assets;
        Problems warnings;
        Scene scene;
        const Id own = scene.addMaterial({.name = "Own", .look = defaultLook()});
        const Id other = scene.addMaterial({.name = "Other", .look = defaultLook()});
        const auto write = [&](const QString &text) { writeText(scene, own, text, parseEffect("x", text)); };
        const auto reopened = [&] {
            scene = require(test::saveFile(scene, folder.path("a.glint"), SharedFiles::WriteBack));
            return require(openFile(folder.path("a.glint"), assets, warnings)).materials[0].look;
        };
        write(withLighting("diffuse = 1;"));
        write("broken");
        QCOMPARE(scene.material(other)->look, defaultLook());
        QCOMPARE(reopened().writtenText(), "broken");
        QCOMPARE(reopened().effect.text, withLighting("diffuse = 1;"));
        QVERIFY(!QFile::exists(reopened().effect.name));

        write(withLighting("diffuse = 2;"));
        scene = require(test::carryOut(planEffectSave(scene, own, folder.path("own.geffect"))));
        VERIFY_OK(openEffectFile(scene, other, folder.path("own.geffect")));
        write(withLighting("diffuse = 3;"));
        QCOMPARE(scene.material(other)->look.effect.text, withLighting("diffuse = 3;"));
        QVERIFY(reopened().linksEffect());
        QCOMPARE(folder.read("own.geffect"), withLighting("diffuse = 3;").toUtf8());

        // Another program's unfinished work is not overwritten.
        folder.write("own.geffect", "half done");
        Problems mistakes;
        VERIFY_OK(FileHistory().reread(scene, folder.path("own.geffect"), assets, mistakes));
        QCOMPARE(mistakes.size(), 1);
        QCOMPARE(reopened().writtenText(), "half done");
        QCOMPARE(folder.read("own.geffect"), "half done");
        QCOMPARE(warnings, Problems());
    }
};

GLINT_TEST(AuthoringTest)
#include "authoring_test.moc"
