#include "core/shading/effects.h"
#include "tests/support/effect_samples.h"
#include "tests/support/scripted_fxc.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/presets/thumbnails.h"
#include "ui/viewport/viewport.h"

#include <QSignalSpy>

namespace glint::test {
namespace {

/// The editor where shaders need Direct3D's slow compiler.
class AwaitedShadersTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<ScriptedFxc> m_fxc;
    std::unique_ptr<EditorFixture> m_editor;

    Viewport &viewport() const { return m_editor->window().viewport(); }

    QColor middle() const
    {
        const QImage picture = viewport().grabFramebuffer();
        return picture.pixelColor(picture.rect().center());
    }

    void setEffect(const QString &body) const
    {
        m_editor->document().edit("Effect", [&](Scene &scene) {
            Look &look = scene.editMaterial(m_editor->document().selection().material)->look;
            look = {.effect = require(parseEffect("mine.geffect", withLighting(body)))};
        });
    }

private slots:
    void init()
    {
        m_fxc = std::make_unique<ScriptedFxc>();
        m_editor = std::make_unique<EditorFixture>(Backend::OpenGL);
        QTRY_VERIFY_WITH_TIMEOUT(middle().red() > middle().green() + 20, 60'000);
    }

    void cleanup()
    {
        const int runsOnMainThread = m_fxc->runsOnMainThread();
        m_fxc->release();
        m_editor.reset();
        m_fxc.reset();
        QCOMPARE(runsOnMainThread, 0);
    }

    void theLastPictureStaysUntilTheNextCanBeDrawn()
    {
        const QColor before = middle();
        m_fxc->hold();
        setEffect("diffuse = float3(0, 1, 0); specular = 0;");
        QTRY_VERIFY_WITH_TIMEOUT(viewport().isHeldUp(), 60'000);
        QCOMPARE(middle(), before);

        const QSignalSpy frames(&viewport(), &Viewport::frameDrawn);
        m_fxc->release();
        QTRY_VERIFY_WITH_TIMEOUT(!frames.isEmpty(), 60'000); // with nothing to prompt it
        QVERIFY(!viewport().isHeldUp());
        QVERIFY(middle().green() > middle().red() + 20);
    }

    void aRefusalIsCompiledAndReportedOnce()
    {
        const QSignalSpy reports(&m_editor->document(), &Document::reported);
        setEffect("specular = 0;\ndiffuse = l.color * 0.8125;");
        QTRY_VERIFY_WITH_TIMEOUT(viewport().trouble(), 60'000);
        QTRY_VERIFY(m_editor->bannerText().contains("mine.geffect:4: Direct3D cannot compile it"));

        const auto refused = [&] {
            return std::ranges::count_if(m_fxc->texts(),
                                         [](const QByteArray &text) { return text.contains("0.8125"); });
        };
        const auto compilations = refused();
        for (int frame = 0; frame < 3; ++frame) {
            middle();
            QCoreApplication::processEvents();
        }
        QCOMPARE(refused(), compilations);
        QCOMPARE(reports.size(), 1);
    }

    void aThumbnailComesWhenItsShadersHave()
    {
        m_editor->folder().write("new.geffect", withLighting("diffuse = l.color; specular = 0;").toUtf8());
        const Preset preset{
            .file = m_editor->folder().write("new.gmaterial", R"({"glint": 1, "effect": "new.geffect"})")};
        std::optional<Result<QImage>> thumbnail;
        m_fxc->hold();
        m_editor->window().drawings().add(
            this,
            [preset, &assets = m_editor->document().assets()](Offscreen &offscreen) {
                return drawThumbnail(preset, {24, 24}, offscreen, assets);
            },
            [&](const Result<QImage> &drawn) { thumbnail = drawn; });
        QTest::qWait(100);
        QVERIFY(!thumbnail);
        m_fxc->release();
        m_editor->awaitDrawings();
        QCOMPARE(require(thumbnail.value()).size(), QSize(24, 24));
        QVERIFY(!cachedThumbnail(preset, {24, 24}).isNull());
    }
};

GLINT_TEST(AwaitedShadersTest)

} // namespace
} // namespace glint::test

#include "awaited_shaders_test.moc"
