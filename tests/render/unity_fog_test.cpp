#include "core/documents/documents.h"
#include "core/export/target.h"
#include "render/offscreen.h"
#include "tests/render/support/pictures.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

using namespace glint;

class UnityFogTest : public QObject
{
    Q_OBJECT

private slots:
    void theDensityThatIsNamedGivesThePreviewsFog_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("shader");
        QTest::addColumn<QByteArray>("mode");
        for (const QByteArray mode : {"exp", "exp2"}) {
            QTest::addRow("built-in, %s", mode.data()) << "unity" << "own" << mode;
            QTest::addRow("URP, %s", mode.data()) << "unity-urp" << "own" << mode;
            QTest::addRow("Simple Lit, %s", mode.data()) << "unity-urp" << "stock" << mode;
        }
    }

    void theDensityThatIsNamedGivesThePreviewsFog()
    {
        QFETCH(const QString, target);
        QFETCH(const QString, shader);
        QFETCH(const QByteArray, mode);
        const test::Folder folder;
        const QString file = folder.write("scene.glint", R"({"glint": 1,
            "fog": {"mode": ")" + mode + R"(", "density": 0.25, "color": [0.2, 0.6, 1]},
            "materials": {"M": {"effect": "lambert", "properties": {"_Color": [1, 0.2, 0]}}},
            "nodes": [{"mesh": "builtin:sphere", "material": "M"}, {"light": {"type": "directional"}}]})");
        Assets assets;
        Problems warnings;
        const Scene scene = require(openFile(file, assets, warnings));
        const std::unique_ptr<Offscreen> offscreen = require(Offscreen::create(assets));
        const ExportRequest request{.target = target, .options = {{"shader", shader}}};
        QCOMPARE(test::faultsOf(require(verifyExport(scene, request, assets, *offscreen))), "");
    }
};

GLINT_TEST(UnityFogTest)
#include "unity_fog_test.moc"
