#include "core/shading/effects.h"
#include "tests/render/support/gpu_test_case.h"
#include "tests/render/support/pictures.h"
#include "tests/support/suite.h"

#include <numbers>

using namespace glint;

/// What an effect can know and do beyond lighting, against answers from paper.
class OpenEffectsTest : public test::GpuTestCase
{
    Q_OBJECT

    static constexpr QSize size{64, 64};

    /// A square from -1 to 1 that fills the picture, with its UVs from 0 to 1.
    static Scene wallWith(const QString &effect, const QMap<QString, Value> &values = {})
    {
        Scene scene{.colorSpace = ColorSpace::Gamma,
                    .background = {0, 0, 0, 1},
                    .ambient = {0, 0, 0, 1},
                    .camera = {{0, 0, 2}, {0, 0, 0}, 90}};
        const Id material = scene.addMaterial(
            {.name = "M", .look = {.effect = require(parseEffect("x", effect)), .values = values}});
        scene.addNode({.mesh = "builtin:cube", .material = material});
        return scene;
    }

    static QString showing(const QString &color, const QString &before = {})
    {
        return before + " void surface(inout Surface s) { s.albedo = " + color + "; }";
    }

    void compareAt(const View &view, QPointF point, const glm::dvec3 &expected)
    {
        const glm::dvec3 found = require(offscreen().sample(view, point));
        QVERIFY2(glm::distance(found, expected) < 0.02,
                 qPrintable(QString("%1 %2 %3").arg(found.r).arg(found.g).arg(found.b)));
    }

    void compareAt(const Scene &scene, QPointF point, const glm::dvec3 &expected)
    {
        compareAt(View{scene, {{}, size}}, point, expected);
    }

    QString imageOf(const QString &name, QSize extent, const std::function<QColor(int x, int y)> &colorAt)
    {
        QImage image(extent, QImage::Format_RGBA8888);
        for (int i = 0; i < extent.width() * extent.height(); ++i)
            image.setPixelColor(i % extent.width(), i / extent.width(),
                                colorAt(i % extent.width(), i / extent.width()));
        image.save(studio().folder().path(name));
        return studio().folder().path(name);
    }

private slots:
    void aSurfaceKnowsItsPlaces()
    {
        compareAt(wallWith(showing("float3(s.screenPosition, s.facing)")), {0.25, 0.125}, {0.25, 0.875, 1});
        Scene moved =
            wallWith(showing("s.objectPosition", "[Vertex] void f(inout Vertex v) { v.position.x += 0.25; }"));
        moved.nodes[0].position.y = 0.25;
        compareAt(moved, {0.75, 0.125}, {0.25, 0.5, 1});
        compareAt(wallWith(showing("-s.facing", "Pass { Cull Front }")), {0.5, 0.5}, {1, 1, 1});
    }

    void normalsAreBentByAHeightAndFlattened()
    {
        const QString library = "#include \"glint/normals.hlsl\"\n";
        compareAt(wallWith(showing("bumpedNormal(-s.position.x - 2 * s.position.y, 0.5, s.position, s.normal)",
                                   library)),
                  {0.4, 0.4}, glm::normalize(glm::dvec3(0.5, 1, 1)));
        compareAt(wallWith(showing("facetNormal(s.position, float3(0.6, 0, 0.8))", library)), {0.4, 0.4},
                  {0, 0, 1});
    }

    void ddyLooksUpThePicture()
    {
        const QImage picture =
            draw(wallWith(showing("16 * float3(ddx(s.position.x), ddy(s.position.y), 0)")), size);
        QCOMPARE_LE(std::abs(picture.pixelColor(20, 20).red() - 128), 1);
        QCOMPARE_LE(std::abs(picture.pixelColor(20, 20).green() - 128), 1);
    }

    void theUvHookMovesTheStandardMaps()
    {
        const Texture map{
            {imageOf("halves.png", {64, 1}, [](int x, int) { return x < 32 ? Qt::red : Qt::blue; })}};
        const QString move = " void surface(inout Surface s) { s.uv.x += 0.5; }";
        compareAt(wallWith(move, {{"_MainTex", map}}), {0.25, 0.5}, {1, 0, 0});
        compareAt(wallWith("[Uv] void f(inout Surface s) { s.uv.x += 0.5; }", {{"_MainTex", map}}), {0.25, 0.5},
                  {0, 0, 1});
    }

