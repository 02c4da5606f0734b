#include "core/shading/effects.h"
#include "core/shading/evaluator.h"
#include "tests/core/language/probe.h"
#include "tests/core/physical/lobe_maths.h"
#include "tests/support/suite.h"

using namespace glint;

namespace {

namespace lobes = test::lobes;
using Brdf = std::function<glm::dvec3(const glm::dvec3 &v, const glm::dvec3 &l)>;

constexpr glm::dvec3 paint(0.8, 0.4, 0.2);
constexpr glm::dvec2 paintAlphas(0.16); // of smoothness 0.6

double halfCosine(const glm::dvec3 &v, const glm::dvec3 &l)
{
    return glm::dot(v, glm::normalize(v + l));
}

glm::dvec3 lambertOf(const glm::dvec3 &color, const glm::dvec3 &l)
{
    return l.z > 0 ? color / lobes::pi : glm::dvec3(0);
}

double gloss(const glm::dvec3 &v, const glm::dvec3 &l)
{
    return lobes::schlick(0.04, halfCosine(v, l)) * lobes::microfacets(v, l, paintAlphas);
}

glm::dvec3 plastic(const glm::dvec3 &v, const glm::dvec3 &l)
{
    return 0.96 * lambertOf(paint, l) + gloss(v, l);
}

/// How far painted `ggx` with these values is from a BRDF at worst, relative to it where it is above 1. `albedo`
/// is what its surface keeps of the paint.
double errorFrom(QMap<QString, Value> values, const Brdf &brdf, const glm::dvec3 &albedo = paint)
{
    values.insert({{"_Color", Color(paint, 1)}, {"_Smoothness", 0.6}});
    const Look look{.effect = builtinEffect("ggx"), .values = values};
    double worst = 0;
    for (const double viewTilt : {5, 40, 75}) {
        for (const double lightTilt : {10, 45, 70, 100, 140}) {
            for (const double turn : {20, 110, 200, 215}) {
                const glm::dvec3 v = lobes::direction(viewTilt, 20);
                const glm::dvec3 l = lobes::direction(lightTilt, turn);
                const LightResponse found = evaluateLighting(look, ColorSpace::Gamma, v, l);
                const glm::dvec3 expected = lobes::pi * std::abs(l.z) * brdf(v, l);
                const double error = glm::distance(albedo * found.diffuse + found.specular, expected);
                worst = std::isfinite(error) ? std::max(worst, error / std::max(glm::length(expected), 1.0))
                                             : HUGE_VAL;
            }
        }
    }
    return worst;
}

constexpr double rounding = 1e-5;

} // namespace

/// Each lobe of `ggx` under one light, against glTF's formulas.
class LobesTest : public QObject
{
    Q_OBJECT

private slots:
    void withNoLobeItIsPlastic()
    {
        QCOMPARE_LT(errorFrom({}, plastic), rounding);
        QCOMPARE_GT(errorFrom({{"_Metallic", 0.01}}, plastic), 100 * rounding);
    }

    void aLobeThatIsOffOrEmptyChangesNothing()
    {
        QCOMPARE_LT(errorFrom({{"_UseClearcoat", 0.0}, {"_Clearcoat", 1.0}}, plastic), rounding);
        QCOMPARE_LT(errorFrom({{"_UseSpecular", 1.0},
                               {"_Clearcoat", 0.0},
                               {"_SheenColor", Color(0)},
                               {"_Anisotropy", 0.0},
                               {"_Iridescence", 0.0},
                               {"_Transmission", 0.0},
                               {"_Translucency", 0.0},
                               {"_UseVolume", 1.0},
                               {"_UseHeight", 1.0}},
                              plastic),
                    rounding);
    }

    void iorAndSpecular()
    {
        const glm::dvec3 tint(1, 0.5, 12);
        const glm::dvec3 headOn = glm::min(tint / 9.0, 1.0);
        const auto brdf = [&](const glm::dvec3 &v, const glm::dvec3 &l) {
            const glm::dvec3 fresnel = glm::mix(headOn, glm::dvec3(1), lobes::schlick(0, halfCosine(v, l)));
            return 0.3 * lambertOf(paint, l) + 0.7 * fresnel * lobes::microfacets(v, l, paintAlphas);
        };
        QCOMPARE_LT(errorFrom({{"_Ior", 2.0}, {"_SpecularWeight", 0.7}, {"_SpecularTint", Color(tint, 1)}}, brdf),
                    rounding);
    }

    void clearcoat()
    {
        const auto brdf = [](const glm::dvec3 &v, const glm::dvec3 &l) {
            return glm::mix(plastic(v, l), glm::dvec3(lobes::microfacets(v, l, glm::dvec2(0.04))),
                            0.8 * lobes::schlick(0.04, v.z));
        };
        QCOMPARE_LT(errorFrom({{"_Clearcoat", 0.8}, {"_ClearcoatRoughness", 0.2}}, brdf), rounding);
    }

    void sheen()
    {
        const test::Probe albedo("return sheenAlbedo(a.x, 0.5);", "#include \"glint/sheen.hlsl\"");
        const glm::dvec3 color(0.2, 0.9, 0.5);
        const auto brdf = [&](const glm::dvec3 &v, const glm::dvec3 &l) {
            const double caught = std::max(albedo(glm::dvec4(v.z)).x, albedo(glm::dvec4(l.z)).x);
            return plastic(v, l) * (1 - 0.9 * caught) + color * lobes::fibres(v, l, 0.5);
        };
        QCOMPARE_LT(errorFrom({{"_SheenColor", Color(color, 1)}, {"_SheenRoughness", 0.5}}, brdf), rounding);
    }

