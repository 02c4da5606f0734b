#include "core/export/engines/fx.h"
#include "core/language/function_library.h"
#include "tests/core/language/probe.h"
#include "tests/support/suite.h"

#include <QColor>
#include <QRandomGenerator>

#include <numbers>

using namespace glint;
using namespace glint::language;

namespace {

/// Its value is spread over a float4, or padded with zeros.
test::Probe libraryCall(const QString &call, int size = 1)
{
    QString includes = R"(Properties { _Map ("", 2D) = "white" {} })";
    for (const QString &name : libraryFileNames())
        includes += QString("\n#include \"%1\"").arg(name);
    return test::Probe(size == 1 ? "return " + call + ';'
                                 : "return float4(" + call + QString(", 0").repeated(4 - size) + ");",
                       includes, {{"_Map", {}}});
}

bool isNear(const glm::dvec3 &found, const glm::dvec3 &expected, double tolerance = 1e-9)
{
    return glm::distance(found, expected) < tolerance;
}

/// The library's hash, in integers.
int cubicHash(std::initializer_list<qint64> cell)
{
    qint64 hash = 0;
    for (const qint64 coordinate : cell) {
        const qint64 x = ((hash + coordinate) % 257 + 257) % 257;
        hash = (x * x * x + 71) % 257;
    }
    return int(hash);
}

/// Sums what each corner of a point's cell gives, by Perlin's weights. A flat cell has only its lower corners.
double overCorners(const glm::dvec3 &p, bool isFlat, const std::function<double(int, glm::dvec3)> &ofCorner)
{
    double sum = 0;
    for (int i = 0; i < (isFlat ? 4 : 8); ++i) {
        const glm::dvec3 corner = glm::floor(p) + glm::dvec3(i & 1, i >> 1 & 1, i >> 2);
        const glm::dvec3 t = 1.0 - glm::abs(p - corner);
        const glm::dvec3 weight =
            6.0 * glm::pow(t, glm::dvec3(5)) - 15.0 * glm::pow(t, glm::dvec3(4)) + 10.0 * t * t * t;
        const glm::ivec3 c(corner);
        sum += weight.x * weight.y * weight.z
               * ofCorner(isFlat ? cubicHash({c.x, c.y}) : cubicHash({c.x, c.y, c.z}), p - corner);
    }
    return sum;
}

QList<glm::dvec4> scatteredPoints(int count, double from, double to)
{
    QRandomGenerator random(3);
    QList<glm::dvec4> points(count);
    for (glm::dvec4 &point : points) {
        for (int i = 0; i < 4; ++i)
            point[i] = from + random.bounded(to - from);
    }
    return points;
}

} // namespace

class FunctionLibraryTest : public QObject
{
    Q_OBJECT

private slots:
    void onlyTheLibraryIsIncludedAndOnlyWhatIsUsedPrinted()
    {
        const QString twice = "#include \"glint/noise.hlsl\"\n#include <glint/noise.hlsl>";
        const QString code = test::Probe("return valueNoise(a.xy);", twice).printed(glslDialect());
        QCOMPARE(code.count("float valueNoise("), 1);
        QVERIFY(!code.contains("gradientNoise"));
        for (const QString name :
             {"glint/../prelude.hlsl", "glint/nois.hlsl", "noise.hlsl", ":/presets/shaders/helpers.hlsl"})
            VERIFY_PROBLEM(attempt([&] { test::Probe("return a;", "#include \"" + name + '"'); }), "x:1:1:");
        VERIFY_PROBLEM(attempt([] { test::Probe("return fbm(a.xy, 2);"); }), "add #include \"glint/noise.hlsl\"");
    }

