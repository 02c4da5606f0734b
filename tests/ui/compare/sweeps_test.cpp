#include "tests/support/effect_samples.h"
#include "tests/ui/compare/compare_fixture.h"
#include "ui/widgets/number_field.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTreeWidget>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

namespace {

void enter(QWidget &field, const QString &text)
{
    field.setFocus();
    QTest::keySequence(&field, QKeySequence::SelectAll);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
    QCoreApplication::processEvents();
}

QMenu &openMenu()
{
    return dynamic_cast<QMenu &>(*QApplication::activePopupWidget());
}

class SweepsTest : public QObject
{
    Q_OBJECT

private slots:
    void aClickAdoptsAndADragOrbits()
    {
        const CompareFixture editor;
        editor.clickTool("exponentLadder");
        QCOMPARE(editor.viewport().panes().size(), 5);
        QCOMPARE(editor.find<QLineEdit>("acrossValues").text(), "1, 10, 100, 1000, 10000");

        const Camera before = editor.scene().camera;
        const QPoint start = editor.pane(1).rect.center().toPoint();
        drag(editor.viewport(), start, start + QPoint(40, 0));
        QVERIFY(editor.scene().camera != before);
        QVERIFY(editor.pane(4).scene.camera == editor.scene().camera);
        QCOMPARE(editor.number("_SpecPower"), 32);

        editor.clickAt(editor.pane(2).rect.center());
        QCOMPARE(editor.number("_SpecPower"), 100);
        QCOMPARE(editor.comparison().chosen, 2);
        editor.pressInViewport(QKeySequence::Undo);
        QCOMPARE(editor.number("_SpecPower"), 32);
        editor.document().undoStack().redo();
        editor.pressInViewport(Qt::Key_BracketRight);
        QCOMPARE(editor.number("_SpecPower"), 1000);

        editor.clickTool("compareSingle");
        QCOMPARE(editor.viewport().panes().size(), 1);
        editor.clickTool("compareSweep");
        QCOMPARE(editor.viewport().panes().size(), 5);
    }

    void saysWhyASweptRowChangesNoCell()
    {
        const CompareFixture editor;
        editor.clickTool("exponentLadder");
        editor.clickAt(editor.pane(2).rect.center());
        typeInto(editor.field<NumberField>("radius"), "7");
        QCOMPARE(editor.bannerText(), "");
        typeInto(editor.field<NumberField>("_SpecPower"), "57");
        QVERIFY(editor.bannerText().contains("Exponent"));
        click(editor.find("bannerButton"));
        QCOMPARE(editor.find<QLineEdit>("acrossValues").text(), "1, 10, 57, 100, 1000, 10000");
        QCOMPARE(editor.comparison().chosen, 2);
    }

    void theLadderSuitsEveryEffect()
    {
        const CompareFixture editor;
        editor.set("effect", "ggx");
        QCOMPARE(editor.action("exponentLadder").iconText(), "Roughness Ladder");
        editor.clickTool("exponentLadder");
        QCOMPARE(editor.comparison().sweeps[0].key, "Red._Smoothness.roughness");
        editor.set("effect", "lambert");
        QCOMPARE(editor.action("exponentLadder").iconText(), "Exponent Ladder");
        editor.clickTool("exponentLadder");
        editor.clickAt(editor.pane(3).rect.center());
        QCOMPARE(std::get<QString>(editor.value("effect")), "blinn-phong");
        QCOMPARE(editor.number("_SpecPower"), 1000);

        editor.set("_SpecColor", "#000000");
        editor.clickTool("exponentLadder");
        QVERIFY(editor.bannerText().contains("black"));
    }

    void eachCellIsTheSingleRenderOfItsValue()
    {
        const CompareFixture editor;
        CompareFixture::pick(contextMenuOf(editor.row("_SpecPower")), "Sweep Across");
        CompareFixture::pick(contextMenuOf(editor.row("effect")), "Sweep Down");
        enter(editor.find("acrossValues"), "2, 3000");
        enter(editor.find("downValues"), "phong, blinn-phong, toon");
        editor.set("Key.radius", "11"); // the cells follow
        const QImage frame = finishedPicture(editor.viewport());
        QCOMPARE(editor.viewport().panes().size(), 6);
        for (int cell = 0; cell < 6; ++cell) {
            const QRect rect = editor.pane(cell).rect.toRect();
            const QImage single =
                editor.render({{"_SpecPower", cell % 2 ? "3000" : "2"},
                               {"effect", QStringList{"phong", "blinn-phong", "toon"}[cell / 2]}},
                              rect.size());
            QCOMPARE_LE(CompareFixture::largestDifference(frame.copy(rect), single), 1);
        }
    }

