#include "tests/ui/compare/compare_fixture.h"
#include "ui/compare/panels/plot.h"
#include "ui/compare/view/cells_tool.h"
#include "ui/widgets/number_field.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

namespace {

void clickRow(QTreeWidget &table, int row, int column = 0)
{
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                      table.visualRect(table.model()->index(row, column)).center());
}

/// The figures that the viewport shows with a difference.
PictureDifference shownDifference(const CompareFixture &editor)
{
    QCoreApplication::processEvents();
    editor.viewport().grab();
    editor.awaitDrawings();
    return editor.find<CellsTool>({}).layers().first();
}

class StudioTest : public QObject
{
    Q_OBJECT

private slots:
    void wipesFlipsAndSubtracts()
    {
        const CompareFixture editor;
        editor.clickTool("compareSnapshots");
        editor.set("background", "0.2,0.2,0.4");
        const auto blueAt = [&](int x) { return finishedPicture(editor.viewport()).pixelColor(x, 2).blue(); };
        const QPoint middle = editor.viewport().rect().center();
        QCOMPARE(blueAt(middle.x() - 20), 51);
        QCOMPARE(blueAt(middle.x() + 20), 102);
        const Camera camera = editor.scene().camera;
        drag(editor.viewport(), middle, middle + QPoint(60, 0));
        QCOMPARE(blueAt(middle.x() + 57), 51);
        QCOMPARE(blueAt(middle.x() + 63), 102);
        QVERIFY(editor.scene().camera == camera);

        click(editor.find("flipLayout"));
        QCOMPARE(blueAt(middle.x() + 99), 51);
        editor.pressInViewport(Qt::Key_X);
        QCOMPARE(blueAt(2), 102);

        click(editor.find("differenceLayout"));
        typeInto(editor.find("differenceGain"), "4");
        QCOMPARE(shownDifference(editor).largest, 51);
        QCOMPARE(shownDifference(editor).picture.pixel(2, 2), qRgb(0, 0, 204));

        click(editor.find("rowLayout"));
        editor.pressInViewport(Qt::CTRL | Qt::Key_P);
        QCOMPARE(editor.viewport().panes().size(), 3);
        choose(editor.find("snapshotA"), "Live");
        QCOMPARE(editor.comparison().shown, QStringList({"", "Snapshot 2", "Snapshot 1"}));
    }

    void comparesWithAPictureFile()
    {
        CompareFixture editor;
        editor.clickTool("compareSnapshots");
        const QString file = editor.folder().path("game.png");
        QVERIFY(editor.render({{"background", "0.2,0.4,0.2"}}, editor.viewport().size()).save(file));
        editor.answerFileDialog(file);
        editor.action("comparePicture").trigger();
        const QImage shown =
            editor.window()
                .grab({editor.viewport().mapTo(&editor.window(), QPoint()), editor.viewport().size()})
                .toImage();
        QCOMPARE(shown.pixel(shown.width() - 2, 2), qRgb(51, 102, 51));
        click(editor.find("differenceLayout"));
        QCOMPARE(shownDifference(editor).largest, 51);
        editor.set("background", "0.2,0.4,0.2");
        QCOMPARE(shownDifference(editor).largest, 0);

        editor.answerFileDialog(editor.folder().write("broken.png", "not a picture"));
        editor.action("comparePicture").trigger();
        QVERIFY(editor.bannerText().contains("broken.png"));
        QCOMPARE(editor.scene().snapshots.size(), 2);
    }

    void listsDifferencesAndRestores()
    {
        const CompareFixture editor;
        editor.pressInViewport(Qt::CTRL | Qt::Key_P);
        QVERIFY(editor.bannerText().contains("Snapshot 1") && editor.find("presets").isVisible());
        click(editor.find("bannerButton"));
        editor.set("_SpecPower", "100");
        editor.set("radius", "9");
        auto &table = editor.find<QTreeWidget>("differences");
        QTRY_COMPARE(table.topLevelItemCount(), 2);
        QCOMPARE(table.topLevelItem(1)->text(0) + table.topLevelItem(1)->text(1) + table.topLevelItem(1)->text(2),
                 "Key: Radius59");
        clickRow(table, 1);
        click(editor.find("restoreValue"));
        QCOMPARE(editor.number("radius"), 5);
        QCOMPARE(editor.number("_SpecPower"), 100);
        click(editor.find("restoreSnapshot"));
        QCOMPARE(editor.number("_SpecPower"), 32);

        auto &list = editor.find<QTreeWidget>("snapshotList");
        clickRow(list, 1);
        editor.press(Qt::Key_F2);
        QTest::keyClicks(list.findChild<QLineEdit *>(), "Matte");
        QTest::keyClick(list.findChild<QLineEdit *>(), Qt::Key_Return);
        QTRY_VERIFY(editor.scene().snapshot("Matte"));
        QTest::keyClick(&list, Qt::Key_Space);
        QCOMPARE(editor.viewport().panes().size(), 2);
        list.setFocus();
        editor.press(Qt::Key_Delete);
        QVERIFY(editor.scene().snapshots.isEmpty());
        QCOMPARE(editor.scene().nodes.size(), 2);
    }

