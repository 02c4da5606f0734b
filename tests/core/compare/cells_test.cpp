#include "core/compare/cells.h"
#include "core/compare/differences.h"
#include "core/compare/layout.h"
#include "core/compare/picture_difference.h"
#include "core/compare/restoring.h"
#include "core/compare/snapshots.h"
#include "core/compare/values.h"
#include "core/documents/documents.h"
#include "core/shading/effects.h"
#include "tests/support/folder.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

using namespace glint;

namespace {

Scene redBall()
{
    Scene scene;
    const Id red = scene.addMaterial({.name = "Red", .look = defaultLook()});
    scene.addNode({.name = "Ball", .mesh = "builtin:sphere", .material = red});
    scene.addNode({.name = "Key", .position = {2, 2, 3}, .light = Light()});
    return scene;
}

Scene swept(const QStringList &sweeps)
{
    Scene scene = redBall();
    QList<Sweep> parsed;
    for (const QString &sweep : sweeps)
        parsed.append(parseSweep(sweep).value());
    setSweeps(scene.comparison, parsed);
    return scene;
}

Property propertyOf(const QString &key)
{
    const Scene scene = redBall();
    return describe(scene, findSettings(scene, key).value().first()).value();
}

double number(const Scene &scene, const QString &key)
{
    return std::get<double>(read(scene, findSettings(scene, key).value().first()));
}

class CellsTest : public QObject
{
    Q_OBJECT

private slots:
    void readsValues_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("values");
        QTest::newRow("list") << " 1, 10 ,100," << "1|10|100";
        QTest::newRow("linear") << "0..1:5" << "0|0.25|0.5|0.75|1";
        QTest::newRow("five steps unless told") << "-2..2" << "-2|-1|0|1|2";
        QTest::newRow("logarithmic") << "1..10000:5:log" << "1|10|100|1000|10000";
        QTest::newRow("rounded") << "10..1000:5:log" << "10|31.6|100|316|1000";
        QTest::newRow("narrow") << "1000..1001:3" << "1000|1000.5|1001";
        QTest::newRow("falling, in a list") << "9,0.3..0.1:3" << "9|0.3|0.2|0.1";
        QTest::newRow("vectors") << "(1,2,3), (0,2,3)" << "1,2,3|0,2,3";
        QTest::newRow("files") << "../a.png,wall (1).png" << "../a.png|wall (1).png";
    }

