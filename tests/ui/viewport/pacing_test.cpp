#include "core/compare/picture_difference.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/viewport/pacing.h"
#include "ui/viewport/refinement.h"

namespace glint::test {
namespace {

/// The time of the last of many moving frames, on a device whose full frame takes `full` milliseconds.
double settledTime(Pacing &pacing, double full)
{
    double time = 0;
    for (int frame = 0; frame < 20; ++frame) {
        const Pacing::Quality quality = pacing.whileMoving();
        time = full * (quality.isMultisampled ? 1 : 0.02 + (0.6 * quality.scale * quality.scale));
        pacing.noteFrame(quality, Pacing::Duration(time));
    }
    return time;
}

class PacingTest : public QObject
{
    Q_OBJECT

private slots:
    void movingFramesKeepToTheBudgetAndNoCoarser()
    {
        Pacing pacing;
        for (const double full : {400, 60, 150, 30}) {
            const double time = settledTime(pacing, full);
            QCOMPARE_LE(time, Pacing::budget.count());
            QCOMPARE_GT(time, Pacing::budget.count() / 3);
        }
        settledTime(pacing, 5);
        QVERIFY(pacing.whileMoving() == Pacing::Quality());
    }

    void oneSlowFrameChangesNothing()
    {
        Pacing pacing;
        for (const double time : {4, 4, 900, 4}) {
            pacing.noteFrame({}, Pacing::Duration(time));
            QVERIFY(pacing.whileMoving() == Pacing::Quality());
        }
    }

    void aCoarsePictureIsDrawnInFullAtRest()
    {
        int requests = 0;
        Refinement refinement([&] { ++requests; });
        QList<View> views(1);
        QVERIFY(!refinement.beginFrame(views, 0).isMoving);
        refinement.proceed(false, false);
        views[0].time = 1;
        QVERIFY(refinement.beginFrame(views, 0).isMoving);
        refinement.proceed(true, false);

        QTRY_COMPARE(requests, 1);
        const Refinement::Frame atRest = refinement.beginFrame(views, 0);
        QVERIFY(!atRest.isMoving && atRest.number == 0);
    }

    void aReducedFrameShowsTheSamePicture()
    {
        for (const Backend backend : nativeBackends()) {
            const EditorFixture editor(backend);
            const QList<View> views{{editor.scene(), {0, 0, 160, 120}}, {editor.scene(), {160, 120, 160, 120}}};
            const auto smallOf = [&](double scale) {
                return require(editor.offscreen().render(views, {320, 240}, {.scale = scale}))
                    .scaled(40, 30, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            };
            const PictureDifference difference = differenceOf(smallOf(1), smallOf(0.5), 1);
            QVERIFY2(difference.largest > 0 && difference.mean < 2, qPrintable(difference.text()));
        }
    }
};

GLINT_TEST(PacingTest)

} // namespace
} // namespace glint::test

#include "pacing_test.moc"