    void plotsFollowTheSlidersOnlyWhileShown()
    {
        const CompareFixture editor;
        const Plot &lobe = editor.find<Plot>("lobePlot");
        editor.clickTool("exponentLadder");
        QVERIFY(!lobe.isVisible() && lobe.traces().isEmpty());
        editor.action("plotsTab").trigger();
        QCOMPARE(lobe.traces().size(), 5);
        QCOMPARE(editor.find<Plot>("polarPlot").traces().size(), 5);
        QCOMPARE(editor.find<QTreeWidget>("plotLegend").topLevelItem(2)->text(1), "6.74°"); // acos(0.5^0.01)
        const auto &legend = editor.find<QTreeWidget>("plotLegend");
        QTRY_VERIFY(legend.viewport()->rect().contains(legend.visualItemRect(legend.topLevelItem(4))));

        typeInto(editor.field<NumberField>("radius"), "8");
        QTRY_COMPARE(editor.find<Plot>("falloffPlot").traces().first().curve.mark, QPointF(8, 0.25));
        QVERIFY(editor.find<Plot>("fogPlot").traces().isEmpty());
        CompareFixture::pick(contextMenuOf(editor.row("fog.mode")), "Sweep Across");
        QTRY_COMPARE(editor.find<Plot>("fogPlot").traces().size(), 4);
        QCOMPARE(lobe.traces().size(), 1);
    }

    void probesAPoint()
    {
        // A headlight 3 from the ball's near pole, with a radius of 3: a quarter arrives, head on.
        const CompareFixture editor;
        for (const Override &change : QList<Override>{{"Key.position", "0,0,4"},
                                                      {"radius", "3"},
                                                      {"fog.mode", "linear"},
                                                      {"fog.start", "2"},
                                                      {"fog.end", "6"},
                                                      {"segments", "256"}})
            editor.set(change.key, change.value);
        editor.clickTool("exponentLadder");
        editor.pressInViewport(Qt::Key_B);
        editor.clickAt(editor.pane(0).rect.center());
        auto &table = editor.find<QTreeWidget>("probeLights");
        QTRY_COMPARE(table.topLevelItemCount(), 2);
        QCOMPARE(editor.comparison().chosen, -1);
        QCOMPARE(table.topLevelItem(0)->text(1), "0.200  0.025  0.025");
        QCOMPARE(table.topLevelItem(0)->text(2), "0.125  0.125  0.125");
        QCOMPARE(table.topLevelItem(0)->text(3), "0.250");
        QCOMPARE(table.topLevelItem(1)->text(1), "0.080  0.010  0.010");
        QCOMPARE(editor.find<QLabel>("probeFog").text(), "75.0% shows through");
        // 0.75 * (0.405, 0.16, 0.16) + 0.25 * (0.5, 0.6, 0.7)
        QCOMPARE(editor.find<QLabel>("probeColor").text(), "#6d454b   109 69 75");

        editor.clickAt(editor.pane(0).rect.topLeft() + QPointF(2, 2));
        QTRY_VERIFY(editor.find<QLabel>("probeHint").text().contains("background"));
    }

    void translatesTheExponent()
    {
        const CompareFixture editor;
        editor.action("exponentTab").trigger();
        QCOMPARE(editor.find<NumberField>("gloss2").value(), 0.25);
        typeInto(editor.find("gloss3"), "0.9"); // URP: 2^10
        QCOMPARE(editor.number("_SpecPower"), 1024);
        QVERIFY(editor.find<QLabel>("gloss2Remark").text().contains("ends at 1"));
        QVERIFY(!editor.find<QLabel>("gloss3Remark").text().contains("ends at"));
        const int steps = editor.document().undoStack().count();
        dragBy(editor.find("gloss5"), 30);
        QVERIFY(editor.number("_SpecPower") < 1024);
        QCOMPARE(editor.document().undoStack().count(), steps + 1);
    }

    void offersToKeepTheHighlightsSize()
    {
        const CompareFixture editor;
        editor.set("_SpecPower", "40.7");
        choose(editor.field<QComboBox>("effect"), "Phong");
        QVERIFY2(editor.bannerText().contains(" 10."), qPrintable(editor.bannerText()));
        const auto buttons = editor.window().findChildren<QAbstractButton *>();
        click(**std::ranges::find(buttons, "Keep Highlight Size", &QAbstractButton::text));
        QCOMPARE(editor.number("_SpecPower"), 10);
        editor.document().undoStack().undo();
        editor.document().undoStack().undo();
        QCOMPARE(editor.bannerText(), "");
    }
};

} // namespace

GLINT_TEST(StudioTest)
#include "studio_test.moc"