    void aTextureCanReadTheSecondUvs()
    {
        const Texture map{
            .image = {imageOf("halves.png", {64, 1}, [](int x, int) { return x < 32 ? Qt::red : Qt::blue; })},
            .uvSet = UvSet::Second};
        const QString shift =
            R"(Properties { _Own ("", 2D) = "" {} } [Vertex] void f(inout Vertex v) { v.uv2.x += 0.5; })";
        compareAt(wallWith(shift, {{"_MainTex", map}}), {0.25, 0.5}, {0, 0, 1});
        compareAt(wallWith(showing("tex2D(_Own, s.uv)", shift), {{"_Own", map}}), {0.25, 0.5}, {0, 0, 1});
    }

    void aTextureKnowsItsSize()
    {
        const Texture map{{imageOf("wide.png", {4, 2}, [](int, int) { return Qt::white; })}};
        compareAt(wallWith(showing("_MainTex_TexelSize.xyz"), {{"_MainTex", map}}), {0.5, 0.5}, {0.25, 0.5, 4});
    }

    void aCubeMapIsReadByDirection()
    {
        // Red says whether it looks up, green towards +X, and blue towards +Z.
        const Texture sky{{imageOf("sky.png", {128, 64}, [](int x, int y) {
            return QColor(y < 32 ? 255 : 0, x >= 32 && x < 96 ? 255 : 0, x >= 64 ? 255 : 0);
        })}};
        const QString effect =
            showing("texCUBE(_Sky, _Way.xyz)",
                    R"(Properties { _Sky ("", Cube) = "" {} _Way ("", Vector) = (0, 0, 0, 0) })");
        for (const glm::dvec3 &way :
             {glm::dvec3(1, 0.5, -0.5), glm::dvec3(-1, -0.5, 0.5), glm::dvec3(0.5, 1, 0.5),
              glm::dvec3(-0.5, -1, -0.5), glm::dvec3(0.5, -0.5, 1), glm::dvec3(-0.5, 0.5, -1)})
            compareAt(wallWith(effect, {{"_Sky", sky}, {"_Way", glm::dvec4(way, 0)}}), {0.5, 0.5},
                      {way.y > 0, way.x > 0, way.z > 0});
    }

    void anEffectThatReadsTheShadowAppliesItItself()
    {
        Scene scene = wallWith(
            "void lighting(Surface s, Light l, out float3 d, out float3 p) { d = float3(l.shadow, 0.5, 0); }");
        scene.shadows = {.enabled = true, .softness = 0};
        scene.addNode({.position = {3, 0, 4}, .scale = glm::dvec3(0.2), .mesh = "builtin:cube"});
        scene.addNode({.light = Light{.type = LightType::Directional, .direction = {-1, 0, -1}}});
        compareAt(scene, {0.5, 0.5}, {0, 0.5, 0});
        compareAt(scene, {0.5, 0.1}, {1, 0.5, 0});
    }

    void theFinalColourComesBeforeTheFog()
    {
        Scene scene = wallWith("[FinalColor] void f(Surface s, inout float4 c) { c.rgb = float3(c.r, 0, 0); }");
        scene.fog = {.mode = FogMode::Linear, .color = {0, 0, 1, 1}, .start = 0, .end = 2};
        compareAt(scene, {0.5, 0.5}, {0.5, 0, 0.5});
    }

    void aPassCanShowThroughWhatHidesIt()
    {
        Scene scene = wallWith(showing(
            "float3(1, 0, 0)",
            "Pass Xray { ZTest Greater ZWrite Off } [Surface(Xray)] void f(inout Surface s) { s.albedo = float3(0, 1, 0); }"));
        scene.addNode({.position = {-0.3, 0, 1.3}, .scale = glm::dvec3(0.2), .mesh = "builtin:cube"});
        compareAt(scene, {0.2, 0.5}, {0, 1, 0});
        compareAt(scene, {0.8, 0.5}, {1, 0, 0});
    }

    void aMeshThatIsMovedFarIsNotClipped()
    {
        compareAt(
            wallWith("[Vertex] void f(inout Vertex v) { v.position = v.position * 50 - float3(0, 0, 100); }"),
            {0.5, 0.5}, {1, 1, 1});
    }

