#include "core/conversion/conversion.h"
#include "core/documents/documents.h"
#include "core/editing/settings.h"
#include "core/export/target.h"
#include "core/shading/effects.h"
#include "core/unity/reading.h"
#include "tests/render/reference/rasteriser.h"
#include "tests/render/support/gpu_test_case.h"
#include "tests/render/support/pictures.h"

namespace glint::test {
namespace {

/// Pictures that Unity shaders draw with their own code.
class UnityCodeTest : public GpuTestCase
{
    Q_OBJECT

    static constexpr QSize size{112, 96};

    static Look shaderAt(const QString &file)
    {
        Problems warnings;
        const Look look = unity::readUnityFile(file, warnings);
        if (!runsCode(look))
            qFatal("%s", qPrintable(look.unity->facts->obstacle->text()));
        return look;
    }

    static Look ownShader(const QString &name)
    {
        return shaderAt(sourcePath("tests/unity_shaders/" + name + ".shader"));
    }

    /// One unlit pass. `i` has the place in Unity's world, the normal and the place on the screen.
    static QString unlitPass(const QString &state, const QString &color, const QString &declarations = {})
    {
        return QString(R"(Pass { %1
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            %3
            struct v2f { float4 pos : SV_POSITION; float3 place : TEXCOORD0; float3 normal : TEXCOORD1; float4 screen : TEXCOORD2; };
            v2f vert(appdata_base v) {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.place = mul(unity_ObjectToWorld, v.vertex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.screen = ComputeGrabScreenPos(o.pos);
                return o;
            }
            float4 frag(v2f i) : SV_Target { return %2; }
            ENDCG })")
            .arg(state, color, declarations);
    }

    Look shaderOf(const QString &name, const QString &subShader, const QString &properties = {})
    {
        return shaderAt(studio().folder().write("Assets/" + name + ".shader",
                                                QString("Shader \"%1\" { Properties { %2 } SubShader { %3 } }")
                                                    .arg(name, properties, subShader)
                                                    .toUtf8()));
    }

    /// In gamma space, so that a pixel is what the shader gave.
    static Scene stage(const QList<std::pair<Look, glm::dvec3>> &balls)
    {
        Scene scene{.background = {0, 0, 0, 1}};
        scene.colorSpace = ColorSpace::Gamma;
        for (const auto &[look, position] : balls) {
            const Id material =
                scene.addMaterial({.name = QString("M%1").arg(scene.materials.size()), .look = look});
            scene.addNode({.name = "Ball", .position = position, .mesh = "builtin:sphere", .material = material});
        }
        return scene;
    }

    /// A mirrored, squashed ball under a sun, and perhaps a lamp and a spot.
    static Scene litBall(const Look &look, bool hasLamps)
    {
        Scene scene = stage({{look, {0.2, 0, 0}}});
        scene.colorSpace = ColorSpace::Linear;
        scene.ambient = {0.2, 0.25, 0.3, 1};
        scene.shadows.enabled = false;
        scene.addNode(
            {.rotation = {-30, -40, 0},
             .light = Light{.type = LightType::Directional, .color = {1, 0.9, 0.8, 1}, .intensity = 0.5}});
        if (hasLamps) {
            scene.nodes[0].scale = {-1.2, 0.9, 1};
            scene.nodes[0].rotation = {10, 30, 20};
            scene.fog.mode = FogMode::Linear;
            scene.fog.start = 1;
            scene.fog.end = 12;
            scene.addNode(
                {.position = {2, 1, 2}, .light = Light{.color = {0.4, 0.6, 1, 1}, .intensity = 0.6, .radius = 6}});
            scene.addNode({.position = {0, -0.4, 3},
                           .light = Light{.type = LightType::Spot, .intensity = 0.3, .radius = 8}});
        }
        return scene;
    }

    Scene with(Scene scene, QList<Override> values)
    {
        for (Override &one : values)
            one.value.replace("@", studio().folder().path() + '/');
        require(applyOverrides(scene, values));
        return scene;
    }

    QColor middleOf(const Scene &scene, int shift = 0)
    {
        return draw(scene, size).pixelColor((size.width() / 2) + shift, size.height() / 2);
    }

private slots:
    void eachStyleMatchesTheReference_data()
    {
        QTest::addColumn<QString>("shader");
        QTest::addColumn<QString>("effect");
        QTest::newRow("vertex and fragment") << "forward" << "blinn-phong";
        QTest::newRow("surface") << "surface" << "unity-blinn";
        QTest::newRow("URP") << "urp" << "blinn-phong";
    }

