#include "core/documents/documents.h"
#include "core/documents/json/export_json.h"
#include "core/editing/settings.h"
#include "core/export/compiler.h"
#include "core/export/delivery.h"
#include "core/export/target.h"
#include "tests/support/export_cases.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace glint;
using namespace glint::test;

namespace {

Result<Receipt> writeExport(const Export &made, const Scene &scene)
{
    return WriteGate{.agrees = [](const Concerns &) { return true; }}.write(exportWrites(made, scene));
}

struct Bench
{
    explicit Bench(const QString &name = "plain") : scene(openExportCase(name, folder, assets)) {}

    Result<Export> tryMake(const QString &target = "glsl", const QString &material = {})
    {
        return makeExport(scene, {target, folder.path("out"), material}, assets);
    }
    Export make(const QString &target = "glsl") { return require(tryMake(target)); }
    ExportedFiles files(const QString &target = "glsl") { return ExportedFiles(make(target).files); }
    QStringList written() const { return QDir(folder.path("out")).entryList(QDir::Files | QDir::Hidden); }

    void addMaterial(const QString &name)
    {
        scene.materials.append({.id = scene.newId(), .name = name, .look = scene.materials[0].look});
    }

    Result<void> compile(const QString &target)
    {
        return attempt([&] {
            const ExportPlan plan = planExport(scene, {target}, assets);
            const ExportedFiles exported = files(target);
            for (const ExportJob &job : plan.jobs) {
                for (const Trial &trial : plan.target->trials(job, exported))
                    require(compileTrial(trial));
            }
        });
    }

    Folder folder;
    Assets assets;
    Scene scene;
};

class ExportTest : public QObject
{
    Q_OBJECT

private slots:
    void everyCaseCompilesAndRepeats()
    {
        for (const QString &name : exportCaseNames()) {
            Bench bench(name);
            for (const char *target : {"glsl", "glsl-es", "hlsl"})
                VERIFY_OK(bench.compile(target));
            const Export again = Bench(name).make("glsl-es");
            const ExportedFiles first = bench.files("glsl-es");
            for (const OutputFile &file : again.files)
                QCOMPARE(file.bytes, first.bytes(QFileInfo(file.path).fileName()));
        }
    }

    void anExportHoldsOnlyWhatItUses()
    {
        const ExportedFiles files = Bench().files();
        QCOMPARE(files.names(), (QStringList{"M.frag", "M.json", "M.vert"}));
        const QString code = files.text("M.vert") + files.text("M.frag");
        for (const char *unused : {"sampler2D", "tangent", "fog", "sky", "in vec2 uv", "in vec4 color"})
            QVERIFY2(!code.contains(unused), unused);

        const QJsonObject uniforms = QJsonDocument::fromJson(files.bytes("M.json"))["uniforms"].toObject();
        QSet<QString> declared;
        for (const QRegularExpressionMatch &match : QRegularExpression(R"(\nuniform \w+ (\w+))").globalMatch(code))
            declared.insert(match.captured(1));
        const QStringList keys = uniforms.keys();
        QCOMPARE(declared, QSet(keys.begin(), keys.end()));
        QCOMPARE(uniforms["_SpecPower"], 100);
        QCOMPARE(uniforms["softPointPosition"], (QJsonArray{2, 2, 3, 5, -3, 0, 2, 3}));
    }

    void namesStayTextAndInsideTheFolder()
    {
        Bench bench;
        const QStringList names{"../../up",
                                "a/b",
                                "a\\b",
                                "A_B",
                                "CON",
                                "..",
                                "*/ } \"\n#error x\\",
                                "</script><script>x()</script>",
                                "{{ title }}",
                                "Латунь 真鍮",
                                QString(400, 'x')};
        for (const QString &name : names)
            bench.addMaterial(name);
        for (const char *target : {"glsl-es", "hlsl"})
            VERIFY_OK(bench.compile(target));

        QSet<QString> paths;
        for (const OutputFile &file : bench.make("glsl-es").files) {
            QCOMPARE(QFileInfo(file.path).absolutePath(), bench.folder.path("out"));
            paths.insert(file.path.toLower());
            if (file.path.endsWith(".html"))
                QCOMPARE(file.bytes.count("</script"), 2);
            if (file.path.endsWith(".json"))
                QVERIFY(bench.scene.material(QJsonDocument::fromJson(file.bytes)["material"].toString()));
        }
        QCOMPARE(paths.size(), 4 * bench.scene.materials.size());
        QCOMPARE(require(bench.tryMake("glsl", "A_B")).files[0].path, bench.folder.path("out/A_B 3.frag"));
    }