    void readsValues()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, values);
        QCOMPARE(parseValues(text).value().join('|'), values);
        QCOMPARE(parseValues(valuesText(values.split('|'))).value(), values.split('|'));
    }

    void addsAValueInItsPlace()
    {
        const auto with = [](const QString &values, const QString &value) {
            return withValue(values.split(' '), value).join(' ');
        };
        QCOMPARE(with("1 10 100", "32"), "1 10 32 100");
        QCOMPARE(with("9 5 1", "12"), "12 9 5 1");
        QCOMPARE(with("5 9 1", "7"), "5 9 1 7");
        QCOMPARE(with("1 10", "10"), "1 10");
        QCOMPARE(with("soft urp", "linear"), "soft urp linear");
    }

    void namesWhatIsWrong()
    {
        VERIFY_PROBLEM(parseSweep("_SpecPower"), "KEY=V1,V2");
        VERIFY_PROBLEM(parseSweep("_SpecPower="), "_SpecPower: expected values");
        VERIFY_PROBLEM(parseSweep("a=1,,2"), "missing");
        VERIFY_PROBLEM(parseSweep("a=0..1:5:log"), "above 0");
        VERIFY_PROBLEM(parseSweep("a=0..1:99999999999"), "from 2 to 100 steps");
        VERIFY_PROBLEM(parseSweep("a=0..1:5:cubic"), "FROM..TO:STEPS");
        VERIFY_PROBLEM(makeCells(swept({"_SpecPowr=1,2"})), "_SpecPowr");
        VERIFY_PROBLEM(makeCells(swept({"_SpecPowr=1,2"})), "_SpecPower");
        VERIFY_PROBLEM(makeCells(swept({"falloff=soft,hard"})), "unity, urp or none, not \"hard\"");
        VERIFY_PROBLEM(makeCells(swept({"_SpecPower=1,ten"})), "\"ten\"");
        VERIFY_PROBLEM(makeCells(swept({"_SpecPower=1,2", "effect=lambert,ggx"})), "matches nothing");
        VERIFY_PROBLEM(makeCells(swept({"radius=1,2", "radius=3"})), "twice");
        VERIFY_PROBLEM(makeCells(swept({"radius=1", "ambient=#000000", "fog.end=1"})), "3 sweeps");
        VERIFY_PROBLEM(makeCells(swept({"radius=1..9:11", "fog.end=1..9:10"})), "110 cells");
        QCOMPARE(makeCells(swept({"radius=1..9:10", "fog.end=1..9:10"}))->list.size(), 100);
    }

    void runsAcrossThenDown()
    {
        const Cells cells = makeCells(swept({"_SpecPower=1,10,100", "effect=phong,lambert"})).value();
        QCOMPARE(cells.list.size(), 6);
        QCOMPARE(number(cells.list[2].scene, "_SpecPower"), 100);
        QCOMPARE(cells.list[2].scene.materials[0].look.effect.name, "phong");
        QCOMPARE(cells.list[3].scene.materials[0].look.effect.name, "lambert");
        QCOMPARE(cells.caption(4), "10, Lambert");
        QVERIFY(cells.isTable());
    }

    void appliesTheEffectBeforeItsProperties()
    {
        const Cells cells = makeCells(swept({"_Smoothness=0.2,0.8", "effect=phong,ggx"})).value();
        QCOMPARE(number(cells.list[3].scene, "_Smoothness"), 0.8);
    }

    void adoptsAndKeepsTheMarkWithItsValues()
    {
        Scene scene = swept({"_SpecPower=1,10,100", "Key.radius=2,4"});
        VERIFY_OK(adoptCell(scene, 4));
        QCOMPARE(number(scene, "_SpecPower"), 10);
        QCOMPARE(number(scene, "radius"), 4);
        const QList<Sweep> sweeps = scene.comparison.sweeps;
        setSweeps(scene.comparison, {sweeps[1], sweeps[0]});
        QCOMPARE(scene.comparison.chosen, 3);
        setSweeps(scene.comparison, {sweeps[1], {"_SpecPower", {"5", "50"}}});
        QCOMPARE(scene.comparison.chosen, -1);
    }

    void refinesBetweenNeighbours()
    {
        const auto refined = [](const QString &key, const QString &values, int index) {
            return refinedValues(propertyOf(key), values.split(' '), index).join(' ');
        };
        QCOMPARE(refined("_SpecPower", "1 10 100 1000 10000", 2), "10 31.6 100 316 1000");
        QCOMPARE(refined("_SpecPower", "1 10 100 1000 10000", 4), "1000 1780 3160 5620 10000");
        QCOMPARE(refined("intensity", "0 1 2 3 4", 0), "0 0.25 0.5 0.75 1");
        QCOMPARE(refined("intensity", "1 2 3 4 5", 3), "3 3.5 4 4.5 5");
        QCOMPARE(refined("segments", "3 4 6", 1), "3 4 5 6");
        QCOMPARE(refined("_Color", "#000000 #804000 #80c0fe", 1), "#000000 #402000 #804000 #80807f #80c0fe");
        QCOMPARE(refined("falloff", "soft linear urp", 1), "soft linear urp");
    }

    void suggestsASweepForEverySetting()
    {
        Scene scene = redBall();
        VERIFY_OK(applyOverrides(scene, {{"fog.mode", "linear"}, {"sky.enabled", "on"}, {"type", "spot"}}));
        const QList<Setting> settings = sceneSettings(scene) + materialSettings(scene, scene.materials[0].id)
                                        + nodeSettings(scene, scene.nodes[0].id)
                                        + lightSettings(scene, scene.nodes[1].id);
        for (const Setting &setting : settings) {
            const Property property = describe(scene, setting).value();
            const Sweep sweep{keyOf(scene, setting), suggestedValues(property, read(scene, setting))};
            QVERIFY2(sweep.values.size() >= (property.type == PropertyType::Texture ? 1 : 2),
                     qPrintable(sweep.key));
            setSweeps(scene.comparison, {sweep});
            VERIFY_OK(makeCells(scene));
        }
    }

    void laysOutTheLargestSubject()
    {
        // Five round subjects in 900x600: 180 wide in one row, 300 in two, 200 in three.
        QCOMPARE(bestColumns({900, 600}, 5, {}, 1), 3);
        QCOMPARE(bestColumns({1500, 400}, 5, {}, 1), 5);
        QCOMPARE(bestColumns({300, 1500}, 5, {}, 1), 1);
        const Grid grid = fillGrid({0, 0, 920, 650}, 5, 3, {.gap = 10, .caption = 20});
        QCOMPARE(grid.cells[2], QRect(620, 0, 300, 300));
        QCOMPARE(grid.cells[3], QRect(155, 330, 300, 300));
        QCOMPARE(grid.captionOf(3), QRect(155, 630, 300, 20));
        QCOMPARE(framingCrop({100, 200}, 1), QRectF(0, -0.5, 1, 2));
        QCOMPARE(framingCrop({300, 200}, 1), QRectF(0, 0, 1, 1));
        QCOMPARE(cellLetter(0) + cellLetter(25) + cellLetter(26) + cellLetter(99), "AZAACV");
    }

    void measuresPictures()
    {
        QImage first(2, 2, QImage::Format_RGB32);
        first.fill(qRgb(100, 100, 100));
        QImage second = first;
        second.setPixel(0, 0, qRgb(103, 96, 100));
        second.setPixel(1, 1, qRgb(100, 100, 101));
        const PictureDifference difference = differenceOf(first, second, 80);
        QCOMPARE(difference.largest, 4);
        QCOMPARE(difference.mean, 8.0 / 12);
        QCOMPARE(difference.rootMeanSquare, std::sqrt(26.0 / 12));
        QCOMPARE(difference.changedShare, 0.25);
        QCOMPARE(difference.picture.pixel(0, 0), qRgb(240, 255, 0));
    }

    void listsDifferencesByNameAndRestoresOne()
    {
        // Built in another order, so that no id is the same.
        Scene other;
        other.addNode({.name = "Extra"});
        other.addNode({.name = "Key", .position = {2, 2, 3}, .light = Light{.radius = 9}});
        const Id red = other.addMaterial({.name = "Red", .look = defaultLook()});
        other.addNode({.name = "Ball", .mesh = "builtin:sphere", .material = red});
        VERIFY_OK(applyOverrides(other, {{"_SpecPower", "100"}, {"camera.fov", "20"}}));

        Scene scene = redBall();
        const QList<Difference> differences = differencesBetween(scene, other);
        QStringList lines;
        for (const Difference &one : differences)
            lines.append(one.name.owner + ' ' + one.sides[0].value.text + ' ' + one.sides[1].value.text);
        QCOMPARE(lines, QStringList({"Red 32 100", "Key 5 9", " — Present"}));
        VERIFY_OK(differences[1].sides[1].restore(scene));
        QCOMPARE(number(scene, "radius"), 9);
        QCOMPARE(number(scene, "_SpecPower"), 32);
        Scene empty;
        VERIFY_PROBLEM(differences[1].sides[1].restore(empty), "\"Key\"");
    }

    void sweepsAnImageInsideAModel()
    {
        const test::Folder folder;
        const ImageRef inside{folder.path("a.glb"), 2};
        const Scene scene =
            swept({"_MainTex=none," + valueText(propertyOf("_MainTex"), Texture{.image = inside})});
        QVERIFY(makeCells(scene)->list[1].scene.materials[0].look.texture("_MainTex").image == inside);
        VERIFY_OK(test::saveFile(scene, folder.path("a.glint"), SharedFiles::Inline));
        QVERIFY(folder.read("a.glint").contains("\"a.glb#2\""));
        QVERIFY(filesUsedBy(scene, Assets()).contains(inside.file));
    }

    void aRestoredEntitySurvivesASave()
    {
        const test::Folder folder;
        folder.write("lamp.gentity", R"({"glint": 1, "light": {"radius": 2}})");
        const QString file = folder.write("a.glint", R"({"glint": 1, "nodes": [{"entity": "lamp.gentity"}]})");
        Assets assets;
        Problems warnings;
        Scene scene = openFile(file, assets, warnings).value();
        pinSnapshot(scene, "Near");
        VERIFY_OK(write(scene, findSettings(scene, "radius")->first(), 9.0));
        scene = test::saveFile(scene, file, SharedFiles::WriteBack).value();
        restoreSnapshot(scene, "Near");
        VERIFY_OK(test::saveFile(scene, file, SharedFiles::WriteBack));
        QCOMPARE(number(openFile(file, assets, warnings).value(), "radius"), 2);
        QVERIFY(folder.read("lamp.gentity").contains("9"));
    }

    void aSweepsDecisionLeavesSnapshotsAlone()
    {
        Scene scene = swept({"_SpecPower=1,10"});
        scene.comparison.shown = {"Gone", {}};
        VERIFY_OK(adoptCell(scene, 1));
        VERIFY_OK(keepDecision(scene, "Tighter"));
        scene.comparison.shown.clear();
        QCOMPARE(shownDecision(scene), &scene.decisions[0]);
        QVERIFY(reopened(scene.decisions[0], {}).shown.isEmpty());
        VERIFY_OK(adoptCell(scene, 0));
        QCOMPARE(shownDecision(scene), nullptr);
    }

    void keepsADecisionThroughEditsAndAFile()
    {
        Scene scene = redBall();
        QCOMPARE(pinSnapshot(scene, "Live"), "Live 2");
        VERIFY_OK(applyOverrides(scene, {{"_SpecPower", "100"}}));
        showSnapshots(scene.comparison, {"Live 2", {}});
        VERIFY_PROBLEM(keepDecision(scene, {}), "nothing has been chosen");
        scene.comparison.chosen = 1;
        VERIFY_OK(keepDecision(scene, "Tighter"));
        renameSnapshot(scene, "Live 2", "Broad");
        VERIFY_PROBLEM(removeSnapshot(scene, "Broad"), "candidate");
        restoreSnapshot(scene, "Broad");
        QCOMPARE(number(scene, "_SpecPower"), 32);
        scene.comparison = {};

        const test::Folder folder;
        Assets assets;
        Problems warnings;
        VERIFY_OK(test::saveFile(scene, folder.path("a.glint"), SharedFiles::Inline));
        Scene reopened = openFile(folder.path("a.glint"), assets, warnings).value();
        QCOMPARE(reopened.decisions[0].note, "Tighter");
        reopened.comparison = reopened.decisions[0].comparison;
        const Cells cells = makeCells(reopened).value();
        QCOMPARE(cells.caption(0), "Broad");
        QCOMPARE(number(cells.list[reopened.comparison.chosen].scene, "_SpecPower"), 100);
        QVERIFY(differencesBetween(reopened, cells.list[0].scene).isEmpty());
    }
};

} // namespace

GLINT_TEST(CellsTest)
#include "cells_test.moc"
