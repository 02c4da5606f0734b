#include "core/formats/assets.h"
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

    void compareDrawn(const Effect &effect, const glm::dvec3 &expected)
    {
        Scene scene{.colorSpace = ColorSpace::Gamma, .ambient = {0, 0, 0, 1}};
        const Id material = scene.addMaterial({.look = {effect}});
        scene.addNode({.mesh = "builtin:cube", .material = material});
        scene.addNode({.light = Light{.type = LightType::Directional}});
        const Result<glm::dvec3> drawn = m_offscreen->sample({scene, {0, 0, 4, 4}}, {0.5, 0.5});
        VERIFY_OK(drawn);
        // Vulkan allows a sine an error of 2^-11, and there are several in a row.
        QVERIFY2(
            glm::distance(*drawn, expected) < 0.01,
            qPrintable(QString("%1 %2 %3 from\n%4").arg(drawn->r).arg(drawn->g).arg(drawn->b).arg(effect.text)));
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

    void cleanupTestCase() { m_offscreen.reset(); }
};

GLINT_TEST(EffectLanguageTest)
#include "effect_language_test.moc"
