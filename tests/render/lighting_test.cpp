#include "core/editing/sky_edits.h"
#include "core/scene/shadow_caster.h"
#include "core/shading/effects.h"
#include "render/scene/surfaces.h"
#include "tests/render/reference/sampler.h"
#include "tests/render/support/gpu_test_case.h"
#include "tests/render/support/pictures.h"
#include "tests/support/panoramas.h"

#include <numbers>

namespace glint::test {
namespace {

/// What the reference rasteriser does not draw: suns, bloom, edges, contact shadows and what lies behind.
class LightingTest : public GpuTestCase
{
    Q_OBJECT

    static constexpr QSize size{128, 96};

    static Scene stage(const QString &mesh, const Look &look)
    {
        Scene scene{.background = {0, 0, 0, 1}, .ambient = {0, 0, 0, 1}};
        scene.addNode({.name = "Mesh", .mesh = mesh, .material = scene.addMaterial({.name = "M", .look = look})});
        return scene;
    }

    static Look glowing(double strength)
    {
        return {.effect = builtinEffect("lambert"),
                .values = {{"_EmissionColor", Color(glm::dvec3(strength), 1)}}};
    }

    static Look withCode(const QString &code) { return {.effect = require(parseEffect("own.geffect", code))}; }

    static int largestDifference(const QImage &one, const QImage &other)
    {
        return differenceOf(one, other, 1).largest;
    }

    /// A ball under a black sky with one bright texel, whose light has the colour 0.9.
    Scene underOneTexel(int width, int x, int y)
    {
        Panorama image{width, width / 2};
        image.at(x, y) = glm::vec3(float(0.9 * std::numbers::pi / image.solidAngle(y)));
        Scene scene = stage("builtin:sphere", {.effect = builtinEffect("lambert")});
        scene.colorSpace = ColorSpace::Gamma; // so that a pixel is the light itself
        scene.sky = {.enabled = true,
                     .image =
                         studio().folder().write(QString("sun%1-%2.hdr").arg(width).arg(y), radianceFileOf(image)),
                     .intensity = 1};
        return scene;
    }

private slots:
    void aSunLightsAsALampWould()
    {
        for (const auto &[width, x, y] : {std::array{1024, 600, 170}, {128, 70, 30}, {512, 300, 3}}) {
            const Scene sky = underOneTexel(width, x, y);
            Scene lamp = sky;
            lamp.sky.enabled = false;
            lamp.addNode({.light = Light{.type = LightType::Directional,
                                         .intensity = 0.9,
                                         .direction = -Panorama{width, width / 2}.direction(x, y)}});
            QCOMPARE_GT(pixelsOf(draw(lamp, size), [](const QColor &color) { return color.red() > 100; }), 300);
            QCOMPARE_LE(largestDifference(draw(sky, size), draw(lamp, size)), 0.02 * 0.9 * 255);
        }
    }

    void takingTheSunOutKeepsTheLight()
    {
        Scene whole = stage("builtin:sphere", {.effect = builtinEffect("lambert")});
        whole.colorSpace = ColorSpace::Gamma;
        whole.sky = {.enabled = true, .image = "builtin:sunrise", .intensity = 0.3, .rotation = 40};
        Scene parted = whole;
        parted.sky.hasSun = false;
        QCOMPARE_GT(largestDifference(draw(parted, size), draw(whole, size)), 60);
        followSky(parted, whole, studio().assets());
        parted.shadows.enabled = false;
        QCOMPARE_LE(largestDifference(draw(parted, size), draw(whole, size)), 5);
    }

    void aSkyInAnyUnitLightsAlike()
    {
        Scene scene = studio().open("sky sky.visible=true");
        const QImage usual = draw(scene, size);
        for (const int stops : {-30, 30}) {
            const Panorama image = paintPanorama(
                64, [&](const glm::dvec3 &direction) { return mottledSky(direction) * std::exp2(stops); });
            scene.sky.image = studio().folder().write(QString("unit%1.hdr").arg(stops), radianceFileOf(image));
            scene.sky.intensity = std::exp2(-stops);
            QCOMPARE_LE(largestDifference(draw(scene, size), usual), 1);
        }
    }

    void turningAndExposingMakeNothingAnew()
    {
        draw(studio().open("sky sky.visible=true"), size);
        draw(studio().open(
                 "sky sky.visible=true sky.rotation=70 sky.intensity=2 display.exposure=1 display.toneMap=agx"),
             size);
        QCOMPARE(offscreen().stats().bytesUploaded, 0);
        QCOMPARE(offscreen().stats().programsBaked, 0);
    }

