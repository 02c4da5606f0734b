#include "core/documents/documents.h"
#include "core/shading/effects.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/number_field.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDir>
#include <QToolBar>

namespace glint::test {
namespace {

class WindowTest : public QObject
{
    Q_OBJECT

private slots:
    void aNewUserTunesComparesSavesAndExports()
    {
        EditorFixture editor;
        Viewport &viewport = editor.window().viewport();
        const Folder &folder = editor.folder();
        folder.write("gem.mtl", "newmtl Jade\nKd 0.1 0.6 0.3\nKs 1 1 1\nNs 20\n");
        editor.answerFileDialog(folder.write(
            "gem.obj", "mtllib gem.mtl\nusemtl Jade\nv 1 0 0\nv 0 0 -1\nv -1 0 0\nv 0 0 1\nv 0 1 0\nv 0 -1 0\n"
                       "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\nf 2 1 6\nf 3 2 6\nf 4 3 6\nf 1 4 6\n"));
        editor.press(QKeySequence::Open);
        QVERIFY(editor.window().windowTitle().startsWith("gem.obj"));
        QCOMPARE(editor.number("Jade._SpecPower"), 20);

        QImage picture = finishedPicture(viewport);
        const auto pictureChanges = [&] {
            const QImage now = finishedPicture(viewport);
            return std::exchange(picture, now) != now;
        };
        dragBy(editor.field<NumberField>("_SpecPower"), -40);
        const double dragged = editor.number("_SpecPower");
        QVERIFY(dragged < 10);
        QVERIFY(pictureChanges());
        const double radius = editor.number("Key.radius");
        dragBy(editor.field<NumberField>("radius"), -30);
        QVERIFY(editor.number("Key.radius") < radius);
        QVERIFY(pictureChanges());
        choose(editor.field<QComboBox>("fog.mode"), "Linear");
        QVERIFY(pictureChanges());

        click(*editor.window().toolBar().widgetForAction(&editor.action("exponentLadder")));
        QTRY_COMPARE(viewport.panes().size(), 5);
        QTest::mouseClick(&viewport, Qt::LeftButton, {}, viewport.panes()[2].rect.center().toPoint());
        QCOMPARE(editor.number("_SpecPower"), 100);
        editor.press(QKeySequence::Undo);
        QCOMPARE(editor.field<NumberField>("_SpecPower").value(), dragged);
        editor.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
        QCOMPARE(editor.field<NumberField>("_SpecPower").value(), 100);

        editor.answerFileDialog(folder.path("gem"));
        editor.press(QKeySequence::Save);
        QVERIFY(!editor.window().isWindowModified());
        const double savedRadius = editor.number("Key.radius");
        editor.restart();
        editor.answerFileDialog(folder.path("gem.glint"));
        editor.press(QKeySequence::Open);
        QCOMPARE(editor.number("Jade._SpecPower"), 100);
        QCOMPARE(editor.number("Key.radius"), savedRadius);
        QCOMPARE(editor.scene().fog.mode, FogMode::Linear);

        QVERIFY(QDir().mkpath(folder.path("out")));
        editor.answerFileDialog(folder.path("out"));
        editor.press(Qt::CTRL | Qt::Key_E);
        QVERIFY(folder.read("out/Jade.frag").contains("_SpecPower"));
        QVERIFY(folder.read("out/Jade.json").contains("100"));
    }

    // 1920 by 1080 at 200 %.
    void aSmallWindowHidesNoControl()
    {
        const EditorFixture editor;
        const QSize small(960, 520);
        editor.window().resize(small);
        QTRY_COMPARE(editor.window().size(), small);
        editor.action("resetLayout").trigger();
        const auto cutOff = [&] {
            QTest::qWait(50);
            QStringList names;
            for (const QWidget *area :
                 {editor.window().centralWidget(), &editor.find("tabs"), &editor.find("toolBar")}) {
                for (const QAbstractButton *button : area->findChildren<QAbstractButton *>()) {
                    if (button->isVisible()
                        && button->visibleRegion().boundingRect().width() < button->minimumSizeHint().width())
                        names.append(button->objectName() + button->text());
                }
            }
            return names.join(", ");
        };
        QVERIFY(editor.find("exportButton").isVisible());
        editor.action("exponentLadder").trigger();
        QCOMPARE(cutOff(), "");
        QCOMPARE_GT(editor.find("acrossValues").width(), 130);
        editor.action("compareSnapshots").trigger();
        click(editor.find("differenceLayout"));
        editor.action("exportTab").trigger();
        QCOMPARE(cutOff(), "");
        QCOMPARE(editor.window().size(), small);
    }

    void anUnfinishedEffectIsWhereWorkGoesOn()
    {
        const EditorFixture editor;
        Scene scene = editor.scene();
        Material unfinished{.name = "Unfinished", .look = defaultLook()};
        unfinished.look.effectDraft = "void lighting(";
        const Id id = scene.addMaterial(unfinished);
        editor.document().reset(scene);
        QCOMPARE(editor.document().selection().material, id);
    }

    void theLayoutFitsIsRememberedAndResets()
    {
        EditorFixture editor;
        const auto viewportSize = [&] { return editor.window().viewport().size(); };
        editor.action("resetLayout").trigger(); // the fixture has made the window smaller since it started
        QTRY_COMPARE_GT(viewportSize().height(), 600);
        const QSize original = viewportSize();
        QCOMPARE(editor.window().size(), QSize(1366, 768));
        QCOMPARE_GT(original.width(), 750);
        QVERIFY(editor.find("exportButton").isVisible());
        const QSize smallest = editor.window().minimumSizeHint();
        QVERIFY2(smallest.width() <= 960 && smallest.height() <= 500, "it must fit 1920 by 1080 at 200 %");

        editor.window().setPresenting(true);
        QVERIFY(!editor.find("inspector").isVisible());
        editor.window().setPresenting(false);
        QVERIFY(editor.find("inspector").isVisible());

        editor.action("sceneToggle").trigger();
        click(editor.find("materialHeading"));
        editor.restart();
        QVERIFY(!editor.find("sceneTree").isVisible());
        QVERIFY(!editor.row("_Color").isVisible());
        editor.action("resetLayout").trigger();
        QTRY_COMPARE(viewportSize(), original);
        QVERIFY(editor.row("_Color").isVisible());
    }
};

GLINT_TEST(WindowTest)

} // namespace
} // namespace glint::test

#include "window_test.moc"