    void ownNamesWinWithoutChangingTheLibrary()
    {
        const QString own =
            "#include \"glint/noise.hlsl\"\n#include \"glint/triplanar.hlsl\"\n"
            "Properties { _Map (\"\", 2D) = \"white\" {} }"
            "float gradientNoise(float2 p) { return 7; } float3 triplanarWeights(float3 n, float k) { return 9; }"
            "float2 lerp(float2 a, float2 b, float t) { return 5; }";
        const QString uses = "fbm(a.xy, 3) + triplanar(_Map, a.xyz, b.xyz, 2)";
        const test::Probe probe("return " + uses + " + gradientNoise(a.xy);", own, {{"_Map", {}}});
        QVERIFY(isNear(probe({0.3, 0.6, 1, 0}, {1, 2, 3, 0}),
                       libraryCall(uses)({0.3, 0.6, 1, 0}, {1, 2, 3, 0}) + 7.0));
        QVERIFY(probe.printed(hlslDialect()).contains("float gradientNoise2(float2 p)"));
    }

    void aRefusalInsideIsAtTheEffectsLine()
    {
        const auto probe = [](const QString &body) {
            return test::Probe(body, "#include \"glint/uv.hlsl\"", {{"_MainTex", {}}});
        };
        Dialect blind = glslDialect();
        blind.flatReads = {};
        VERIFY_PROBLEM(attempt([&] { return probe("return flowTexture(_MainTex, a, b, 1);").printed(blind); }),
                       "x:3:8:");
        VERIFY_PROBLEM(attempt([&] { probe("return flowTexture(a, a, b, 1);"); }), "x:3:20: this is called as");
    }

    void everyFunctionHasHelpAndFitsShaderModel3()
    {
        Dialect strictest = engines::fxDialect();
        strictest.numbers = {{1e-6, 1e18, "The engine"}};
        for (const Module &file : parsedLibraryFiles()) {
            for (const auto &function : file.declarations) {
                QVERIFY2(function->remarks.before.size() == 1, qPrintable(function->name));
                QStringList arguments;
                for (const auto &parameter : function->parts)
                    arguments.append(parameter->typeName == "sampler2D" ? "_Map"
                                                                        : '(' + parameter->typeName + ")a");
                const QString call = '(' + function->name + '(' + arguments.join(", ") + ")).x";
                QVERIFY(libraryCall(call).printed(strictest).contains(function->name));
                QVERIFY2(std::isfinite(libraryCall(call)().x), qPrintable(call));
            }
        }
    }

    void noiseIsPerlins()
    {
        const test::Probe probe =
            libraryCall("float4(valueNoise(a.xy), valueNoise(a.xyz), gradientNoise(a.xy), gradientNoise(a.xyz))");
        const auto value = [](int hash, glm::dvec3) { return hash / 256.0; };
        const auto flatRamp = [](int hash, glm::dvec3 to) {
            return std::numbers::sqrt2
                   * glm::dot(to, glm::normalize(glm::dvec3((hash >> 4) - 7.5, (hash & 15) - 7.5, 0)));
        };
        const auto ramp = [](int hash, glm::dvec3 to) {
            const glm::dvec3 slope((hash >> 5) - 3.5, (hash >> 2 & 7) - 3.5, 2 * (hash & 3) - 3);
            return 2 * std::numbers::inv_sqrt3 * glm::dot(to, glm::normalize(slope));
        };
        for (const glm::dvec4 &p : scatteredPoints(100, -5000, 5000)) {
            const glm::dvec3 flat(p.x, p.y, 0);
            const glm::dvec4 expected(overCorners(flat, true, value), overCorners(p, false, value),
                                      overCorners(flat, true, flatRamp), overCorners(p, false, ramp));
            QCOMPARE_LT(glm::distance(probe(p), expected), 1e-6);
        }
    }