    void theFlatBackgroundStaysAsPicked()
    {
        for (const char *curve : {"none", "neutral", "aces", "agx"}) {
            const Scene scene =
                studio().open(QString("sky background=#ff4010 display.exposure=2 display.toneMap=") + curve);
            QCOMPARE(draw({{scene, {{}, size}}}, size, 4).pixelColor(1, size.height() - 2), QColor("#ff4010"));
        }
    }

    void brightEdgesAreSmooth()
    {
        Scene scene = stage("builtin:sphere", glowing(500));
        scene.display.toneMap = ToneMap::Aces;
        const auto isBetween = [](const QColor &color) { return color.red() > 60 && color.red() < 235; };
        QCOMPARE_GT(pixelsOf(draw({{scene, {{}, size}}}, size, 4), isBetween), 80);
    }

    void bloomSpreadsOnlyWhatIsBeyondWhite()
    {
        const auto drawn = [&](double strength, double bloom, int scale = 1) {
            Scene scene = stage("builtin:sphere", glowing(strength));
            scene.nodes[0].scale = glm::dvec3(0.3);
            scene.nodes[0].position.y = 0.6;
            scene.display.bloom = bloom;
            return draw(scene, size * scale);
        };
        QCOMPARE(drawn(0.95, 1), drawn(0.95, 0));
        const QImage glow = drawn(8, 0.5);
        const QPoint beside(84, 30);
        QCOMPARE(qRed(drawn(8, 0).pixel(beside)), 0);
        QCOMPARE_GT(qRed(glow.pixel(beside)), 30);
        QCOMPARE_GT(qRed(glow.pixel(beside)), qRed(glow.pixel(84, 66)) + 10);
        QCOMPARE_LE(std::abs(qRed(drawn(8, 0.5, 5).pixel(beside * 5 + QPoint(2, 2))) - qRed(glow.pixel(beside))),
                    6);
    }

    void aPartOfAPictureHasTheWholesGlowAndNoNeighbours()
    {
        Scene scene = stage("builtin:sphere", glowing(8));
        scene.nodes[0].position = {-1.2, 0.5, 0};
        scene.display.bloom = 0.5;
        const QImage whole = draw(scene, size);
        const QRect part(64, 10, 60, 50);
        const QImage clipped = draw({{.scene = scene, .rect = {{}, size}, .clip = part}}, size);
        QCOMPARE_GT(qRed(clipped.pixel(66, 30)), 20);
        QCOMPARE_LE(largestDifference(clipped.copy(part), whole.copy(part)), 1);

        Scene dark = scene;
        dark.nodes.clear();
        const QImage pair = draw({{dark, {{}, size}}, {scene, {QPoint(128, 0), size}}}, {256, 96});
        QCOMPARE(pair.copy({{}, size}), draw(dark, size));
        QCOMPARE_LE(largestDifference(pair.copy({QPoint(128, 0), size}), whole), 1);
    }

    void refiningComesCloserToAFinerPicture()
    {
        Scene scene = stage(
            "builtin:torus",
            withCode(
                "void surface(inout Surface s) { s.albedo = step(0.5, frac(9 * s.position.x + 4 * s.position.y)); }"));
        scene.colorSpace = ColorSpace::Gamma;
        const QImage fine = draw(scene, size * 8).scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        const auto errorAfter = [&](int frames) {
            const QImage picture =
                require(offscreen().render({{scene, {{}, size}}}, size, {.refinement = frames}));
            int sum = 0;
            for (int i = 0; i < size.width() * size.height(); ++i)
                sum += std::abs(qRed(picture.pixel(i % 128, i / 128)) - qRed(fine.pixel(i % 128, i / 128)));
            return sum;
        };
        QCOMPARE_LT(errorAfter(fullRefinement), 0.5 * errorAfter(0));
        QCOMPARE_LE(std::abs(errorAfter(1) - errorAfter(0)), size.width());
    }

