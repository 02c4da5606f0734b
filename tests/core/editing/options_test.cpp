#include "core/compare/cells.h"
#include "tests/core/unity/unity_fixture.h"
#include "tests/support/suite.h"

using namespace glint;
using namespace glint::test;

namespace {

const QByteArray optionsShader = shaderText(R"(
    [KeywordEnum(None, Soft Add, Multiply)] _Kind ("", Float) = 5
    [Enum(Low, 4, High, 16)] _Quality ("", Float) = 4
    [Enum(2, 0, 4, 1, 8, 2)] _Taps ("", Float) = 0
    [Enum(UnityEngine.Rendering.CullMode)] _Side ("", Float) = 2
    [Enum(UnityEngine.Rendering.ColorWriteMask)] _Mask ("", Float) = 15
    [Enum(MyGame.Mood)] _Mood ("", Float) = 0
    [IntRange] _Steps ("", Range(1, 8)) = 2.5)");

/// Lists and whole numbers, as `--set` and sweeps name them.
class OptionsTest : public QObject
{
    Q_OBJECT

private slots:
    void takesAnOptionByNameOrNumber()
    {
        UnityProject project;
        const QString file = project.add("a.shader", optionsShader);
        const QList<std::tuple<QString, QString, double>> cases{
            {"_Kind", "Multiply", 2}, {"_Kind", "soft_add", 1}, {"_Kind", "1.0", 1},   {"_Quality", "High", 16},
            {"_Taps", "2", 2},        {"_Taps", "4", 1},        {"_Side", "Front", 1}, {"_Mask", "Red", 8},
            {"_Mask", "14", 14},      {"_Mood", "7", 7},        {"_Steps", "12", 12}};
        for (const auto &[key, text, number] : cases)
            QCOMPARE(std::get<double>(project.look(file, {{key, text}}).unity->values[key]), number);
    }

    void refusesWhatIsNoOption()
    {
        UnityProject project;
        Scene scene = project.open(project.add("a.shader", optionsShader));
        const auto set = [&](const QString &key, const QString &text) {
            return applyOverrides(scene, {{key, text}});
        };
        VERIFY_PROBLEM(set("_Kind", "5"), R"(_Kind: expected None (0), Soft Add (1) or Multiply (2), not "5")");
        VERIFY_PROBLEM(set("_Kind", "1.5"), "expected None (0)");
        VERIFY_PROBLEM(set("_Kind", "Screen"), "expected None (0)");
        VERIFY_PROBLEM(set("_Quality", "1"), "expected Low (4) or High (16)");
        VERIFY_PROBLEM(set("_Side", "3"), "or Back (2)");
        VERIFY_PROBLEM(set("_Mask", "0.5"), "or another whole number");
        VERIFY_PROBLEM(set("_Steps", "2.5"), R"(_Steps: expected a whole number, not "2.5")");
    }

    void sweepsFollowTheSameRules()
    {
        UnityProject project;
        Scene scene = project.open(project.add("a.shader", optionsShader));
        const auto swept = [&](const QString &text) {
            setSweeps(scene.comparison, {parseSweep(text).value()});
            return makeCells(scene);
        };
        const Result<Cells> cells = swept("_Kind=multiply,0");
        VERIFY_OK(cells);
        QCOMPARE(cells->list[0].scene.materials[0].look.unity->values["_Kind"], Value(2.0));
        QCOMPARE(cells->caption(0) + ' ' + cells->caption(1), "Multiply None");
        VERIFY_PROBLEM(swept("_Kind=0,5"), R"(not "5")");
        VERIFY_PROBLEM(swept("_Steps=2..3:3"), R"(not "2.5")");
    }

    void filesKeepTheValuesThatTheyHold()
    {
        UnityProject project;
        QCOMPARE(project.saved(project.add("a.shader", optionsShader, '1')), optionsShader);
        const auto material = [](const QByteArray &quality) {
            return materialText(shaderReference('1'), "    m_Floats:\n    - _Kind: 7\n    - _Quality: " + quality
                                                          + "\n    - _Steps: 3.5\n");
        };
        const QString file = project.add("a.mat", material("5"));
        QCOMPARE(project.saved(file), material("5"));
        QCOMPARE(project.saved(file, {{"_Quality", "High"}}), material("16"));
    }
};

} // namespace

GLINT_TEST(OptionsTest)
#include "options_test.moc"
