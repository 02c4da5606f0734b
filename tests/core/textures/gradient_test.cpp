#include "core/compare/cells.h"
#include "core/export/delivery.h"
#include "core/images/ramp.h"
#include "core/scene/gradient.h"
#include "core/shading/effects.h"
#include "core/unity/clipboard.h"
#include "tests/support/sample.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace glint;
using namespace glint::test;

namespace {

QByteArray rampEffect(const QByteArray &attribute)
{
    return "Properties {\n" + attribute
           + " _Ramp (\"Ramp\", 2D) = \"white\" {} }\n"
             "void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {\n"
             "diffuse = tex2D(_Ramp, float2(s.uv.x, 0.5)).rgb * l.color; specular = 0; }\n";
}

/// Two materials, A and B, with the same gradient.
Scene twoRamps(Sample &sample)
{
    sample.folder.write("toon.geffect", rampEffect("[Gradient(0, \"#000000\", 1, \"#ffffff\")]"));
    sample.folder.write("toon.glint", R"({"glint": 2, "materials": {
        "A": {"effect": "toon.geffect", "properties": {"_Ramp": {"gradient": [[0, [1, 0, 0]], [1, [0, 0, 1]]]}}},
        "B": {"effect": "toon.geffect", "properties": {"_Ramp": {"gradient": [[1, [0, 0, 1]], [0, [1, 0, 0]]]}}}},
        "nodes": [{"mesh": "builtin:cube", "material": "A"}, {"light": {}}]})");
    return sample.open("toon.glint");
}

class GradientTest : public QObject
{
    Q_OBJECT

private slots:
    void theRampHasExactEndsAndTruePositions()
    {
        const QImage smooth =
            rampImage(*parseGradient("gradient(0 #000000, 0.01 #ff8000, 0.99 #008000, 1 #ffffff)"));
        QCOMPARE(smooth.size(), QSize(1024, 1));
        QCOMPARE(smooth.pixelColor(0, 0), QColor(0, 0, 0));
        QCOMPARE(smooth.pixelColor(1023, 0), QColor(255, 255, 255));
        QCOMPARE(smooth.pixelColor(511, 0), QColor(128, 128, 0)); // halfway in the picker's numbers, not in light

        const QImage steps = rampImage(*parseGradient("gradient(0.1 #102030, 0.25 #ffffff80, steps)"));
        QCOMPARE(steps.pixelColor(0, 0), QColor(16, 32, 48));
        QCOMPARE(steps.pixelColor(255, 0), QColor(16, 32, 48));
        QCOMPARE(steps.pixelColor(256, 0), QColor(255, 255, 255, 128));
    }

    void textAndReversalKeepThePicture()
    {
        QRandomGenerator random(1);
        for (int trial = 0; trial < 50; ++trial) {
            Gradient gradient{.blending = Gradient::Blending(trial % 2)};
            for (int count = random.bounded(1, 7); count > 0; --count)
                insertStop(gradient, {random.bounded(17) / 16.0, {random.bounded(5) / 4.0, 1, 0, count % 2}});
            QVERIFY(parseGradient(gradientText(gradient)) == gradient);
            for (const double position : {0.01, 0.3, 0.55, 0.99})
                QVERIFY(glm::distance(colorAt(reversed(gradient), position), colorAt(gradient, 1 - position))
                        < 1e-9);
        }
    }

    void anAttributeGivesTheDefault()
    {
        const Result<Effect> effect =
            parseEffect("a.geffect", rampEffect("[Gradient(0, \"#303050\", 0.5, \"#ffffff\", Steps)]"));
        VERIFY_OK(effect);
        const Look look{.effect = *effect};
        QCOMPARE(gradientText(look.texture("_Ramp").image.gradient), "gradient(0 #303050, 0.5 #ffffff, steps)");
        QVERIFY(!unity::copiedBlock(look).contains('#'));
        VERIFY_PROBLEM(parseEffect("a.geffect", rampEffect("[Gradient(0, \"#303050\", 2, \"#ffffff\")]")),
                       "position is from 0 to 1, not 2");
        VERIFY_PROBLEM(parseEffect("a.geffect", rampEffect("[Gradient(0, red)]")), "expected a colour");
        const Effect foreign = require(parseEffect("a.geffect", rampEffect("[Gradient(1024, HDR)]")));
        QVERIFY(!Look{foreign}.texture("_Ramp").isSet());
    }