    void theGroundIsDarkWhereAMeshStands()
    {
        Scene scene = stage("builtin:cube", glowing(0));
        scene.nodes[0].scale = glm::dvec3(0.3);
        scene.nodes[0].position = {1, 0, 1};
        Node high = scene.nodes[0];
        high.position = {-1, 2.5, -1};
        scene.addNode(high);
        scene.ambient = Color(1);
        scene.ground.enabled = true;
        scene.camera = {.position = {0, 2, 9}, .fov = 25};
        const QImage plain = draw(scene, size * 2);
        scene.shadows = {.enabled = true, .contact = 1};
        const QImage shadowed = draw(scene, size * 2);
        const auto darkeningAt = [&](double x, double z) {
            const glm::dvec2 at = scene.camera.project({x, -0.3, z}, 4.0 / 3).value();
            const QPoint pixel(int((at.x + 1) * 128), int((1 - at.y) * 96));
            return qRed(plain.pixel(pixel)) - qRed(shadowed.pixel(pixel));
        };
        QCOMPARE_GT(darkeningAt(1, 1.42), 12);
        QCOMPARE_GT(darkeningAt(1, 1.42), darkeningAt(1, 1.9) + 8);
        for (const auto &[x, z] : {std::pair(-1, 1), {0, -1}, {-1, -1}})
            QCOMPARE_LE(darkeningAt(x, z), 1);
    }

    void beforeAnImageTheGroundOnlyDarkens()
    {
        Scene scene = underOneTexel(64, 10, 8);
        scene.sky.image = studio().folder().write(
            "even.hdr", radianceFileOf(paintPanorama(16, [](const glm::dvec3 &) { return glm::dvec3(0.5); })));
        scene.sky.visible = true;
        scene.camera.position = {0, 4, 7};
        scene.addNode(
            {.light = Light{.type = LightType::Directional, .intensity = 2.5, .direction = {0.8, -0.6, 0}}});
        const QImage bare = draw(scene, size);
        scene.ground.enabled = true;
        QCOMPARE_LE(largestDifference(draw(scene, size), bare), 1);

        scene.shadows.enabled = true;
        const QImage shadowed = draw(scene, size);
        const auto darkeningAt = [&](double x) {
            const glm::dvec2 at = scene.camera.project({x, -1, 0}, 4.0 / 3).value();
            const QPoint pixel(int((at.x + 1) * 64), int((1 - at.y) * 48));
            return qRed(bare.pixel(pixel)) - qRed(shadowed.pixel(pixel));
        };
        QCOMPARE_LE(std::abs(darkeningAt(1.5) - 96), 2); // the lamp gives three quarters of the floor's light
        QCOMPARE_LE(std::abs(darkeningAt(-1.8)), 1);
    }

    void eightLightsCastShadowsAtOnce()
    {
        Scene scene = studio().open("shadows Key.enabled=false Sun.enabled=false ambient=0,0,0 colorSpace=gamma");
        const auto lampAt = [](int i) {
            const glm::dvec3 place(std::cos(i * 0.8), std::sin(i * 0.8), i % 2 == 0 ? 1.4 : 3);
            return Node{.position = place,
                        .light = Light{.type = LightType(i % 3),
                                       .intensity = 0.25,
                                       .direction = -place,
                                       .outerAngle = 80,
                                       .shadows = true}};
        };
        scene.background = {0, 0, 0, 1};
        std::vector<int> total(size_t(size.width()) * size.height());
        Scene all = scene;
        for (int i = 0; i < maxShadowCasters; ++i) {
            Scene one = scene;
            one.addNode(lampAt(i));
            all.addNode(lampAt(i));
            const QImage picture = draw(one, size);
            for (int p = 0; p < std::ssize(total); ++p)
                total[p] += qGreen(picture.pixel(p % 128, p / 128));
        }
        const auto mismatches = [&](const QImage &picture) {
            return std::ranges::count_if(std::views::iota(0, int(total.size())), [&](int p) {
                return std::abs(qGreen(picture.pixel(p % 128, p / 128)) - std::min(total[p], 255))
                       > maxShadowCasters / 2 + 1;
            });
        };
        QCOMPARE(mismatches(draw(all, size)), 0);
        all.nodes.last().light->shadows = false;
        QCOMPARE_GT(mismatches(draw(all, size)), 30);
    }

