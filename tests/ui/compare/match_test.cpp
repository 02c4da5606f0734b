#include "core/shading/effects.h"
#include "tests/ui/compare/compare_fixture.h"
#include "ui/compare/match/matcher.h"
#include "ui/widgets/color_field.h"

#include <QComboBox>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QSemaphore>
#include <QTreeWidget>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

namespace {

class MatchFixture : public CompareFixture
{
public:
    using CompareFixture::CompareFixture;

    Matcher &matcher() const { return find<Matcher>({}); }
    QString summary() const { return find<QLabel>("matchSummary").text(); }
    Color color(const QString &key) const { return std::get<Color>(value(key)); }

    void dropPicture(const QImage &picture) const
    {
        QVERIFY(picture.save(folder().path("shot.png")));
        action("showMatch").trigger();
        drop({folder().path("shot.png")}, find("match"));
        QTRY_VERIFY(find<QPushButton>("matchRun").isEnabled());
    }

    QTreeWidgetItem *item(const QString &text) const
    {
        return find<QTreeWidget>("matchValues").findItems(text, Qt::MatchExactly | Qt::MatchRecursive).value(0);
    }

    void toggle(const QString &text) const
    {
        auto &list = find<QTreeWidget>("matchValues");
        QVERIFY2(item(text), qPrintable(text));
        list.setCurrentItem(item(text));
        QTest::keyClick(&list, item(text)->childIndicatorPolicy() == QTreeWidgetItem::ShowIndicator
                                   ? Qt::Key_Right
                                   : Qt::Key_Space);
    }

    void waitForTheEnd() const
    {
        QVERIFY(matcher().isRunning());
        QTRY_VERIFY_WITH_TIMEOUT(!matcher().isRunning(), 200'000);
        QTRY_VERIFY2(summary().contains("mean difference"), qPrintable(summary()));
    }
};

class MatchTest : public QObject
{
    Q_OBJECT

private slots:
    void findsADroppedPicturesValuesInOneStep_data()
    {
        QTest::addColumn<int>("backend");
        for (const Backend backend : nativeBackends())
            QTest::newRow(qPrintable(backendName(backend))) << int(backend);
    }

    void findsADroppedPicturesValuesInOneStep()
    {
        QFETCH(int, backend);
        const MatchFixture editor{Backend(backend)};
        editor.dropPicture(
            editor.render({{"_SpecPower", "8"}, {"_Color", "0.1,0.5,0.7"}, {"Key.radius", "8"}}, {160, 120}));
        editor.toggle("Key");
        editor.toggle("Radius");
        editor.toggle("Red");
        editor.toggle("Red: Specular");
        const Scene before = Scene(editor.scene());
        const int steps = editor.document().undoStack().count();

        int improvements = 0;
        connect(&editor.matcher(), &Matcher::changed, this, [&] {
            if (editor.matcher().isRunning() && editor.scene() == before && editor.viewport().panes().size() == 3)
                improvements += editor.pane(1).scene.materials != before.materials;
        });
        click(editor.find("matchRun"));
        editor.waitForTheEnd();
        QCOMPARE_GT(improvements, 0);
        QCOMPARE_LT(std::abs(editor.number("_SpecPower") - 8), 0.4);
        QCOMPARE_LT(std::abs(editor.number("Key.radius") - 8), 0.4);
        QCOMPARE_LT(glm::distance(editor.color("_Color"), Color(0.1, 0.5, 0.7, 1)), 0.02);
        QVERIFY(editor.color("_SpecColor") == Color(0.5, 0.5, 0.5, 1));
        QCOMPARE(editor.comparison().shown, QStringList({"Before the match", "", "shot.png"}));
        QVERIFY(editor.pane(0).scene.materials[0].look.values == before.materials[0].look.values);
        QVERIFY(editor.summary().contains("decided every value"));
        QCOMPARE(editor.item("Red: Exponent")->text(1), "32");

        QCOMPARE(editor.document().undoStack().count(), steps + 1);
        editor.document().undoStack().undo();
        QVERIFY(editor.scene() == before);
        editor.matcher().disconnect(this);
    }

    void cancellingOrEditingChangesNothing()
    {
        const MatchFixture editor;
        editor.dropPicture(editor.render({{"_Color", "0.1,0.5,0.7"}}, {640, 480}));
        const Scene before = Scene(editor.scene());
        click(editor.find("matchRun"));
        QCOMPARE(editor.find<QPushButton>("matchRun").text(), "Cancel");
        click(editor.find("matchRun"));
        QVERIFY(!editor.matcher().isRunning() && editor.scene() == before
                && editor.viewport().panes().size() == 2);

        click(editor.find("matchRun"));
        dragBy(editor.viewport(), 20);
        QVERIFY(editor.matcher().isRunning());
        editor.set("_SpecPower", "3");
        QVERIFY(!editor.matcher().isRunning() && editor.bannerText().contains("stopped"));
        QTest::qWait(300); // for anything that the match had already sent
        QVERIFY(editor.color("_Color") == Color(0.8, 0.1, 0.1, 1) && editor.scene().snapshots.size() == 1);
        click(editor.find("matchRun")); // and the window closes while it runs
    }