    void fbmIsSpreadAboutAHalf()
    {
        const test::Probe probe =
            libraryCall("fbm(a.xy, 4), fbm(a.xyz, 4), fbm(a.xy, 1) - 0.5 * gradientNoise(a.xy)", 3);
        glm::dvec3 sum(0);
        glm::dvec3 squares(0);
        for (const glm::dvec4 &p : scatteredPoints(200, -50, 50)) {
            const glm::dvec3 off = glm::dvec3(probe(p)) - 0.5;
            sum += off / 200.0;
            squares += off * off / 200.0;
        }
        QVERIFY(isNear(sum, {}, 0.03));
        QVERIFY(squares.x > 0.003 && squares.y > 0.003 && squares.z < 1e-20);
    }

    void voronoiFindsTheNearestPoints()
    {
        const test::Probe probe = libraryCall("voronoi(a.xy)", 2);
        for (const glm::dvec4 &p : scatteredPoints(200, -400, 400)) {
            QList<double> distances;
            for (int i = 0; i < 25; ++i) {
                const glm::ivec2 cell = glm::ivec2(glm::floor(p)) + glm::ivec2(i % 5, i / 5) - 2;
                const int hash = cubicHash({cell.x, cell.y});
                distances.append(glm::distance(glm::dvec2(p),
                                               glm::dvec2(cell) + 0.2 + 0.04 * glm::dvec2(hash >> 4, hash & 15)));
            }
            std::ranges::sort(distances);
            QVERIFY(isNear(probe(p), {distances[0], distances[1], 0}));
        }
    }

    void coloursAgreeWithOtherSources()
    {
        const test::Probe toHsv = libraryCall("rgbToHsv(a.rgb)", 3);
        const test::Probe decoded = libraryCall("srgbToLinear(a.rgb)", 3);
        const test::Probe backAgain =
            libraryCall("hsvToRgb(rgbToHsv(oklabToLinear(linearToOklab(linearToSrgb(srgbToLinear(a.rgb))))))", 3);
        for (const glm::dvec4 &c : scatteredPoints(50, 0, 1)) {
            const QColor color = QColor::fromRgbF(float(c.r), float(c.g), float(c.b));
            QVERIFY(isNear(toHsv(c), {color.hsvHueF(), color.hsvSaturationF(), color.valueF()}, 1e-3));
            QVERIFY(isNear(decoded(c), glm::dvec3(workingColor(c, ColorSpace::Linear)), 1e-6));
            QVERIFY(isNear(backAgain(c), c, 1e-5));
        }
    }

    void ggxCoversItsSurfaceOnce()
    {
        const test::Probe density = libraryCall("ggxDistribution(a.x, 0.5)");
        double area = 0;
        for (int i = 0; i < 1000; ++i) {
            const double cosine = (i + 0.5) / 1000;
            area += 2 * std::numbers::pi * density(glm::dvec4(cosine)).x * cosine / 1000;
        }
        QCOMPARE_LT(std::abs(area - 1), 1e-4);
    }