    void anEffectSeesWhatLiesBehindIt()
    {
        Scene scene = studio().open("sky sky.visible=true display.exposure=-0.5 display.toneMap=aces");
        const QImage without = draw(scene, size);
        const Look pane = withCode(R"(Properties { _Blur ("Blur", Float) = 0 }
            void surface(inout Surface s) { s.albedo = behind(s.position, _Blur); })");
        const Id material = scene.addMaterial({.name = "Pane", .look = pane});
        scene.addNode(
            {.position = {0, 0, 1}, .rotation = {90, 0, 0}, .mesh = "builtin:plane", .material = material});
        QCOMPARE_LE(largestDifference(draw(scene, size), without), 2);
        const QRect part(10, 50, 60, 40);
        QCOMPARE_LE(largestDifference(draw({{.scene = scene, .rect = {{}, size}, .clip = part}}, size).copy(part),
                                      without.copy(part)),
                    2);
        scene.editMaterial(material)->look.values["_Blur"] = 0.7;
        QCOMPARE_GT(largestDifference(draw(scene, size), without), 20);
    }

    void theFlatBackgroundShowsThroughGlassAsPicked()
    {
        Scene scene = stage("builtin:sphere",
                            withCode("void surface(inout Surface s) { s.albedo = behind(s.position, 0); }"));
        scene.background = {0.19, 0.25, 0.4, 1};
        for (const ToneMap curve : {ToneMap::Neutral, ToneMap::Aces, ToneMap::Agx}) {
            scene.display = {.exposure = 1, .toneMap = curve};
            QImage plain = draw(scene, size);
            plain.fill(plain.pixelColor(0, 0));
            QCOMPARE_LE(largestDifference(draw(scene, size), plain), 1);
        }
    }

    void manyTexturesAreDrawnAndFitSixteenSamplers()
    {
        QString properties;
        QString sum;
        Look look;
        for (int i = 0; i < 24; ++i) {
            properties += QString("_Map%1 (\"Map\", 2D) = \"black\" {}\n").arg(i);
            sum += QString(" + tex2D(_Map%1, 2 * s.uv).rgb / 24").arg(i);
            look.values[QString("_Map%1").arg(i)] = Texture{.image = {studio().folder().path("color.png")},
                                                            .wrap = WrapPair{Wrap(i % 2), Wrap(i % 2)}};
        }
        ProgramKey key;
        const auto drawn = [&](const QString &albedo, const QMap<QString, Value> &values) {
            Scene scene = studio().open("sky shadows.enabled=true");
            scene.materials[0].look = withCode(
                QString("Properties { %1 } void surface(inout Surface s) { s.albedo = %2; }"
                        "void lighting(Surface s, Light l, out float3 d, out float3 r) { d = l.color; r = 0; }")
                    .arg(properties, albedo));
            scene.materials[0].look.values = values;
            key = keyFor(scene.materials[0].look, scene, groupLights(placeLights(scene), 1), studio().assets());
            return draw(scene, size);
        };
        const QImage two = drawn("(tex2D(_Map0, 2 * s.uv) + tex2D(_Map1, 2 * s.uv)).rgb / 2",
                                 {{"_Map0", look.values["_Map0"]}, {"_Map1", look.values["_Map1"]}});
        QVERIFY(showsShading(two));
        QCOMPARE_LE(largestDifference(drawn("0" + sum, look.values), two), 1);

        const QByteArray hlsl =
            bakeTechnique(key, QRhi::D3D11).shaders[0].pixel.shader({QShader::HlslShader, 50}).shader();
        QCOMPARE(hlsl.count("\nTexture2D"), 26);
        QCOMPARE(hlsl.count("\nSampler"), 3); // repeating, clamped, and the shadows'
    }

    void viewsShowAMaterialsValues()
    {
        Scene scene =
            stage("builtin:sphere",
                  {.effect = builtinEffect("ggx"),
                   .values = {{"_Color", Color(0.2, 0.4, 0.6, 1)},
                              {"_Smoothness", 0.8},
                              {"_Metallic", 0.4},
                              {"_EmissionColor", Color(reference::decoded(Color(0.6, 0.2, 0.4, 1)), 1)}}});
        scene.display = {.exposure = 2, .toneMap = ToneMap::Aces};
        using enum ViewMode;
        for (const auto &[mode, color] : {std::pair(Albedo, "#336699"),
                                          {Roughness, "#333333"},
                                          {Metallic, "#666666"},
                                          {Occlusion, "#ffffff"},
                                          {Emission, "#993366"}})
            QCOMPARE(draw({{.scene = scene, .rect = {{}, size}, .mode = mode}}, size).pixelColor(64, 48),
                     QColor(color));
    }
};

} // namespace

GLINT_TEST(LightingTest)

} // namespace glint::test

#include "lighting_test.moc"