    void aMatchThatEndsDuringASaveIsKept()
    {
        const MatchFixture editor;
        editor.dropPicture(editor.render({{"_Color", "0.1,0.5,0.7"}}, {120, 90}));
        QSemaphore disk;
        connect(&editor.matcher(), &Matcher::changed, this, [&] {
            if (!editor.matcher().isRunning() || editor.matcher().fraction() == 1)
                disk.release();
        });
        const QString file = editor.folder().path("a.glint");
        editor.document().trust(file);
        const auto plan = [&](const Scene &scene) {
            std::ignore = disk.tryAcquire(1, 200'000);
            return planSave(scene, file, SharedFiles::Inline);
        };
        click(editor.find("matchRun"));
        disk.acquire(disk.available());
        const auto saved = editor.document().save(plan, [](const Question &) { return Answer::Cancel; });
        editor.matcher().disconnect(this);
        editor.document().markSaved(saved.value().scene);

        editor.waitForTheEnd();
        QCOMPARE_LT(glm::distance(editor.color("_Color"), Color(0.1, 0.5, 0.7, 1)), 0.02);
        QVERIFY(editor.document().isModified());
    }

    void saysWhatThePictureCouldNotDecide()
    {
        const MatchFixture editor;
        editor.set("_SpecColor", "0,0,0");
        editor.dropPicture(editor.render({{"_Color", "0.1,0.5,0.7"}}, {120, 90}));
        editor.toggle("Red: Specular");
        click(editor.find("matchRun"));
        editor.waitForTheEnd();
        QVERIFY2(editor.summary().contains("could not decide one value"), qPrintable(editor.summary()));
        QVERIFY(editor.item("Red: Exponent")->text(3).contains("hardly shows"));
        QVERIFY(editor.item("Red: Colour")->text(3).isEmpty());
        QCOMPARE(editor.number("_SpecPower"), 32);
    }

    void linesUpAndMasksAPicture()
    {
        const MatchFixture editor;
        // The ball is a tenth of the height too far left, and a HUD covers most of it.
        QImage shot = editor.render({{"_Color", "0.1,0.5,0.7"}}, {184, 120}).copy(24, 0, 160, 120);
        QPainter(&shot).fillRect(0, 52, 160, 68, QColor(255, 200, 0));
        editor.clickTool("compareSnapshots");
        QVERIFY(shot.save(editor.folder().path("shot.png")));
        editor.drop({editor.folder().path("shot.png")}, editor.viewport());
        QTRY_VERIFY(editor.find("lineUpMove").isVisible());
        QVERIFY(!editor.scene().materials[0].look.texture("_MainTex").isSet());
        const auto lineUp = [&] { return editor.scene().snapshot("shot.png")->lineUp; };

        click(editor.find("lineUpMove"));
        QCoreApplication::processEvents();
        QCOMPARE(editor.comparison().layout, SnapshotLayout::Overlay);
        const QRect frame = editor.pane(0).rect.toRect();
        const Camera camera = editor.scene().camera;
        const int steps = editor.document().undoStack().count();
        drag(editor.viewport(), frame.center(), frame.center() + QPoint(frame.height() / 10, 0));
        QVERIFY(glm::distance(lineUp().offset, glm::dvec2(0.1, 0)) < 0.005 && editor.scene().camera == camera);
        QCOMPARE(editor.document().undoStack().count(), steps + 1);
        QTest::wheelEvent(editor.window().windowHandle(),
                          editor.viewport().mapTo(&editor.window(), frame.center()), {0, 240});
        QTRY_COMPARE(lineUp().zoom, 1.0609);
        editor.document().undoStack().undo();

        const QPoint onHud(frame.center().x(), frame.bottom() - 60);
        typeInto(editor.find("overlayOpacity"), "100");
        QCOMPARE(editor.viewport().grab().toImage().pixelColor(onHud), QColor(255, 200, 0));
        typeInto(editor.find("overlayOpacity"), "50");
        QCOMPARE_LE(std::abs(editor.viewport().grab().toImage().pixelColor(onHud).red() - 153), 1);

        click(editor.find("lineUpPaint"));
        const QPoint upper(frame.center().x(), frame.top() + (frame.height() * 3 / 10));
        drag(editor.viewport(), upper - QPoint(frame.height() / 4, 0), upper + QPoint(frame.height() / 4, 0));
        QCOMPARE(lineUp().mask.size(), 1);
        click(editor.find("matchRun"));
        editor.waitForTheEnd();
        QCOMPARE_LT(glm::distance(editor.color("_Color"), Color(0.1, 0.5, 0.7, 1)), 0.02);
        click(editor.find("lineUpReset"));
        QVERIFY(lineUp() == LineUp());
    }

    void theProbeAndTheEyedropperReadThePicture()
    {
        const MatchFixture editor;
        QImage shot(40, 30, QImage::Format_RGB32);
        shot.fill(QColor(0x33, 0x66, 0x99));
        editor.dropPicture(shot);
        editor.pressInViewport(Qt::Key_B);
        const QPoint onPicture = editor.viewport().rect().center() + QPoint(80, 0);
        editor.clickAt(onPicture);
        QTRY_VERIFY(editor.find<QLabel>("probeColor").text().startsWith("#336699"));
        editor.clickAt(onPicture - QPoint(160, 0));
        QTRY_COMPARE(editor.find<QTreeWidget>("probeLights").findItems("#336699", Qt::MatchExactly, 1).size(), 1);

        QTest::qWait(300); // the eyedropper reads the screen
        click(editor.field<ColorField>("_Color"));
        click(editor.find("sample", &editor.find("colorPicker")));
        QWidget &eyedropper = editor.find("eyedropper");
        QTest::mouseClick(&eyedropper, Qt::LeftButton, {},
                          eyedropper.mapFromGlobal(editor.viewport().mapToGlobal(onPicture)));
        QVERIFY(editor.color("_Color") == Color(0.2, 0.4, 0.6, 1));
        editor.find("colorPicker").close();
    }

    void matchesAnotherMaterial()
    {
        const MatchFixture editor;
        editor.action("duplicateMaterial").trigger();
        editor.set("Red._Color", "0.2,0.6,0.3");
        editor.action("showMatch").trigger();
        choose(editor.find("matchReference"), "Red");
        QTRY_VERIFY(editor.find<QPushButton>("matchRun").isEnabled());
        click(editor.find("matchRun"));
        editor.waitForTheEnd();
        QCOMPARE_LT(glm::distance(editor.color("Red 2._Color"), Color(0.2, 0.6, 0.3, 1)), 0.005);
        QCOMPARE(editor.comparison().shown.last(), "As Red");
    }

    void keepsTheLookInAnotherEffect()
    {
        const MatchFixture editor;
        editor.set("_SpecPower", "100");
        choose(editor.field<QComboBox>("effect"), "Phong");
        QCOMPARE(editor.find<QPushButton>("bannerSecondButton").text(), "Match the Old Look");
        click(editor.find("bannerSecondButton"));
        editor.waitForTheEnd();
        QCOMPARE_LT(std::abs(editor.number("_SpecPower") - 25), 5);
        QCOMPARE(editor.pane(2).scene.materials[0].look.effect.name, "blinn-phong");

        // The offer is over when the effect that it was about has gone.
        choose(editor.field<QComboBox>("effect"), "Lambert");
        QVERIFY(editor.bannerText().contains("Lambert"));
        editor.document().undoStack().undo();
        QTRY_COMPARE(editor.bannerText(), "");
    }

    void keepsAPhongLookInSimpleLitsModel()
    {
        const MatchFixture editor;
        editor.set("effect", "phong");
        const QImage wanted = editor.render({}, {120, 90});
        const auto miss = [&] { return differenceOf(editor.render({}, {120, 90}), wanted, 1).mean; };
        choose(editor.field<QComboBox>("effect"), effectLabel("unity-blinn"));
        const double before = miss();
        click(editor.find("bannerSecondButton"));
        editor.waitForTheEnd();
        QCOMPARE_LT(miss(), before / 4);
    }

    void keepsTheLookUnderAnEnginesFalloff()
    {
        const MatchFixture editor;
        const QImage wanted = editor.render({}, {120, 90});
        const auto miss = [&] { return differenceOf(editor.render({}, {120, 90}), wanted, 1).mean; };
        editor.action("export:unity-urp").trigger();
        editor.action("previewAsTarget").trigger();
        const double before = miss();
        QCOMPARE(editor.find<QPushButton>("bannerButton").text(), "Match the Old Look");
        click(editor.find("bannerButton"));
        editor.waitForTheEnd();
        QVERIFY(editor.value("Key.falloff") == Value(QString("urp")));
        QCOMPARE_LT(miss(), before / 4);
    }
};

} // namespace

GLINT_TEST(MatchTest)
#include "match_test.moc"