    void valuesWorkedOutByHand()
    {
        const auto lambda = [](double cosine) {
            return (std::sqrt(1 + 0.25 * (1 / (cosine * cosine) - 1)) - 1) / 2;
        };
        const QList<std::pair<QString, glm::dvec3>> values{
            {"linearToOklab(float3(1, 0, 0))", {0.627955, 0.224863, 0.125846}}, // as CSS Color 4 gives red
            {"shiftHue(float3(1, 0, 0), 0.5)", {0, 1, 1}},
            {"adjustSaturation(float3(0, 1, 0), 0)", glm::dvec3(0.7152)},
            {"blendMultiply(0.2, 0.5).x, blendScreen(0.2, 0.5).x, blendExclusion(0.2, 0.6).x", {0.1, 0.6, 0.56}},
            {"blendOverlay(float3(0.2, 0.8, 0.5), 0.25)", {0.1, 0.7, 0.25}},
            {"blendSoftLight(float3(0.64, 0.64, 0.1), float3(1, 0, 1))", {0.8, 0.4096, 0.296}},
            {"blendColorDodge(0.2, 0.5).x, blendColorBurn(0.8, 0.5).x, blendDifference(0.2, 0.5).x",
             {0.4, 0.6, 0.3}},
            {"lambertDiffuse(z, l), wrapDiffuse(z, -l, 1), phongSpecular(z, l, z, 2)", {0.8, 0.1, 0.64}},
            {"blinnSpecular(z, l, z, 2), schlickFresnel(0.04, 0.5).x, smithVisibility(0.3, 0.6, 0.5)",
             {0.9, 0.07, 1 / (1 + lambda(0.3) + lambda(0.6)) / (4 * 0.3 * 0.6)}},
            {"fresnelRim(z, l, 2), ggxSpecular(z, z, z, 0.5, 0.04).x, adjustContrast(0.36, 2).x",
             {0.04, 0.16, 0.72}},
            {"remap(3, 2, 6, 10, 20), posterize(0.6, 4), softBand(0.6, 0.5, 0.2)", {12.5, 2.0 / 3, 0.5}},
            {"triangleWave(2.2), pulseWave(3.25), radialGradient(float2(0.8, 0.9), 0.5, 2)", {0.4, 0.5, 0.75}},
            {"checkerPattern(float2(0.1, 0.1), 4), checkerPattern(float2(0.35, 0.1), 4), checkerPattern(0.35, 4)",
             {0, 1, 0}},
            {"stripePattern(0.25, 2, 0.5), dotPattern(0.25, 2, 0.5), gridPattern(0.25, 2, 0.1)", {1, 1, 0}},
            {"stripePattern(0.05, 2, 0.5), dotPattern(0.05, 2, 0.5), gridPattern(float2(0.01, 0.25), 2, 0.1)",
             {0, 0, 1}},
            {"brickPattern(float2(1, 0.5), 1, 0.1), brickPattern(float2(1, 1.5), 1, 0.1), travellingWave(z, 2 * z, 2, 0.25, 1)",
             {1, 0, 1}},
            {"flipbookUv(0.5, float2(4, 2), 13), tileUv(0.5, 3, 1).x", {0.375, 0.25, 2.5}},
            {"twirlUv(float2(2, 0), 0, PI / 4), 0", {0, 2, 0}},
            {"mappedNormal(float4(0.65, 0.5, 0.9, 1), 2, float3(1, 0, 0), float3(0, 1, 0), z)", {0.6, 0, 0.8}},
            {"combinedNormal(l, z, z) + scaledNormal(l, z, 0)", {0.6, 0, 1.8}},
            {"rotateUv(float2(2, 1), 1, PI / 2), 0", {1, 2, 0}},
            {"polarUv(float2(1, -1), 1), scrollUv(0.5, 0.25, 9).x", {0.75, 2, 0.75}},
            {"parallaxUv(0.5, l, 0.5, 0.1), 0", {0.47, 0.5, 0}},
            // The height is u, so the ray, which is at 0.5 - 0.15 t when its height is 1 - t, meets it at t = 0.5
            // / 0.85.
            {"parallaxOcclusionUv(_Map, 0.5, l, 0.2), 0", {0.5 - 0.15 * 0.5 / 0.85, 0.5, 0}},
            {"flowTexture(_Map, 1, float2(0.4, 0), 0.5).xyz", {0.8, 1, 0}},
            {"triplanar(_Map, float3(1, 2, 3), l, 2).xyz", {0.36 * 3 + 0.64 * 1, 2, 0}},
            {"triplanarNormal(_Map, float3(0.875, 0.5, 0), z, 4)", {0.6, 0, 0.8}}};
        for (auto [call, expected] : values) {
            call.replace(QRegularExpression("(?<![.a-z])z\\b"), "a.xyz")
                .replace(QRegularExpression("\\bl\\b"), "b.xyz");
            QVERIFY2(isNear(libraryCall(call, 3)({0, 0, 1, 0}, {0.6, 0, 0.8, 0}), expected, 2e-6),
                     qPrintable(call));
        }
    }
};

GLINT_TEST(FunctionLibraryTest)
#include "function_library_test.moc"
