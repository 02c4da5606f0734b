#include "tests/ui/compare/compare_fixture.h"
#include "ui/widgets/number_field.h"

#include <QClipboard>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QListWidget>
#include <QTabBar>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

namespace {

void answerWithText(EditorFixture &editor, const QString &text)
{
    editor.answerDialog([text](QDialog &dialog) {
        dynamic_cast<QInputDialog &>(dialog).setTextValue(text);
        dialog.accept();
    });
}

QMenu &shownMenu(const EditorFixture &editor, const QString &name)
{
    auto &menu = editor.find<QMenu>(name);
    menu.popup(editor.window().geometry().center());
    return menu;
}

/// Variants, several materials at once, pasted values and cameras: the ways to come by candidates and to look at
/// them.
class CandidatesTest : public QObject
{
    Q_OBJECT

private slots:
    void variantsStayLiveUnderOtherRigs()
    {
        CompareFixture editor;
        auto &tabs = editor.find<QTabBar>("variantTabs");
        const auto clickTab = [&](int tab) {
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
        };
        QVERIFY(!tabs.isVisible());
        editor.action("newVariant").trigger();
        typeInto(editor.field<NumberField>("_SpecPower"), "500");
        editor.action("newVariant").trigger();
        auto &presets = editor.find<QListWidget>("presetList");
        presets.setCurrentItem(presets.findItems("Gold", Qt::MatchExactly).first());
        QTest::keyClick(&presets, Qt::Key_Return);
        QTRY_VERIFY(tabs.isVisible());
        QCOMPARE(tabs.tabText(2), "Gold");
        clickTab(0);
        QCOMPARE(editor.field<NumberField>("_SpecPower").value(), 32);
        QVERIFY(!editor.bannerText().contains("highlight"));
        answerWithText(editor, "Dull");
        QTest::mouseDClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(0).center());

        click(editor.find("compareVariants"));
        QCOMPARE(editor.comparison().sweeps[0].values, QStringList({"Dull", "Variant 2", "Gold"}));
        click(editor.find("addDownSweep"));
        CompareFixture::pick(*qobject_cast<QMenu *>(QApplication::activePopupWidget()), "Light Rigs");
        QCOMPARE(editor.viewport().panes().size(), 15);
        editor.set("Key.intensity", "3");
        QCOMPARE(placeLights(editor.pane(2).scene).first().light.intensity, 3);
        QVERIFY(editor.pane(5).scene.nodes != editor.scene().nodes);
        const Scene seen = editor.pane(4).scene;
        editor.clickAt(editor.pane(4).rect.center());
        QVERIFY(tabs.currentIndex() == 1 && editor.number("_SpecPower") == 500
                && editor.scene().nodes == seen.nodes);

        CompareFixture::pick(contextMenuOf(tabs, tabs.tabRect(2).center()), "&Delete");
        QVERIFY(tabs.count() == 2 && editor.viewport().panes().size() == 10);
    }

    void sweepsPresetsAndSkies()
    {
        const CompareFixture editor;
        editor.clickTool("exponentLadder");
        const auto pickFrom = [&](const QString &button, const QString &entry) {
            QTimer::singleShot(0, [&] {
                CompareFixture::pick(*qobject_cast<QMenu *>(QApplication::activePopupWidget()), entry);
            });
            click(editor.find(button));
            QCoreApplication::processEvents();
        };
        pickFrom("acrossKey", "Presets");
        QCOMPARE(editor.pane(1).scene.materials[0].look.effect.name, "ggx");
        pickFrom("addDownSweep", "Skies");
        QVERIFY(!editor.scene().sky.showsImage() && editor.viewport().panes().last().scene.sky.showsImage());
    }

    void theLadderMarksThePresentValue()
    {
        const CompareFixture editor;
        editor.clickTool("exponentLadder");
        const auto isMarkedAt = [&](int cell, double share) {
            const QRectF rect = editor.pane(cell).rect;
            const QPointF at(rect.left() + (share * rect.width()), rect.bottom() - 5);
            return editor.viewport().grab().toImage().pixelColor(at.toPoint()).lightness() > 200;
        };
        editor.set("_SpecPower", "177.8");
        QVERIFY(isMarkedAt(2, 0.75) && !isMarkedAt(1, 0.25));
        editor.set("_SpecPower", "5.62");
        QVERIFY(isMarkedAt(1, 0.25) && !isMarkedAt(2, 0.75));
    }

