#include "core/documents/documents.h"
#include "core/export/target.h"
#include "render/offscreen.h"
#include "tests/render/support/pictures.h"
#include "tests/render/support/studio.h"
#include "tests/support/suite.h"

using namespace glint;

/// What `verify` draws, and what it says of the user's own scene.
class VerificationTest : public QObject
{
    Q_OBJECT

    test::Studio m_studio;
    std::unique_ptr<Offscreen> m_offscreen;

    Verdict verdictOn(const Scene &scene, const QString &target, const QString &material = "Paint")
    {
        const ExportRequest request{.target = target, .material = material};
        return require(verifyExport(scene, request, m_studio.assets(), *m_offscreen)).value(0);
    }

    QImage draw(const Scene &scene) { return require(m_offscreen->render(scene, {256, 256}, 1)); }

    static int apart(const QImage &first, const QImage &second) { return differenceOf(first, second, 1).largest; }

private slots:
    void initTestCase() { m_offscreen = require(Offscreen::create(m_studio.assets())); }
    void cleanupTestCase() { m_offscreen.reset(); }

    void anUnalteredSceneHasNoDistance()
    {
        const Verdict verdict = verdictOn(m_studio.open("wall"), "glsl");
        QCOMPARE(test::faultsOf({verdict}), "");
        QCOMPARE(verdict.notes(), QStringList());
    }

    void theDistanceIsFromWhatTheUserSees_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("values");
        QTest::newRow("another falloff") << "godot" << "";
        QTest::newRow("another colour space") << "gamestudio" << "falloff=linear";
        QTest::newRow("blending in sRGB") << "glsl" << "alphaMode=blend _Color.a=0.3 intensity=4";
    }

    void theDistanceIsFromWhatTheUserSees()
    {
        QFETCH(const QString, target);
        QFETCH(const QString, values);
        const Scene scene = m_studio.open("wall " + values);
        const Verdict verdict = verdictOn(scene, target);
        QCOMPARE(test::faultsOf({verdict}), "");
        const int expected = apart(draw(scene), verdict.exported);
        QCOMPARE_GT(expected, 10);
        QVERIFY(verdict.notes().contains(QString("distance: up to %1/255 from your own scene").arg(expected)));
    }

    void lostShadowsCountTowardsTheDistance()
    {
        // The block is beside the picture, and its shadow in it.
        Scene scene = m_studio.open("shadows Block.position=2.2,1.3,2 Pane.enabled=false");
        const Verdict verdict = verdictOn(scene, "glsl");
        QCOMPARE(test::faultsOf({verdict}), "");
        QCOMPARE(verdict.original, draw(scene));
        QCOMPARE_GT(verdict.distance, 30);
        scene.shadows.enabled = false;
        QCOMPARE_LE(apart(verdict.exported, draw(scene)), allowedDifference);
    }

    void wrongBlendingShows_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QByteArray>("whole");
        QTest::addColumn<QByteArray>("damaged");
        const auto row = [](const char *target, const QByteArray &whole, const QByteArray &damaged) {
            QTest::addRow("%s: %s", target, damaged.constData()) << target << whole << damaged;
        };
        row("glsl", "0.375", "0.5");
        row("hlsl", "saturate(s.alpha)", "1.0");
        row("monogame", "DestBlend = InvSrcAlpha", "DestBlend = One");
        row("unity-urp", "Blend SrcAlpha OneMinusSrcAlpha", "Blend One One");
    }

    void wrongBlendingShows()
    {
        QFETCH(const QString, target);
        QFETCH(const QByteArray, whole);
        QFETCH(const QByteArray, damaged);
        const Scene scene = m_studio.open("wall alphaMode=blend _Color.a=0.375");
        QList<OutputFile> files = require(makeExport(scene, {target}, m_studio.assets())).files;
        const ExportPlan plan = planExport(scene, {target}, m_studio.assets());
        const auto verdicts = [&] {
            return verifyFiles(*plan.target, plan.jobs[0], scene, ExportedFiles(files), *m_offscreen);
        };
        QCOMPARE(test::faultsOf(verdicts()), "");
        for (OutputFile &file : files)
            file.bytes.replace(whole, damaged);
        QVERIFY(verdicts().value(0).failure);
    }

    void aChangedImageIsSeenByTheNextCheck()
    {
        const QString file = m_studio.folder().path("changing.png");
        const Scene scene = m_studio.open("wall _MainTex=" + file);
        for (const Qt::GlobalColor color : {Qt::red, Qt::green}) {
            QImage map(1, 1, QImage::Format_RGB32);
            map.fill(color);
            QVERIFY(map.save(file));
            m_studio.assets().forget(file);
            QCOMPARE(test::faultsOf({verdictOn(scene, "glsl")}), "");
        }
    }

    void aMaterialIsShownOnItsOwnParts()
    {
        const test::Folder &folder = m_studio.folder();
        folder.write("halves.mtl", "newmtl Left\nKd 1 0 0\nnewmtl Right\nKd 0 0 1\n");
        folder.write("halves.obj", "mtllib halves.mtl\nv -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nv 1 -1 0\nv 1 1 0\n"
                                   "usemtl Left\nf 1 2 3 4\nusemtl Right\nf 2 5 6 3\n");
        folder.write("halves.glint", R"({"glint": 1, "ambient": [1, 1, 1], "nodes": [{"mesh": "halves.obj"}]})");
        const Scene scene = m_studio.open("halves");
        const QImage seen = draw(scene);
        const QPoint left(90, 128);
        const QPoint right(166, 128);
        for (const auto &[material, own, other] :
             {std::tuple("Left", left, right), std::tuple("Right", right, left)}) {
            const Verdict verdict = verdictOn(scene, "glsl", material);
            QCOMPARE(test::faultsOf({verdict}), "");
            QCOMPARE(verdict.exported.pixel(own), seen.pixel(own));
            QCOMPARE(verdict.exported.pixel(other), seen.pixel(0, 0));
        }
    }
};

GLINT_TEST(VerificationTest)
#include "verification_test.moc"