    void eachStyleMatchesTheReference()
    {
        QFETCH(const QString, shader);
        QFETCH(const QString, effect);
        const QList<Override> tiled{
            {"_MainTex", "@color.png"}, {"_MainTex.scale", "1.5,0.5"}, {"_MainTex.offset", "0.1,0.2"}};
        const Scene own = with(litBall(ownShader(shader), true), tiled);
        QVERIFY(runsCode(own.materials[0].look));
        const Look same{.effect = builtinEffect(effect),
                        .values = {{"_Color", Color(0.8, 0.5, 0.3, 1)},
                                   {"_SpecColor", Color(0.6, 0.6, 0.5, 1)},
                                   {"_SpecPower", 24.0}}};
        VERIFY_PICTURE(draw(own, size),
                       reference::render(with(litBall(same, true), tiled), studio().assets().modelSource(), size));
    }

    void theTutorialMatchesAtFiveExponents()
    {
        for (const QString exponent : {"1", "10", "100", "1000", "10000"}) {
            const Scene own = with(litBall(ownShader("tutorial"), true), {{"_CodeExponent", exponent}});
            QVERIFY(runsCode(own.materials[0].look));
            const Scene same =
                with(litBall({.effect = builtinEffect("blinn-tutorial")}, true), {{"_SpecPower", exponent}});
            VERIFY_PICTURE(draw(own, size), reference::render(same, studio().assets().modelSource(), size));
        }
    }

    void shadowsFallAsOnAnEffect()
    {
        const auto shaded = [&](const Look &look) {
            Scene scene = litBall(look, false);
            scene.shadows.enabled = true;
            scene.addNode({.position = {-0.7, 0.7, 1.2},
                           .scale = glm::dvec3(0.3),
                           .mesh = "builtin:sphere",
                           .material = scene.materials[0].id});
            return scene;
        };
        Scene same = shaded({.effect = builtinEffect("blinn-phong"),
                             .values = {{"_Color", Color(0.8, 0.5, 0.3, 1)},
                                        {"_SpecColor", Color(0.6, 0.6, 0.5, 1)},
                                        {"_SpecPower", 24.0}}});
        const QImage expected = draw(same, size);
        for (const char *name : {"forward", "urp"})
            QCOMPARE_LE(differenceOf(draw(shaded(ownShader(name)), size), expected, 1).changedShare, 0.002);
        same.shadows.enabled = false;
        QCOMPARE_GT(differenceOf(draw(same, size), expected, 1).changedShare, 0.01);
    }

    void theWorldIsMirrored()
    {
        const Scene scene = stage(
            {{shaderOf(
                  "Side",
                  unlitPass({}, "float4(i.place.x > 0, i.normal.x > 0, ddx(i.screen.x / i.screen.w) > 0, 1)")),
              {}}});
        QCOMPARE(middleOf(scene, -10), QColor(Qt::white));
        QCOMPARE(middleOf(scene, 10), QColor(Qt::blue));
    }

    void keywordsStateAndScriptValuesFollowTheMaterial()
    {
        const Look look = shaderOf(
            "Switches",
            unlitPass(
                "Cull [_Cull]", "float4(RED, i.normal.z < 0, _Global, 1)",
                "#pragma shader_feature _RED_ON\n#ifdef _RED_ON\n#define RED 1\n#else\n#define RED 0\n#endif\nfloat _Global;"),
            R"([Toggle] _Red ("Red", Float) = 0  _Cull ("Cull", Float) = 2)");
        const Scene scene = stage({{look, {}}});
        QCOMPARE(middleOf(scene), QColor(Qt::black));
        QCOMPARE(middleOf(with(scene, {{"_Red", "1"}})), QColor(Qt::red));
        QCOMPARE(middleOf(with(scene, {{"_Cull", "1"}})), QColor(Qt::green));
        QCOMPARE(middleOf(with(scene, {{"_Global", "1"}})), QColor(Qt::blue));
    }

    void passesAddUpAndAreBorrowed()
    {
        shaderOf("Lender", unlitPass("Name \"Blue\" Blend One One", "float4(0, 0, 1, 1)"));
        const Look look = shaderOf("Borrower", unlitPass({}, "float4(1, 0, 0, 1)") + "UsePass \"Lender/BLUE\"");
        QCOMPARE(middleOf(stage({{look, {}}})), QColor(Qt::magenta));
    }