    void anisotropy()
    {
        const auto brdf = [](const glm::dvec3 &v, const glm::dvec3 &l) {
            const glm::dmat3 axes(lobes::direction(90, 30), lobes::direction(90, 120), glm::dvec3(0, 0, 1));
            const glm::dvec2 alphas(std::lerp(0.16, 1.0, 0.49), 0.16);
            return 0.96 * lambertOf(paint, l)
                   + lobes::schlick(0.04, halfCosine(v, l)) * lobes::microfacets(v * axes, l * axes, alphas);
        };
        QCOMPARE_LT(errorFrom({{"_Anisotropy", 0.7}, {"_AnisotropyRotation", 30.0}}, brdf), rounding);
    }

    /// The effect sums only the first two orders of Airy's series.
    void iridescence()
    {
        for (const double filmIor : {1.3, 1.8}) {
            const auto brdf = [&](const glm::dvec3 &v, const glm::dvec3 &l) {
                const glm::dvec3 film = lobes::film(filmIor, 1.5, 350, v.z);
                return (1 - lobes::largest(film)) * lambertOf(paint, l)
                       + film * lobes::microfacets(v, l, paintAlphas);
            };
            QCOMPARE_LT(errorFrom({{"_FilmIor", filmIor}, {"_FilmThickness", 350.0}}, brdf), 0.001);
            QCOMPARE_GT(errorFrom({{"_FilmIor", filmIor}, {"_FilmThickness", 370.0}}, brdf), 0.01);
        }
    }

    void transmissionAndVolume()
    {
        const glm::dvec3 left(0.25, 1, 0.81);
        const auto brdf = [&](const glm::dvec3 &v, const glm::dvec3 &l) {
            const glm::dvec3 through = left * paint * lobes::microfacets(v, {l.x, l.y, -l.z}, paintAlphas);
            return 0.96 * glm::mix(lambertOf(paint, l), through, 0.75) + gloss(v, l);
        };
        QCOMPARE_LT(errorFrom({{"_Transmission", 0.75},
                               {"_Thickness", 0.6},
                               {"_AttenuationDistance", 0.3},
                               {"_AttenuationColor", Color(0.5, 1, 0.9, 1)}},
                              brdf, 0.25 * paint),
                    rounding);
    }

    void noLightPassesThroughMetal()
    {
        const auto brdf = [](const glm::dvec3 &v, const glm::dvec3 &l) {
            return glm::mix(paint, glm::dvec3(1), lobes::schlick(0, halfCosine(v, l)))
                   * lobes::microfacets(v, l, paintAlphas);
        };
        QCOMPARE_LT(errorFrom({{"_Metallic", 1.0}, {"_Transmission", 0.5}, {"_Translucency", 1.0}}, brdf),
                    rounding);
    }

    void translucency()
    {
        const glm::dvec3 color(0.3, 0.9, 0.1);
        const auto brdf = [&](const glm::dvec3 &v, const glm::dvec3 &l) {
            return 0.96 * glm::mix(lambertOf(paint, l), lambertOf(color, -l), 0.4) + gloss(v, l);
        };
        QCOMPARE_LT(
            errorFrom({{"_Translucency", 0.4}, {"_TranslucencyColor", Color(color, 1)}}, brdf, 0.6 * paint),
            rounding);
    }

    void wrappingMovesLightAndKeepsItsAmount()
    {
        const Look look{.effect = builtinEffect("ggx"),
                        .values = {{"_Translucency", 1.0}, {"_TranslucencyWrap", 1.0}, {"_SpecularWeight", 0.0}}};
        const auto at = [&](double cosine) {
            const glm::dvec3 light(std::sqrt(1 - cosine * cosine), 0, cosine);
            return evaluateLighting(look, ColorSpace::Linear, {0, 0, 1}, light).specular.r;
        };
        double sum = 0;
        for (int i = -20; i < 20; ++i)
            sum += at((i + 0.5) / 20) / 20;
        QCOMPARE_LT(std::abs(sum - 0.5), rounding); // Lambert's cosine, summed in the same way
        QCOMPARE_GT(at(-0.3), 0);
        QCOMPARE(at(-0.6), 0);
    }

    void theFitsFollowTheirIntegrals()
    {
        const test::Probe fits("return float4(ggxSplitSum(a.x, a.y), sheenAlbedo(a.x, a.y), 0);",
                               "#include \"glint/physical.hlsl\"\n#include \"glint/sheen.hlsl\"");
        for (const double roughness : {0.3, 0.45, 0.7, 1.0}) {
            for (const double tilt : {0, 35, 60, 80}) {
                const glm::dvec3 v = lobes::direction(tilt, 0);
                const auto mirror = [&](const glm::dvec3 &l) {
                    return lobes::microfacets(v, l, glm::dvec2(roughness * roughness));
                };
                const double all = lobes::albedoOf(mirror);
                const double edge = lobes::albedoOf(
                    [&](const glm::dvec3 &l) { return mirror(l) * lobes::schlick(0, halfCosine(v, l)); });
                const double fuzz =
                    lobes::albedoOf([&](const glm::dvec3 &l) { return lobes::fibres(v, l, roughness); });
                const glm::dvec3 found(fits({v.z, roughness, 0, 0}));
                QCOMPARE_LT(std::abs(found.x - all), 0.035);
                QCOMPARE_LT(std::abs(found.y - edge / all), 0.005);
                QCOMPARE_LT(std::abs(found.z - fuzz), 0.035);
            }
        }
    }
};

GLINT_TEST(LobesTest)
#include "lobes_test.moc"