    void imagesAreCopiedOnceUnderNamesOfTheirOwn()
    {
        Bench bench("maps");
        QImage other(2, 2, QImage::Format_RGB32);
        other.fill(Qt::red);
        QVERIFY(other.save(bench.folder.path("ramp.bmp")));
        bench.addMaterial("N");
        VERIFY_OK(applyOverrides(bench.scene, {{"N._MainTex", bench.folder.path("ramp.bmp")}}));
        const ExportedFiles files = bench.files();
        QCOMPARE(files.names().filter("ramp"), (QStringList{"ramp 2.png", "ramp.png"}));
        QCOMPARE(files.bytes("ramp.png"), bench.folder.read("ramp.png"));
        QCOMPARE(files.image("ramp 2.png").pixelColor(0, 0), QColor(Qt::red));

        QVERIFY(QFile::remove(bench.folder.path("ramp.bmp")));
        bench.assets.forgetChanged();
        QVERIFY(bench.make().warnings.value(0).text().contains("ramp.bmp"));
        QVERIFY(!bench.files().text("N.frag").contains("_MainTex"));
    }

    void aWrongRequestIsExplained()
    {
        Bench bench;
        VERIFY_PROBLEM(bench.tryMake("glsl", "Nope"), "try \"M\"");
        VERIFY_PROBLEM(bench.tryMake("metal"), "no target");
        VERIFY_PROBLEM(makeExport(bench.scene, {"hlsl", {}, {}, {{"matrix", "x"}}}, bench.assets), "try matrices");
        VERIFY_PROBLEM(makeExport(bench.scene, {"hlsl", {}, {}, {{"matrices", "x"}}}, bench.assets),
                       "matrix-first");
        bench.scene.shadows.enabled = true;
        QVERIFY(bench.make().warnings.value(0).cause.contains("shadows"));
    }

    void guidsFollowTheSceneTheMaterialAndTheRole()
    {
        Bench bench;
        bench.addMaterial("N");
        const auto guid = [&](int material, const char *role) {
            return planExport(bench.scene, {"glsl"}, bench.assets).jobs[material].guid(role);
        };
        const QString first = guid(0, "shader");
        QCOMPARE(first, stableGuid({"case.glint", "M", "shader"}));
        QCOMPARE((QSet{first, guid(0, "material"), guid(1, "shader")}).size(), 3);
        bench.scene.id = "abc";
        QCOMPARE(guid(0, "shader"), stableGuid({"abc", "M", "shader"}));
    }

    void whatIsTheUsersIsNeverLost()
    {
        Bench bench;
        const auto objection = [&] {
            return WriteGate().concernsOf(exportWrites(bench.make(), bench.scene)).value(0).cause;
        };
        bench.folder.write("out/M.frag", "mine");
        QVERIFY(objection().contains("not known"));
        VERIFY_OK(writeExport(bench.make(), bench.scene));
        QCOMPARE(bench.folder.read("out/M.frag.bak"), "mine");

        bench.folder.write("out/M.json", bench.folder.read("out/M.json").replace("\n", "\r\n"));
        VERIFY_OK(applyOverrides(bench.scene, {{"_SpecPower", "7"}}));
        QCOMPARE(objection(), QString());
        bench.scene.file = bench.folder.path("other/case.glint");
        QVERIFY(objection().contains("another scene"));
        bench.scene.file = bench.folder.path("case.glint");

        bench.folder.write("out/M.frag", "edited");
        QVERIFY(objection().contains("edited"));
        VERIFY_OK(writeExport(bench.make(), bench.scene));
        QCOMPARE(bench.written(), (QStringList{"M.frag", "M.frag.2.bak", "M.frag.bak", "M.json", "M.vert"}));
        QCOMPARE(bench.folder.read("out/M.frag.2.bak"), "edited");
    }

    void aFailureLeavesTheFolderAsItWas()
    {
        Bench bench;
        bench.folder.write("out/M.frag", "old");
        QVERIFY(QDir().mkpath(bench.folder.path("out/M.json")));
        VERIFY_PROBLEM(writeExport(bench.make(), bench.scene), "M.json");
        QCOMPARE(bench.written(), QStringList{"M.frag"});
        QCOMPARE(bench.folder.read("out/M.frag"), "old");

        const QString tooLong = bench.folder.path("new/deep/" + QString(300, 'x'));
        QVERIFY(!writeExport({{{tooLong, "x"}}}, bench.scene));
        QVERIFY(!QFileInfo::exists(bench.folder.path("new")));
    }

    void theSceneRemembersItsFolderWhereverItIsSaved()
    {
        Bench bench;
        bench.scene.exportSettings = {"hlsl", bench.folder.path("out"), "M", {{"matrices", "matrix-first"}}, true};
        VERIFY_OK(saveFile(bench.scene, bench.folder.path("moved/a.glint"), SharedFiles::Inline));
        QVERIFY(bench.folder.read("moved/a.glint").contains(R"("folder": "../out")"));
        Problems warnings;
        ExportSettings read =
            require(openFile(bench.folder.path("moved/a.glint"), bench.assets, warnings)).exportSettings;
        read.extras = {};
        QCOMPARE(read, bench.scene.exportSettings);
        VERIFY_PROBLEM(openFile(bench.folder.write("b.glint", R"({"glint": 1, "export": {"onSave": "x"}})"),
                                bench.assets, warnings),
                       "export.onSave");
    }
};

GLINT_TEST(ExportTest)

} // namespace

#include "export_test.moc"