    void aStencilMasksALaterQueue()
    {
        const Look mask =
            shaderOf("Mask", "Tags { \"Queue\" = \"Geometry-1\" }"
                                 + unlitPass("ColorMask 0 ZWrite Off Stencil { Ref 3 Pass Replace }", "1"));
        const Look masked = shaderOf("Masked", unlitPass("Stencil { Ref 3 Comp Equal }", "float4(0, 1, 0, 1)"));
        const Scene scene = stage({{masked, {}}, {mask, {1, 0, 0}}});
        QCOMPARE(middleOf(scene, 15), QColor(Qt::green));
        QCOMPARE(middleOf(scene, -15), QColor(Qt::black));
    }

    void aGrabPassAndTheDepthSeeWhatIsBehind()
    {
        const Look behind = shaderOf("Halves", unlitPass({}, "float4(1, i.place.y > 0, 0, 1)")
                                                   + "} Fallback \"Diffuse\" SubShader {");
        const QString late = "Tags { \"Queue\" = \"Transparent\" }";
        const Look inverter =
            shaderOf("Inverter", late + "GrabPass {}"
                                     + unlitPass({}, "float4(1 - tex2Dproj(_GrabTexture, i.screen).rgb, 1)",
                                                 "sampler2D _GrabTexture;"));
        const QImage inverted = draw(stage({{behind, {0, 0, -2}}, {inverter, {}}}), size);
        QCOMPARE(inverted.pixelColor(size.width() / 2, (size.height() / 2) - 8), QColor(Qt::blue));
        QCOMPARE(inverted.pixelColor(size.width() / 2, (size.height() / 2) + 8), QColor(Qt::cyan));

        const Look gauge = shaderOf(
            "Gauge", late
                         + unlitPass({}, "LinearEyeDepth(tex2Dproj(_CameraDepthTexture, i.screen).r) / 10",
                                     "sampler2D _CameraDepthTexture;"));
        QCOMPARE_LE(std::abs(middleOf(stage({{behind, {0, 0, -2}}, {gauge, {}}})).redF() - 0.5), 0.01);
    }

    void theSkyIsTheReflectionProbe()
    {
        Scene scene = stage(
            {{shaderOf("Mirror", unlitPass({}, "UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, float3(0, 1, 0), 0)")),
              {}}});
        QCOMPARE(middleOf(scene), QColor(Qt::black));
        scene = with(scene, {{"sky.enabled", "true"}, {"sky.zenith", "#00ff00"}, {"sky.intensity", "1"}});
        QCOMPARE(middleOf(scene), QColor(Qt::green));
    }

    void aRunawayLoopEnds()
    {
        const Look look = shaderOf(
            "Runaway",
            unlitPass({}, "spin(i.place.x)",
                      "float spin(float x) { float n = 0; while (x < 9) { n += 1; x -= n; } return n / 512; }"));
        QCOMPARE(middleOf(stage({{look, {}}})).red(), 128);
        QVERIFY(look.unity->facts->notes.first().cause.contains("stops after 256 rounds"));
    }

    void aConvertedShaderDrawsTheSame_data()
    {
        QTest::addColumn<QString>("shader");
        for (const char *name : {"tutorial", "surface", "forward", "urp", "outlined", "standard"})
            QTest::newRow(name) << name;
    }

    void aConvertedShaderDrawsTheSame()
    {
        QFETCH(const QString, shader);
        Scene scene = with(litBall(ownShader(shader), false), {{"_MainTex", "@color.png"}});
        scene.nodes[0].rotation = {0, 40, 20};
        if (shader == "standard")
            scene =
                with(scene, {{"_BumpMap", "@normal.png"}, {"_MainTex.scale", "2,0.5"}, {"sky.enabled", "true"}});
        const reference::Expectation expected = expectationFrom(scene, size);
        unity::adoptConversion(scene.materials[0],
                               require(unity::convertToEffect(scene.materials[0].look, scene, "a")).look);
        QVERIFY(!scene.materials[0].look.unity);
        VERIFY_PICTURE(draw(scene, size), expected);
    }

    void itsOwnPassesAreExported()
    {
        for (const auto &[shader, target] :
             {std::pair("forward", "glsl"), std::pair("outlined", "hlsl"), std::pair("urp", "glsl-es")}) {
            const Scene scene = with(litBall(ownShader(shader), true), {{"_MainTex", "@color.png"}});
            QCOMPARE(faultsOf(require(verifyExport(scene, {target}, studio().assets(), offscreen()))), "");
        }
    }
};

} // namespace

GLINT_TEST(UnityCodeTest)

} // namespace glint::test

#include "unity_code_test.moc"
