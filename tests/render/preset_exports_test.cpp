#include "core/documents/documents.h"
#include "core/export/target.h"
#include "render/offscreen.h"
#include "tests/render/support/pictures.h"
#include "tests/support/constructs.h"
#include "tests/support/export_cases.h"
#include "tests/support/suite.h"

#include <QDir>

using namespace glint;

/// Everything that Glint comes with, through every target.
class PresetExportsTest : public QObject
{
    Q_OBJECT

    Assets m_assets;
    std::unique_ptr<Offscreen> m_offscreen;

private slots:
    void initTestCase()
    {
        test::skipDriverOptimisation();
        m_offscreen = require(Offscreen::create(m_assets));
    }
    void cleanupTestCase() { m_offscreen.reset(); }

    void constructsDrawThePreview_data()
    {
        QTest::addColumn<QString>("name");
        for (const QString &name : test::constructNames())
            QTest::newRow(qPrintable(name)) << name;
    }

    /// Where only the code is in question, one target for each way in which the language is lowered.
    void constructsDrawThePreview()
    {
        QFETCH(const QString, name);
        static const QRegularExpression needsTemplates(
            R"(^Pass|\[(Vertex|Uv|FinalColor)|Cube|ddy|screenPosition|l\.shadow)",
            QRegularExpression::MultilineOption);
        const QString text = test::constructText(name);
        const test::Folder folder;
        const Scene scene = test::openEffect(text, folder, m_assets);
        QString faults;
        for (const Choice &target : exportTargets()) {
            if (test::targetsRefusing(name).contains(target.name)) {
                const Result<Export> refused = makeExport(scene, {target.name}, m_assets);
                QVERIFY2(!refused && refused.error().place.line > 1, qPrintable(target.name));
            } else if (text.contains(needsTemplates)
                       || QStringList{"godot", "gamestudio", "unity-urp"}.contains(target.name)) {
                const Result<QList<Verdict>> verdicts = verifyExport(scene, {target.name}, m_assets, *m_offscreen);
                faults += verdicts ? test::faultsOf(*verdicts) : verdicts.error().text();
            }
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults));
    }

    void drawsThePreview_data()
    {
        QTest::addColumn<QString>("path");
        for (const QString folder : {"materials", "effects", "scenes"}) {
            const QFileInfoList files = QDir(":/presets/" + folder).entryInfoList(QDir::Files);
            QVERIFY(!files.isEmpty());
            for (const QFileInfo &file : files)
                QTest::newRow(qPrintable(file.fileName())) << file.filePath();
        }
    }

    void drawsThePreview()
    {
        QFETCH(const QString, path);
        Problems warnings;
        const Scene scene = require(openFile(path, m_assets, warnings));
        QList<ExportRequest> requests{{.target = "hlsl", .options = {{"matrices", "matrix-first"}}}};
        for (const Choice &target : exportTargets())
            requests.append({target.name});
        QString faults;
        for (const ExportRequest &request : requests) {
            const QList<Verdict> verdicts = require(verifyExport(scene, request, m_assets, *m_offscreen));
            QCOMPARE_GE(verdicts.size(), scene.materials.size());
            faults += test::faultsOf(verdicts);
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults));
    }
};

GLINT_TEST(PresetExportsTest)
#include "preset_exports_test.moc"
