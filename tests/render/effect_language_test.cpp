#include "core/assets/assets.h"
#include "core/shading/effects.h"
#include "core/shading/evaluator.h"
#include "render/offscreen.h"
#include "tests/support/effect_samples.h"
#include "tests/support/suite.h"

using namespace glint;

/// The printed GLSL, compiled and run, against answers from paper and from the interpreter.
class EffectLanguageTest : public QObject
{
    Q_OBJECT

    Assets m_assets;
    std::unique_ptr<Offscreen> m_offscreen;

    Result<glm::dvec3> drawn(const Effect &effect)
    {
        Scene scene{.colorSpace = ColorSpace::Gamma, .ambient = {0, 0, 0, 1}};
        const Id material = scene.addMaterial({.look = {effect}});
        scene.addNode({.mesh = "builtin:cube", .material = material});
        scene.addNode({.light = Light{.type = LightType::Directional}});
        return m_offscreen->sample({scene, {0, 0, 4, 4}}, {0.5, 0.5});
    }

    void compareDrawn(const Effect &effect, const glm::dvec3 &expected)
    {
        const Result<glm::dvec3> found = drawn(effect);
        VERIFY_OK(found);
        // Vulkan allows a sine an error of 2^-11, and there are several in a row.
        QVERIFY2(
            glm::distance(*found, expected) < 0.01,
            qPrintable(QString("%1 %2 %3 from\n%4").arg(found->r).arg(found->g).arg(found->b).arg(effect.text)));
    }

private slots:
    void initTestCase()
    {
        auto offscreen = Offscreen::create(m_assets);
        VERIFY_OK(offscreen);
        m_offscreen = std::move(*offscreen);
    }

    void habitsMeanTheSameOnTheGpu()
    {
        QVERIFY(!test::hlslHabits().isEmpty());
        for (const test::Habit &habit : test::hlslHabits())
            compareDrawn(parseEffect("x", test::withLighting(habit.body, habit.before)).value(), habit.diffuse);
    }

    void randomEffectsDrawWhatTheInterpreterWorksOut()
    {
        for (quint32 seed = 0; seed < 25; ++seed) {
            const Effect effect = parseEffect("x", test::randomEffect(seed)).value();
            compareDrawn(effect, evaluateLighting({effect}, ColorSpace::Gamma, {0, 0, 1}, {0, 0, 1}).diffuse);
        }
    }

    void aLoopThatDivergesKeepsItsDerivatives_data()
    {
        QTest::addColumn<QString>("steps");
        for (const char *steps :
             {"p.x = s.uv.x * 10;", "spread(s.uv, p);", "p = s.uv; p.x *= 40;",
              "p = s.uv * 10; if (p.x > 100) p = 0;", "float a[2] = {1, s.uv.x * 10}; p.x = a[1];",
              "p = s.uv; for (int j = 0; j < 3; j++) p *= 2;",
              "p = s.uv; p = p * p * (3 - 2 * p); p = p * p * (3 - 2 * p); p = p * p * (3 - 2 * p); p *= 4;",
              "outer.x += s.uv.x * 9; s.uv *= 2; p = outer + s.uv;", "p = s.uv * 200 * widthOf(s.uv.x);"})
            QTest::newRow(steps) << steps;
    }

    /// A break that no pixel takes must change nothing.
    void aLoopThatDivergesKeepsItsDerivatives()
    {
        QFETCH(const QString, steps);
        const auto effectWith = [&](const QString &exit) {
            const QString body = "float2 outer; for (int i = 0; i < 1; i++) { float2 p; " + exit + steps
                                 + " diffuse = float3(fwidth(p.x), widthOf(p.x), outer.x); }";
            const QString helpers = "void spread(float2 uv, out float2 p) { p = uv * 7; }"
                                    "float widthOf(float x) { x *= 0.5; return fwidth(x); }";
            return require(parseEffect("x", test::withLighting(body, helpers)));
        };
        const glm::dvec3 expected = require(drawn(effectWith({})));
        QCOMPARE_GT(expected.x, 0.05);
        compareDrawn(effectWith("if (s.uv.x > 5) break;"), expected);
    }

    void cleanupTestCase() { m_offscreen.reset(); }
};

GLINT_TEST(EffectLanguageTest)
#include "effect_language_test.moc"