    void aFewVerticesThatComeNearAreNotClipped()
    {
        // Too few of the sphere's vertices move for a sample of them to show it.
        Scene scene =
            wallWith(showing("float3(s.position.z > 5.5, 0, 0)", "[Vertex] void f(inout Vertex v) { "
                                                                 "if (v.position.z > 0.9985) v.offset.z = 5; }"));
        scene.nodes[0].mesh = "builtin:sphere";
        scene.camera.position.z = 7;
        compareAt(scene, {0.501, 0.501}, {1, 0, 0});
    }

    void aTiltedSurfaceDoesNotShadowItself()
    {
        Scene scene = wallWith("[Vertex] void f(inout Vertex v) { v.position.z += 0.9 * v.position.x - 1; }"
                               "void lighting(Surface s, Light l, out float3 d, out float3 p) { d = l.shadow; }");
        scene.shadows = {.enabled = true, .softness = 1};
        scene.addNode({.light = Light{.type = LightType::Directional, .direction = {0, 0, -1}}});
        compareAt(scene, {0.5, 0.5}, {1, 1, 1});
    }

    void aShadowFollowsTheColourSpace()
    {
        Scene scene = wallWith("void lighting(Surface s, Light l, out float3 d, out float3 p) { d = l.shadow; }");
        scene.shadows = {.enabled = true, .softness = 0};
        const Id moved = scene.addMaterial(
            {.look = {require(parseEffect(
                 "y", "Properties { _Way (\"\", Color) = (0.5, 0, 0, 1) } [Vertex] void f(inout Vertex v) "
                      "{ v.offset.y += 2 * (_Way.r - 0.5); }"))}});
        scene.addNode(
            {.position = {3, 0, 4}, .scale = glm::dvec3(0.2), .mesh = "builtin:cube", .material = moved});
        scene.addNode({.light = Light{.type = LightType::Directional, .direction = {-1, 0, -1}}});
        compareAt(scene, {0.5, 0.5}, {0, 0, 0});
        scene.colorSpace = ColorSpace::Linear;
        compareAt(scene, {0.5, 0.5}, {1, 1, 1});
    }

    void aNormalMapsSlopesTurnWithIt()
    {
        // It leans along the image's U. A quarter turn of the UVs lays that down the wall.
        const Texture map{.image = {imageOf("lean.png", {2, 2}, [](int, int) { return QColor(204, 128, 230); })},
                          .rotation = 90};
        compareAt(wallWith(showing("0.5 + 0.5 * s.normal"), {{"_BumpMap", map}}), {0.5, 0.5}, {0.5, 0.2, 0.9});
    }

    void anOutlineStaysOutsideASurfaceThatBlends()
    {
        Scene scene = wallWith(showing("0"));
        scene.nodes[0].mesh = "builtin:sphere";
        Look &look = scene.editMaterial(scene.nodes[0].material)->look;
        look = {.effect = builtinEffect("stylised"),
                .values = {{"_OutlineWidth", 0.2}, {"_OutlineColor", Color(1, 0, 0, 1)}, {"_UseAdditive", 1.0}}};
        compareAt(scene, {0.5, 0.5}, {0, 0, 0});
        compareAt(scene, {0.5, 0.17}, {1, 0, 0});
        look.values.remove("_UseAdditive");
        look.values["_Color"] = Color(1, 1, 1, 0.5);
        look.alphaMode = AlphaMode::Blend;
        compareAt(scene, {0.5, 0.5}, {0, 0, 0});
    }

    void anOutlinesWidthIsInWorldUnits()
    {
        const auto outlinePixels = [&](double radius, double width) {
            Scene scene{.camera = {{0, 0, 100}, {0, 0, 0}, 2 * glm::degrees(std::atan(0.02))}};
            const Id material = scene.addMaterial(
                {.look = {.effect = builtinEffect("stylised"),
                          .values = {{"_OutlineWidth", width}, {"_OutlineColor", Color(1, 0, 0, 1)}}}});
            scene.addNode({.scale = glm::dvec3(radius), .mesh = "builtin:sphere", .material = material});
            return test::pixelsOf(draw(scene, {200, 200}), [](const QColor &color) { return color == Qt::red; });
        };
        QCOMPARE(outlinePixels(1, 0), 0);
        for (const double radius : {0.4, 1.5}) {
            const double area = std::numbers::pi * 50 * 50 * (std::pow(radius + 0.2, 2) - radius * radius);
            QCOMPARE_LT(std::abs(outlinePixels(radius, 0.2) / area - 1), 0.02);
        }
    }
};

GLINT_TEST(OpenEffectsTest)
#include "open_effects_test.moc"