    void aNarrowCellKeepsTheSubjectsWidth()
    {
        const CompareFixture editor;
        editor.clickTool("exponentLadder");
        CompareFixture::pick(contextMenuOf(editor.row("shading")), "Sweep Down");
        enter(editor.find("acrossValues"), "1..1000:10:log");
        const QRect rect = editor.pane(9).rect.toRect();
        QVERIFY(rect.height() > rect.width());
        // Its middle is the square single render; one more row where that lies between two.
        const int side = rect.width();
        const int odd = (rect.height() - side) % 2;
        Scene single = editor.pane(9).scene;
        single.camera.fov = 2 * glm::degrees(std::atan(std::tan(glm::radians(20.0)) * (side + odd) / side));
        const QImage middle = finishedPicture(editor.viewport())
                                  .copy(rect.left(), rect.top() + (rect.height() - side) / 2, side, side + odd);
        QCOMPARE_LE(
            CompareFixture::largestDifference(middle, editor.offscreen().render(single, middle.size()).value()),
            1);
    }

    void twentyFiveCellsBakeNoMoreThanOneView()
    {
        const CompareFixture editor;
        editor.clickTool("exponentLadder");
        CompareFixture::pick(contextMenuOf(editor.row("radius")), "Sweep Down");
        QList<View> views;
        for (const Pane &pane : editor.viewport().panes())
            views.append(editor.viewport().viewOf(pane, 1));
        QCOMPARE(views.size(), 25);
        const auto fresh = Offscreen::create(editor.document().assets()).value();
        VERIFY_OK(fresh->render(views, editor.viewport().size()));
        QCOMPARE(fresh->stats().drawCalls, 25);
        QCOMPARE(fresh->stats().programsBaked, 1);
    }

    void editsValuesRangesAndRefines()
    {
        const CompareFixture editor;
        editor.clickTool("exponentLadder");
        const auto values = [&] { return editor.comparison().sweeps[0].values.join(' '); };
        const QLabel &problem = editor.find<QLabel>("sweepBarProblem");
        enter(editor.find("acrossValues"), "1, lots");
        QVERIFY(problem.isVisible() && problem.text().contains("\"lots\""));
        QCOMPARE(values(), "1 10 100 1000 10000");
        enter(editor.find("acrossValues"), "1..10000:5:log");
        QVERIFY(!problem.isVisible());

        editor.clickAt(editor.pane(2).rect.center(), Qt::RightButton);
        CompareFixture::pick(openMenu(), "Refine Around This One");
        QCOMPARE(values(), "10 31.6 100 316 1000");

        click(editor.find("acrossChoices"));
        typeInto(editor.find("rangeSteps"), "3");
        QCOMPARE(values(), "10 100 1000");
        QTest::keyClick(&editor.find("rangeLogarithmic"), Qt::Key_Space);
        QCOMPARE(values(), "10 505 1000");
        openMenu().close();

        editor.pressInViewport(QKeySequence::Save);
        const Comparison saved = Comparison(editor.comparison());
        editor.clickTool("compareSingle");
        editor.document().undoStack().setClean();
        QVERIFY(editor.window().openDocument(editor.folder().path("ball.glint")));
        QCOMPARE(editor.viewport().panes().size(), 3);
        QCOMPARE(editor.comparison().sweeps[0].values, saved.sweeps[0].values);
    }

    void followsAFileThatOnlyTheSweepNames()
    {
        const CompareFixture editor;
        const auto writeEffect = [&](const char *body) {
            editor.folder().write("own.geffect", withLighting(body).toUtf8());
        };
        writeEffect("diffuse = 0.25;");
        CompareFixture::pick(contextMenuOf(editor.row("effect")), "Sweep Across");
        enter(editor.find("acrossValues"), "phong, own.geffect");
        QVERIFY(editor.pane(1).scene.materials[0].look.effect.text.contains("0.25"));
        writeEffect("diffuse = 0.5;");
        QTRY_VERIFY(editor.pane(1).scene.materials[0].look.effect.text.contains("0.5"));

        CompareFixture::pick(contextMenuOf(editor.field<QWidget>("_MainTex", "slot")), "Sweep Across");
        enter(editor.find("acrossValues"), "none, wal.png");
        QVERIFY(editor.find<QLabel>("sweepBarProblem").text().contains("wal.png"));
    }

