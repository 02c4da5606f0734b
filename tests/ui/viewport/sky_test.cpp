#include "core/documents/documents.h"
#include "render/renderer.h"
#include "tests/support/panoramas.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/viewport/viewport.h"

#include <QSignalSpy>
#include <QUndoStack>

namespace glint::test {
namespace {

class SkyTest : public QObject
{
    Q_OBJECT

    Viewport &viewport() const { return m_editor->window().viewport(); }

    std::unique_ptr<EditorFixture> m_editor;

private slots:
    void initTestCase() { m_editor = std::make_unique<EditorFixture>(); }
    void init() { m_editor->document().reset(starterScene(m_editor->document().assets())); }
    void cleanupTestCase() { m_editor.reset(); }

    void aDroppedPanoramaLightsTheScene()
    {
        m_editor->document().set({.name = "sky.enabled"}, false);
        const QString file = m_editor->folder().write("my sky.HDR", radianceFileOf(paintPanorama(32, mottledSky)));
        m_editor->drop({file}, viewport());
        QTRY_COMPARE(m_editor->scene().sky.image, file);
        QVERIFY(m_editor->scene().sky.enabled);

        m_editor->drop({m_editor->folder().write("broken.exr", "no image")}, viewport());
        QTRY_VERIFY(m_editor->bannerText().contains("broken.exr"));
        QCOMPARE(m_editor->scene().sky.image, file);
    }

    void aDragTurnsTheSkyInOneStep()
    {
        const Scene before = m_editor->scene();
        QWindow *window = m_editor->window().windowHandle();
        const QPoint from = viewport().mapTo(&m_editor->window(), QPoint(40, 60));
        QTest::mousePress(window, Qt::RightButton, Qt::ShiftModifier, from);
        QTest::mouseMove(window, from + QPoint(30, 0));
        QTest::mouseMove(window, from + QPoint(80, 10));
        QTest::mouseRelease(window, Qt::RightButton, Qt::ShiftModifier, from + QPoint(80, 10));
        QCOMPARE(m_editor->scene().sky.rotation, before.sky.rotation + 40);
        QCOMPARE(m_editor->scene().camera, before.camera);
        QCOMPARE(m_editor->document().undoStack().count(), 1);
    }

    void theSunComesOutInOneStep()
    {
        m_editor->document().set({.name = "sky.image"}, QString("builtin:sunrise"));
        const Scene before = m_editor->scene();
        m_editor->document().set({.name = "sky.sun"}, false);
        QCOMPARE(m_editor->scene().nodes.last().name, "Sun");
        m_editor->action("undo").trigger();
        QVERIFY(m_editor->scene() == before);
    }

    void aPictureAtRestIsRefinedAndThenLeft()
    {
        m_editor->document().edit("Simplify",
                                  [](Scene &scene) { scene.shadows.enabled = scene.ground.enabled = false; });
        const QImage first = finishedPicture(viewport());
        QSignalSpy frames(&viewport(), &Viewport::frameDrawn);
        viewport().setOptions({.refines = true});
        QTRY_VERIFY_WITH_TIMEOUT(frames.size() > fullRefinement, 60'000);
        for (int extra = 0; extra < 3 && frames.wait(600); ++extra) {
        }
        QVERIFY(!frames.wait(600));
        QVERIFY(finishedPicture(viewport()) != first);
    }
};

} // namespace

GLINT_TEST(SkyTest)

} // namespace glint::test

#include "sky_test.moc"
