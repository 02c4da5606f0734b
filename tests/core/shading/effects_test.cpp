#include "core/base/files.h"
#include "core/shading/effects.h"
#include "core/shading/evaluator.h"
#include "core/shading/technique_builder.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

#include <numbers>

using namespace glint;

namespace {

glm::dvec3 tilted(double degrees)
{
    return {std::sin(glm::radians(degrees)), 0, std::cos(glm::radians(degrees))};
}

} // namespace

class EffectsTest : public QObject
{
    Q_OBJECT

private slots:
    void builtinEffectsHaveTheSurfacePropertiesFirst()
    {
        for (const Choice &choice : builtinEffects()) {
            const Effect &effect = builtinEffect(choice.name);
            QCOMPARE(effect.properties[0].name, "_Color");
            for (const Property &property : effect.properties)
                QVERIFY2(!property.tooltip.isEmpty(), qPrintable(choice.name + property.name));
        }
        QVERIFY(!builtinEffect("lambert").property("_SpecPower"));
        QCOMPARE(builtinEffect("xna-classic").property("_SpecPower")->defaultValue, Value(2.0));
        VERIFY_PROBLEM(loadEffect("blin"), "blinn-phong");
    }

    void builtinEffectsNeedNoTestOfTheirExponents()
    {
        const auto printed = [](const Effect &effect) {
            const ProgramKey key{.effectName = effect.name, .effectText = effect.text, .lights = {{.count = 1}}};
            return buildTechnique(key, {language::glslDialect()}).value().mainPass().code.pixel;
        };
        for (const Choice &choice : builtinEffects())
            QVERIFY2(!printed(builtinEffect(choice.name)).contains("realPow"), qPrintable(choice.name));
        Effect unclamped = builtinEffect("blinn-phong");
        unclamped.text.remove("saturate");
        QVERIFY(printed(unclamped).contains("realPow"));
    }

    void theManualDescribesEveryBuiltinEffect()
    {
        const QString manual = readText(test::sourcePath("docs/lighting.md")).value();
        for (const Choice &choice : builtinEffects())
            QVERIFY2(manual.contains("\n| `" + choice.name + "` |"), qPrintable(choice.name));
    }

    void examplesAreTheirPapers()
    {
        const auto response = [](const QString &name, const QMap<QString, Value> &values, double eye,
                                 double light) {
            return evaluateLighting({.effect = builtinEffect(name), .values = values}, ColorSpace::Linear,
                                    tilted(eye), tilted(light));
        };
        QCOMPARE(response("half-lambert", {}, 0, 90).diffuse.r, 0.25);
        QCOMPARE(response("oren-nayar", {{"_Slope", 0.0}}, 20, 60).diffuse.r, 0.5);
        // At a slope of 1 radian, with alpha 60 and beta 45 degrees on one side.
        QCOMPARE(response("oren-nayar", {{"_Slope", glm::degrees(1.0)}}, 45, 60).diffuse.r,
                 0.5 * (1 - 0.5 / 1.33 + 0.45 / 1.09 * std::sqrt(0.75)));
        // Leaning 30 degrees along the grooves: tan^2 is 1/3.
        QCOMPARE(
            response("ward", {{"_RoughnessAlong", 0.5}, {"_RoughnessAcross", 0.25}, {"_Reflectance", 1.0}}, 60, 0)
                .specular.r,
            std::exp(-4.0 / 3) / (4 * 0.5 * 0.25 * std::sqrt(0.5)));
    }

    void lobesAreTheTextbooks()
    {
        const auto specular = [](const QString &name, double eye, double light) {
            return evaluateLighting({.effect = builtinEffect(name), .values = {{"_SpecPower", 2.0}}},
                                    ColorSpace::Linear, tilted(eye), tilted(light))
                .specular.r;
        };
        QCOMPARE(specular("phong", 60, 0), 0.25);       // cos^2 60
        QCOMPARE(specular("blinn-phong", 60, 0), 0.75); // cos^2 30
        QCOMPARE(specular("blinn-phong", -60, 60), 0.5);
        QCOMPARE(specular("unity-blinn", -60, 60), 1.0);
        QCOMPARE(specular("xna-classic", 80, 30), 0.25);
        QCOMPARE(specular("ggx", 0, 0), 0.04 / (4 * 0.25 * 0.25)); // F0 / (4 alpha^2)
    }

    void lawsAreTheContracts()
    {
        const auto falloff = [](Falloff law, double distance) {
            return evaluateFalloff({.radius = 4, .falloff = law}, distance);
        };
        QCOMPARE(falloff(Falloff::Soft, 4), 0.25);
        QCOMPARE(falloff(Falloff::Exponential, 4), 1 / std::numbers::e);
        QCOMPARE(falloff(Falloff::Linear, 1), 0.75);
        QCOMPARE(falloff(Falloff::DirectX, 2), 2.0);
        QCOMPARE(falloff(Falloff::DirectX, 5.3), 0.0);
        QCOMPARE(falloff(Falloff::Unity, 0.8), 0.5);
        QCOMPARE(falloff(Falloff::Urp, 2), 225.0 / 256 / 4);
        QCOMPARE(evaluateFog({.mode = FogMode::Linear, .start = 2, .end = 6}, 3), 0.75);
        QCOMPARE(evaluateFog({.mode = FogMode::Linear, .start = 2, .end = 2}, 3), 0.0);
        QCOMPARE(evaluateFog({.mode = FogMode::Exp2, .density = 0.5}, 4), std::exp(-4));
    }
};

GLINT_TEST(EffectsTest)
#include "effects_test.moc"
