#include "core/documents/documents.h"
#include "core/export/target.h"
#include "core/writing/transaction.h"
#include "tests/render/support/gpu_test_case.h"
#include "tests/render/support/pictures.h"
#include "tests/render/support/plain_gl.h"
#include "tests/support/export_cases.h"

using namespace glint;
using namespace glint::test;

namespace {

void addCaseRows()
{
    QTest::addColumn<QString>("name");
    for (const QString &name : exportCaseNames())
        QTest::newRow(qPrintable(name)) << name;
}

} // namespace

/// The targets that need no engine.
class ExportPicturesTest : public GpuTestCase
{
    Q_OBJECT

    Folder m_folder;

    Scene open(const QString &name) { return openExportCase(name, m_folder, studio().assets()); }

private slots:
    void plainOpenGlDrawsThePreview_data() { addCaseRows(); }
    void plainOpenGlDrawsThePreview()
    {
        QFETCH(const QString, name);
        constexpr int side = 256;
        const Scene scene = open(name);
        const Folder output;
        VERIFY_OK(writeFiles(require(makeExport(scene, {"glsl", output.path()}, studio().assets())).files));
        const auto model = studio().assets().modelSource()(scene.nodes.first());
        VERIFY_PICTURE(drawWithPlainGl(output.path("M"), *model, side), expectationFrom(scene, {side, side}));
    }

    void eachLanguageDrawsThePreview_data() { addCaseRows(); }
    void eachLanguageDrawsThePreview()
    {
        QFETCH(const QString, name);
        const Scene scene = open(name);
        const QList<ExportRequest> requests{
            {"glsl"}, {"glsl-es"}, {"hlsl"}, {.target = "hlsl", .options = {{"matrices", "matrix-first"}}}};
        for (const ExportRequest &request : requests) {
            const QList<Verdict> verdicts = require(verifyExport(scene, request, studio().assets(), offscreen()));
            QCOMPARE(verdicts.size(), 1);
            QCOMPARE(faultsOf(verdicts), "");
            QCOMPARE(verdicts[0].proof, Proof::Drawn);
        }
    }

    void theExportedSkyIsWhatIsChecked()
    {
        const Scene scene = open("sky image");
        QList<OutputFile> files = require(makeExport(scene, {"glsl"}, studio().assets())).files;
        std::ranges::find(files, "mottled.atlas.hdr", &OutputFile::path)->bytes.replace("-Y ", "+Y ");
        const ExportPlan plan = planExport(scene, {"glsl"}, studio().assets());
        QVERIFY(verifyFiles(*plan.target, plan.jobs[0], scene, ExportedFiles(files), offscreen())[0].failure);
    }

    void damageShows_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QByteArray>("whole");
        QTest::addColumn<QByteArray>("damaged");
        const auto row = [](const char *target, const char *what, const QByteArray &whole,
                            const QByteArray &damaged) {
            QTest::addRow("%s: %s", target, what) << target << whole << damaged;
        };
        row("glsl", "no longer compiles", "void main() {", "void main( {");
        row("glsl", "the bitangent is turned", "tangent.w * handedness", "-tangent.w * handedness");
        row("glsl", "an image is not decoded", R"("srgb": true)", R"("srgb": false)");
        row("glsl", "a value is missing", R"("_Metallic")", R"("_Metal")");
        row("glsl-es", "the wrong side is culled", R"("cull": "back")", R"("cull": "none")");
        row("hlsl", "V runs up", "1.0 - uv.y", "uv.y");
    }

    void damageShows()
    {
        QFETCH(const QString, target);
        QFETCH(const QByteArray, whole);
        QFETCH(const QByteArray, damaged);
        const Scene scene = open("maps");
        QList<OutputFile> files = require(makeExport(scene, {target}, studio().assets())).files;
        const ExportPlan plan = planExport(scene, {target}, studio().assets());
        const auto fails = [&] {
            return verifyFiles(*plan.target, plan.jobs[0], scene, ExportedFiles(files), offscreen())[0]
                .failure.has_value();
        };
        QVERIFY(!fails());
        for (OutputFile &file : files)
            file.bytes.replace(whole, damaged);
        QVERIFY(fails());
    }
};

GLINT_TEST(ExportPicturesTest)
#include "export_pictures_test.moc"