    void editsSeveralMaterialsAtOnce()
    {
        const CompareFixture editor;
        editor.window().openDocument(editor.folder().write("three.glint", R"({"glint": 1,
            "materials": {"A": {}, "B": {"effect": "phong", "properties": {"_SpecPower": 5}}, "C": {"effect": "lambert"}},
            "nodes": [{"mesh": "builtin:sphere", "material": "A", "position": [0, 1, -3]},
                      {"mesh": "builtin:sphere", "material": "B"}]})"));
        QTest::mouseClick(&editor.viewport(), Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(editor.find<QLabel>("materialNote").text(), "Also editing B");
        QVERIFY(editor.row("_SpecPower").accessibleDescription().contains("differ"));
        CompareFixture::pick(shownMenu(editor, "togetherMenu"), "C");

        dragBy(editor.field<NumberField>("_SpecPower"), 30);
        QVERIFY(editor.number("A._SpecPower") > 32
                && editor.number("B._SpecPower") == editor.number("A._SpecPower"));
        QVERIFY(editor.row("_SpecPower").accessibleDescription().isEmpty());
        QCOMPARE(editor.document().undoStack().count(), 1);
        choose(editor.field<QComboBox>("alphaMode"), "Transparent");
        QCOMPARE(editor.scene().material("C")->look.alphaMode, AlphaMode::Blend);

        editor.clickTool("exponentLadder");
        editor.clickAt(editor.pane(3).rect.center());
        QCOMPARE(editor.number("B._SpecPower"), 1000);

        click(editor.find("editAlone"));
        typeInto(editor.field<NumberField>("_SpecPower"), "7");
        QVERIFY(editor.number("A._SpecPower") == 7 && editor.number("B._SpecPower") > 32);
    }

    void copiesAndPastesARowsValue()
    {
        const CompareFixture editor;
        const auto menuOf = [&](const QString &row) -> QMenu & {
            return contextMenuOf(editor.row(row), QPoint(5, 8));
        };
        CompareFixture::pick(menuOf("_Color"), "Copy Value");
        CompareFixture::pick(menuOf("background"), "Paste Value");
        QVERIFY(editor.scene().background == Color(0.8, 0.1, 0.1, 1));
        QMenu &menu = menuOf("_SpecPower");
        QVERIFY(!editor.find<QAction>("pasteValue", &menu).isEnabled());
        menu.close();
        QApplication::clipboard()->setText(" 77\n");
        CompareFixture::pick(menuOf("_SpecPower"), "Paste Value");
        QCOMPARE(editor.number("_SpecPower"), 77);
    }

    void looksFromTheSidesAndThroughSavedCameras()
    {
        CompareFixture editor;
        const auto position = [&] { return editor.scene().camera.position; };
        editor.pressInViewport(Qt::Key_3);
        QVERIFY(position() == glm::dvec3(4, 0, 0));
        answerWithText(editor, "Side");
        editor.action("saveCamera").trigger();
        editor.pressInViewport(Qt::Key_7);
        QVERIFY(position() == glm::dvec3(0, 4, 0));
        CompareFixture::pick(shownMenu(editor, "cameraMenu"), "Side");
        QVERIFY(position() == glm::dvec3(4, 0, 0));
        CompareFixture::pick(shownMenu(editor, "deleteCameraMenu"), "Side");
        QVERIFY(editor.scene().savedCameras.isEmpty());

        editor.pressInViewport(Qt::Key_1);
        const glm::dvec3 spot(0.9, 0.5, 0);
        const auto shownAt = [&] { return editor.viewport().projectionOf(editor.pane(0)).toWidget(spot).value(); };
        const QPointF before = shownAt();
        QTest::wheelEvent(editor.window().windowHandle(), editor.viewport().mapTo(&editor.window(), before),
                          {0, 600});
        QTRY_VERIFY(editor.scene().camera.distance() < 2.5);
        QCOMPARE_LT(QLineF(before, shownAt()).length(), 1);
    }
};

} // namespace

GLINT_TEST(CandidatesTest)
#include "candidates_test.moc"