    void aPastedDeclarationLosesItsColours()
    {
        Look look = defaultLook();
        Problems warnings;
        VERIFY_OK(unity::pasteBlock(
            look, "[Gradient(0, \"#303050\", 1, \"#ffffff\")] _Odd (\"Odd\", 2D) = \"white\" {}", warnings));
        QVERIFY2(unity::copiedBlock(look).contains("[Gradient] _Odd"), qPrintable(unity::copiedBlock(look)));
    }

    void settingsAloneKeepTheDefaultGradient()
    {
        Sample sample;
        twoRamps(sample);
        sample.folder.write(
            "a.gmaterial",
            R"({"glint": 2, "effect": "toon.geffect", "properties": {"_Ramp": {"blending": "steps"}}})");
        QCOMPARE(textOf(sample.open("a.gmaterial"), "_Ramp"), "gradient(0 #000000, 1 #ffffff, steps)");
    }

    void gradientsAreSweptAndAreNoFiles()
    {
        Sample sample;
        Scene scene = twoRamps(sample);
        setSweeps(scene.comparison,
                  {*parseSweep("A._Ramp=gradient(0 #000000, 1 1 0.5 0.25),gradient(0 #111111, steps)")});
        VERIFY_OK(saveFile(scene, sample.folder.path("b.glint"), SharedFiles::WriteBack));
        const Result<Cells> cells = makeCells(sample.open("b.glint"));
        VERIFY_OK(cells);
        QCOMPARE(textOf(cells->list.at(0).scene, "A._Ramp"), "gradient(0 #000000, 1 1 0.5 0.25)");
        QCOMPARE(cells->caption(1), "0 #111111, steps");
        QCOMPARE(filesUsedBy(scene, sample.assets), QStringList{sample.folder.path("toon.geffect")});
        QVERIFY(areAssetsReady(scene, sample.assets));
        QVERIFY(assetProblems(scene, sample.assets).isEmpty());
        VERIFY_PROBLEM(
            applyOverrides(scene, {{"A._Ramp", "gradient(" + QString("0 #000000,").repeated(33) + ')'}}),
            "from 1 to 32 stops, not 33");
    }

    void aDragLeavesNoImagesBehind()
    {
        Assets assets;
        const auto keyAt = [&](double position) { return assets.image({.gradient = {{{position}}}})->cacheKey(); };
        const qint64 first = keyAt(0);
        const qint64 inUse = keyAt(1);
        for (int step = 1; step < 1000; ++step) {
            keyAt(step / 1000.0);
            QCOMPARE(keyAt(1), inUse);
        }
        QVERIFY(keyAt(0) != first);
    }

    void eachMaterialExportsARampOfItsOwn()
    {
        Sample sample;
        Scene scene = twoRamps(sample);
        const auto exportOne = [&](const QString &material) {
            const Export made =
                require(makeExport(scene, {"godot", sample.folder.path("out"), material}, sample.assets));
            return carryOut(SavePlan{.writes = exportWrites(made, scene)});
        };
        const auto leftOf = [&](const QString &name) {
            return QImage(sample.folder.path("out/" + name)).pixelColor(0, 0);
        };
        VERIFY_OK(exportOne({}));
        VERIFY_OK(applyOverrides(scene, {{"A._Ramp", "gradient(0 #00ff00)"}}));
        VERIFY_OK(exportOne("A"));
        QCOMPARE(QDir(sample.folder.path("out")).entryList({"*.png"}), QStringList({"A-Ramp.png", "B-Ramp.png"}));
        QCOMPARE(leftOf("A-Ramp.png"), QColor(0, 255, 0));
        QCOMPARE(leftOf("B-Ramp.png"), QColor(255, 0, 0));
        QVERIFY(sample.folder.read("out/B.tres").contains("B-Ramp.png"));
    }
};

} // namespace

GLINT_TEST(GradientTest)
#include "gradient_test.moc"