    void theLoupeLooksAtTheSweptMaterial()
    {
        const CompareFixture editor;
        QVERIFY(editor.window().openDocument(editor.folder().write("pair.glint", R"({"glint": 1,
            "camera": {"position": [0, 0, 8]},
            "materials": {"Dull": {"properties": {"_SpecColor": [0.3, 0.3, 0.3]}}, "Bright": {}},
            "nodes": [{"mesh": "builtin:sphere", "segments": 16, "material": "Dull", "position": [-1.5, 0, 0]},
                      {"mesh": "builtin:sphere", "segments": 16, "material": "Bright", "position": [1.5, 0, 0]},
                      {"position": [0, 2, 5], "light": {}}]})")));
        editor.clickTool("exponentLadder");
        editor.pressInViewport(Qt::Key_Z);
        QTRY_COMPARE_LT(editor.pane(5).crop.center().x(), 0.45);
    }

    void theLoupeFindsTheHighlightInEveryCell()
    {
        const CompareFixture editor;
        editor.clickTool("exponentLadder");
        editor.pressInViewport(Qt::Key_Z);
        QCOMPARE(editor.viewport().panes().size(), 10);
        // Only the highlight has much green, and at 10000 it is a few pixels wide.
        const auto middleOfLens = [&] {
            return finishedPicture(editor.viewport()).pixelColor(editor.pane(9).rect.center().toPoint());
        };
        QTRY_COMPARE_GT(middleOfLens().green(), 35);

        const QRectF aimed = editor.pane(5).crop;
        const QPoint lens = editor.pane(6).rect.center().toPoint();
        drag(editor.viewport(), lens, lens + QPoint(20, 0));
        QVERIFY(editor.pane(5).crop.left() < aimed.left());
        QCOMPARE(editor.pane(9).crop, editor.pane(5).crop);
        QCOMPARE(editor.comparison().chosen, -1);
        QWheelEvent wheel(lens, {}, {}, {0, 240}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&editor.viewport(), &wheel);
        QCOMPARE(editor.pane(5).crop.width(), aimed.width() / 2);
    }

    void presentsDecidesAndReopens()
    {
        const CompareFixture editor;
        editor.clickTool("exponentLadder");
        editor.pressInViewport(Qt::Key_F5);
        QVERIFY(editor.window().isFullScreen() && !editor.find("sweepBar").isVisible());
        const QLabel &title = editor.find<QLabel>("presentTitle");
        QVERIFY(title.text().contains("Red"));
        editor.pressInViewport(Qt::SHIFT | Qt::Key_H);
        QVERIFY(!title.text().contains("Red"));
        click(editor.find("presentOrbit"));
        QVERIFY(editor.viewport().options().orbitsLights);

        editor.clickAt(editor.pane(1).rect.center());
        QVERIFY(editor.find("presentNote").hasFocus()); // before any key that waits behind the click
        enter(editor.find("presentNote"), "Reads from afar");
        QCOMPARE(title.text(), "B is kept as a decision.");
        editor.pressInViewport(Qt::Key_Escape);
        QVERIFY(!editor.window().isFullScreen() && !editor.viewport().options().orbitsLights);
        QVERIFY(editor.viewport().options().showsGizmos);

        CompareFixture::pick(contextMenuOf(editor.row("falloff")), "Sweep Across");
        editor.action("snapshotsTab").trigger();
        QCOMPARE(editor.find<QTreeWidget>("decisions").topLevelItem(0)->text(1), "Reads from afar");
        click(editor.find("reopenDecision"));
        QCOMPARE(editor.comparison().sweeps[0].key, "Red._SpecPower");
        QCOMPARE(editor.comparison().chosen, 1);
    }
};

} // namespace

GLINT_TEST(SweepsTest)
#include "sweeps_test.moc"
