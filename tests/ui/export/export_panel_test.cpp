#include "core/documents/json/export_json.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/widgets/number_field.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>

namespace glint::test {
namespace {

class ExportPanelTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<EditorFixture> m_editor;

    const Folder &folder() const { return m_editor->folder(); }
    QString code() const { return m_editor->find<QPlainTextEdit>("exportCode").toPlainText(); }
    QListWidget &files() const { return m_editor->find<QListWidget>("exportFiles"); }
    bool lists(const QString &file) const { return !files().findItems(file, Qt::MatchExactly).isEmpty(); }
    void setExponent(const QString &text) const { typeInto(m_editor->field<NumberField>("_SpecPower"), text); }

    void exportFirstTime() const
    {
        QVERIFY(QDir().mkpath(folder().path("out")));
        m_editor->answerFileDialog(folder().path("out"));
        click(m_editor->find("exportNowButton"));
    }

private slots:
    void init()
    {
        m_editor = std::make_unique<EditorFixture>();
        QVERIFY(m_editor->window().openDocument(folder().write("ball.glint", R"({"glint": 1,
            "materials": {"Red": {"properties": {"_Color": [0.8, 0.1, 0.1]}}, "Spare": {}},
            "nodes": [{"mesh": "builtin:sphere", "segments": 16, "material": "Red"},
                      {"name": "Key", "position": [2, 2, 3], "light": {}}]})")));
        m_editor->action("export:glsl").trigger();
        QTRY_VERIFY(lists("Red.frag"));
    }

    void cleanup() { m_editor.reset(); }

    void theCodeFollowsTheSceneAndTheSettings()
    {
        QVERIFY(!m_editor->window().isWindowModified());
        choose(m_editor->find("exportTarget"), "HLSL (Direct3D 11)");
        QTRY_VERIFY(code().contains("VSMain"));
        const QString vectorFirst = code();
        choose(m_editor->find("exportOption:matrices"), "mul(M, v), as RenderMonkey");
        QTRY_VERIFY(code() != vectorFirst);

        QVERIFY(!code().contains("fogColor"));
        choose(m_editor->field<QComboBox>("fog.mode"), "Linear");
        QTRY_VERIFY(code().contains("fogColor"));
        click(m_editor->find("copyExportedFile"));
        QCOMPARE(QApplication::clipboard()->text(), code());
        m_editor->answerFileDialog(folder().path("alone.hlsl"));
        click(m_editor->find("saveExportedFile"));
        QCOMPARE(QString::fromUtf8(folder().read("alone.hlsl")), code());

        choose(m_editor->find("exportMaterial"), "Spare");
        QTRY_VERIFY(!lists("Red.hlsl") && lists("Spare.hlsl"));
    }

    void theSceneRemembersAndExportsOnSave()
    {
        exportFirstTime();
        QVERIFY(folder().read("out/Red.frag").contains("_SpecPower"));
        click(m_editor->find("exportOnSave"));
        m_editor->press(QKeySequence::Save);
        QVERIFY(folder().read("ball.glint").contains(R"("folder": "out")"));

        m_editor->restart();
        QVERIFY(m_editor->window().openDocument(folder().path("ball.glint")));
        setExponent("77");
        QVERIFY(!folder().read("out/Red.json").contains(R"("_SpecPower": 77)"));
        m_editor->press(QKeySequence::Save);
        QVERIFY(folder().read("out/Red.json").contains(R"("_SpecPower": 77)"));

        folder().write("out/Red.frag", "// mine");
        setExponent("78");
        m_editor->press(QKeySequence::Save);
        QVERIFY(m_editor->bannerText().contains("not exported. Red.frag: this file has been edited"));
        QCOMPARE(folder().read("out/Red.frag"), "// mine");
        QVERIFY(folder().read("out/Red.json").contains(R"("_SpecPower": 77)"));
    }

    void eachTargetHasItsOwnFolder()
    {
        exportFirstTime();
        click(m_editor->find("exportOnSave"));
        m_editor->action("export:hlsl").trigger();
        m_editor->answerFileDialog({});
        m_editor->press(Qt::CTRL | Qt::Key_E);
        QVERIFY(m_editor->areAllAnswered());
        QVERIFY(!QFile::exists(folder().path("out/Red.hlsl")));
        m_editor->action("save").trigger();
        QVERIFY(folder().read("ball.glint").contains(R"("folder": "out")"));

        QVERIFY(m_editor->window().openDocument(folder().path("ball.glint")));
        m_editor->action("export:glsl").trigger();
        QCOMPARE(m_editor->scene().exportSettings.folder, folder().path("out"));
        QVERIFY(m_editor->scene().exportSettings.onSave);
    }

    void aCollectedCopyForgetsWhereToExport()
    {
        exportFirstTime();
        m_editor->action("export:hlsl").trigger();
        exportFirstTime();
        click(m_editor->find("exportOnSave"));
        m_editor->answerFileDialog(folder().path("out"));
        m_editor->action("collectFiles").trigger();
        m_editor->answerMessageBox(QMessageBox::Discard);
        QVERIFY(m_editor->window().openDocument(folder().path("out/ball/ball.glint")));
        const ExportSettings copied = m_editor->scene().exportSettings;
        QCOMPARE(copied.target, "hlsl");
        QVERIFY(copied.folder.isEmpty() && copied.others.isEmpty() && !copied.onSave);
    }

    void aModelSavedAsASceneStillOwnsItsExport()
    {
        QVERIFY(m_editor->window().openDocument(folder().write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")));
        exportFirstTime();
        const auto saveAsAndTune = [&](const QString &name, const QString &exponent) {
            m_editor->answerFileDialog(folder().path(name));
            m_editor->action("saveAs").trigger();
            setExponent(exponent);
        };
        const auto backups = [&] { return QDir(folder().path("out")).entryList({"*.bak"}).size(); };
        saveAsAndTune("a.glint", "5");
        m_editor->action("exportNow").trigger();
        QCOMPARE(backups(), 0);
        saveAsAndTune("b.glint", "6");
        m_editor->answerMessageBox(QMessageBox::Yes);
        m_editor->action("exportNow").trigger();
        QCOMPARE_GT(backups(), 0);
    }

    void itAsksBeforeReplacingHandWork()
    {
        exportFirstTime();
        folder().write("out/Red.frag", "// mine");
        m_editor->answerMessageBox(QMessageBox::Cancel);
        m_editor->press(Qt::CTRL | Qt::Key_E);
        QCOMPARE(folder().read("out/Red.frag"), "// mine");
        m_editor->answerMessageBox(QMessageBox::Yes);
        m_editor->press(Qt::CTRL | Qt::Key_E);
        QVERIFY(folder().read("out/Red.frag").contains("_SpecPower"));
        QCOMPARE(folder().read("out/Red.frag.bak"), "// mine");
    }

    void aLeftOutImageIsTheFirstNote()
    {
        Document &document = m_editor->document();
        QVERIFY(document.set({Setting::Group::Property, document.selection().material, "_MainTex"},
                             Texture{.image = {folder().write("bad.png", "no picture")}}));
        const auto &notes = m_editor->find<QListWidget>("exportNotes");
        m_editor->action("export:unity-urp").trigger();
        QTRY_COMPARE_GT(notes.count(), 1);
        QVERIFY(notes.item(0)->text().contains("bad.png"));
    }

    void previewAsTargetSettlesItsWarnings()
    {
        auto &notes = m_editor->find<QListWidget>("exportNotes");
        const auto warnsOfFalloff = [&] { return !notes.findItems("falloff", Qt::MatchContains).isEmpty(); };
        QVERIFY(!notes.isVisible());
        m_editor->action("export:unity-urp").trigger();
        QTRY_VERIFY(warnsOfFalloff());
        click(m_editor->find("previewAsTargetButton"));
        QCOMPARE(m_editor->value("Key.falloff"), Value(QString("urp")));
        QCOMPARE_GT(std::get<double>(m_editor->value("Key.intensity")), 10.0); // 1.8, at about five metres
        QTRY_VERIFY(!warnsOfFalloff());
        QVERIFY(!m_editor->find("previewAsTargetButton").isVisible());
        m_editor->press(QKeySequence::Undo);
        QCOMPARE(m_editor->value("Key.falloff"), Value(QString("soft")));
        QCOMPARE(m_editor->scene().exportSettings.target, "unity-urp");
    }

    void verifyReportsEachMaterial()
    {
        m_editor->action("export:godot").trigger();
        m_editor->action("verifyExport").trigger();
        const QWidget &dialog = m_editor->find("verification");
        const QLabel &summary = m_editor->find<QLabel>("verificationSummary");
        QTRY_VERIFY_WITH_TIMEOUT(summary.text().startsWith("Every check passed"), 60000);
        QVERIFY2(summary.text().contains("differ from that by up to"),
                 qPrintable(summary.text())); // Godot's falloff
        QCOMPARE(m_editor->find<QListWidget>({}, &dialog).count(), 2);
        QVERIFY(m_editor->find<QPlainTextEdit>({}, &dialog).toPlainText().contains("Red: drawn with a stand-in"));
    }
};

GLINT_TEST(ExportPanelTest)

} // namespace
} // namespace glint::test

#include "export_panel_test.moc"
