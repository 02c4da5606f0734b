#include "core/assets/assets.h"
#include "core/compare/curves.h"
#include "core/compare/exponent.h"
#include "core/shading/effects.h"
#include "tests/support/suite.h"

#include <cmath>

using namespace glint;

#define VERIFY_NEAR(actual, expected, tolerance)                                                                  \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                      \
             qPrintable(QString("%1, not %2").arg(actual).arg(expected)))

namespace {

Look lookOf(const QString &effect, double exponent)
{
    return {.effect = builtinEffect(effect), .values = {{"_SpecPower", exponent}}};
}

/// Where cos^n is a half, in degrees.
double halfOfCosine(double exponent)
{
    return glm::degrees(std::acos(std::pow(0.5, 1 / exponent)));
}

class ExponentTest : public QObject
{
    Q_OBJECT

private slots:
    void translates()
    {
        // n / 128; (log2 n - 1) / 10; sqrt(2 / (n + 2)); and its square root.
        const QList<std::array<double, 5>> rows{{1, 0.0078, -0.1, 0.816, 0.904},
                                                {10, 0.078, 0.232, 0.408, 0.639},
                                                {100, 0.781, 0.564, 0.140, 0.374},
                                                {10000, 78.125, 1.229, 0.014, 0.119}};
        for (const auto &[exponent, shininess, urp, alpha, roughness] : rows) {
            VERIFY_NEAR(fromBlinn(Gloss::Shininess, exponent), shininess, 5e-4);
            VERIFY_NEAR(fromBlinn(Gloss::UrpSmoothness, exponent), urp, 5e-4);
            VERIFY_NEAR(fromBlinn(Gloss::Alpha, exponent), alpha, 5e-4);
            VERIFY_NEAR(fromBlinn(Gloss::Roughness, exponent), roughness, 5e-4);
            VERIFY_NEAR(fromBlinn(Gloss::Smoothness, exponent), 1 - roughness, 5e-4);
            for (const GlossScale &scale : glossScales())
                VERIFY_NEAR(toBlinn(scale.gloss, fromBlinn(scale.gloss, exponent)), exponent, 1e-9 * exponent);
        }
        QCOMPARE(toBlinn(Gloss::Phong, 10), 40.7);
    }

    void staysFinite()
    {
        for (const GlossScale &from : glossScales()) {
            for (const double value : {-1e30, -1.0, 0.0, 1.0, 2.0, 1e30}) {
                for (const GlossScale &to : glossScales())
                    QVERIFY(std::isfinite(fromBlinn(to.gloss, toBlinn(from.gloss, value))));
            }
        }
    }

    void measuresTheHalfBrightnessAngle()
    {
        for (const double exponent : {1, 10, 100, 1000, 10000}) {
            const double blinn = halfOfCosine(exponent);
            const auto measured = [&](const QString &effect) {
                return Lobe(lookOf(effect, exponent), ColorSpace::Linear).halfAngle().value();
            };
            VERIFY_NEAR(measured("blinn-phong"), blinn, blinn * 1e-3);
            VERIFY_NEAR(measured("phong"), blinn / 2, blinn * 1e-3);
            VERIFY_NEAR(measured("xna-classic"), blinn / 2, blinn * 1e-3);
        }
        QVERIFY(!Lobe(lookOf("lambert", 1), ColorSpace::Linear).halfAngle());
        QVERIFY(lobeCurve({lookOf("lambert", 1), ColorSpace::Linear}).points.isEmpty());
    }

    void runsAUsersEffect()
    {
        const Result<Effect> effect = parseEffect("mine.geffect", R"(
            Properties { _SpecPower ("Power", Float) = 8 }
            void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {
                diffuse = float3(0.0, 0.0, 0.0);
                specular = l.color * pow(saturate(dot(reflect(-l.direction, s.normal), s.view)), _SpecPower);
            })");
        VERIFY_OK(effect);
        QCOMPARE(glossControl(*effect)->gloss, Gloss::Phong);
        VERIFY_NEAR(lobeCurve({{.effect = *effect}, ColorSpace::Linear}).mark->x(), halfOfCosine(8) / 2, 0.01);
    }

    void findsWhatSetsTheGloss()
    {
        QCOMPARE(glossControl(builtinEffect("unity-blinn"))->gloss, Gloss::Blinn);
        QCOMPARE(glossControl(builtinEffect("phong"))->gloss, Gloss::Phong);
        QCOMPARE(glossControl(builtinEffect("ggx"))->property, "_Smoothness");
        QVERIFY(!glossControl(builtinEffect("lambert")));
    }

    void keepsAHighlightsSize()
    {
        QCOMPARE(matchingGloss(lookOf("blinn-phong", 10), lookOf("phong", 10)), 40.7);
        QCOMPARE(matchingGloss(lookOf("phong", 1), lookOf("blinn-phong", 400.7)), 100);
        QVERIFY(!matchingGloss(lookOf("phong", 1), lookOf("lambert", 1)));
        // For a tight highlight GGX's D halves at alpha * sqrt(sqrt 2 - 1) radians.
        const double alpha = glm::radians(halfOfCosine(1000)) / std::sqrt(std::sqrt(2.0) - 1);
        VERIFY_NEAR(matchingGloss(lookOf("ggx", 1), lookOf("blinn-phong", 1000)).value(), 1 - std::sqrt(alpha),
                    0.002);
    }

    void aSweptGlossFollowsTheEffect()
    {
        Scene scene;
        const Id red = scene.addMaterial({.name = "Red", .look = defaultLook()});
        const auto changeEffect = [&](const QString &effect) {
            const Scene before = scene;
            scene.editMaterial(red)->look.effect = builtinEffect(effect);
            followGloss(scene, before);
            return scene.comparison.sweeps[0].key + '=' + scene.comparison.sweeps[0].values.join(',');
        };
        Assets assets;
        scene.comparison.sweeps = ladderSweeps(scene, red, assets);
        QCOMPARE(changeEffect("ggx"), "Red._Smoothness=0.096,0.36,0.63,0.79,0.88");
        QCOMPARE(changeEffect("phong"), "Red._SpecPower=1,10,100,1000,10000");
        scene.comparison.sweeps[0].values = {"30", "510"};
        QCOMPARE(changeEffect("ggx"), "Red._Smoothness=0.5,0.75");
        QCOMPARE(changeEffect("lambert"), "Red._Smoothness=0.5,0.75");
    }

    void tracesTheFormulas()
    {
        for (const QPointF point : lobeCurve({lookOf("blinn-phong", 100), ColorSpace::Linear}).points.sliced(1))
            VERIFY_NEAR(point.y(), std::pow(std::cos(glm::radians(point.x())), 100), 1e-4);
        const Curve polar = polarCurve({lookOf("phong", 10000), ColorSpace::Linear}, 37);
        QCOMPARE(std::ranges::max(polar.points, {}, &QPointF::y), QPointF(37, 1));

        const Curve falloff = falloffCurve({.radius = 4}, 10);
        QCOMPARE(falloff.mark, QPointF(4, 0.25));
        for (const QPointF point : falloff.points)
            VERIFY_NEAR(point.y(), std::pow(1 + point.x() / 4, -2), 1e-4);
        const Curve fog = fogCurve({.mode = FogMode::Exp2, .density = 0.3}, 10);
        QCOMPARE(fog.points.last().x(), 10);
        for (const QPointF point : fog.points)
            VERIFY_NEAR(point.y(), std::exp(-std::pow(0.3 * point.x(), 2)), 1e-4);
    }
};

} // namespace

GLINT_TEST(ExponentTest)
#include "exponent_test.moc"
