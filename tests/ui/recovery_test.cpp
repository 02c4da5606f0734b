#include "tests/support/sample.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/recovery/recovery_file.h"

#include <QRandomGenerator>
#include <QStandardPaths>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

namespace {

QFileInfoList copies()
{
    return QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery")
        .entryInfoList({"*.glint"});
}

/// Leaves the window's copy behind without its lock, as a crash would, and opens another window.
void crash(EditorFixture &editor)
{
    QTRY_COMPARE_WITH_TIMEOUT(copies().size(), 1, 30'000);
    const QFileInfo copy = copies().first();
    const QString stem = copy.dir().filePath(copy.completeBaseName());
    for (const char *ending : {".glint", ".txt", ".links"})
        QVERIFY(QFile::copy(stem + ending, stem + "-dead" + ending));
    editor.answerMessageBox(QMessageBox::Discard);
    editor.restart();
}

void set(EditorFixture &editor, const QString &key, double value)
{
    QVERIFY(editor.document().set(settingOf(editor.scene(), key), value));
}

/// What the inspector would show of every material.
QStringList looksOf(const Scene &scene)
{
    QStringList rows;
    for (const Material &material : scene.materials) {
        for (const Setting &setting : materialSettings(scene, material.id))
            rows.append(keyOf(scene, setting) + '=' + valueText(*describe(scene, setting), read(scene, setting)));
    }
    rows.append(textOf(scene, "Left lamp/Bulb.radius") + ' ' + textOf(scene, "Right lamp/Bulb.radius"));
    rows.sort();
    return rows;
}

} // namespace

class RecoveryTest : public QObject
{
    Q_OBJECT

private slots:
    void unsavedWorkComesBackAfterACrash()
    {
        EditorFixture editor;
        const Sample sample;
        const QString file = sample.folder.path("scene.glint");
        const QByteArray brass = sample.folder.read("brass.gmaterial");
        const QString text = QString::fromUtf8(sample.folder.read("bands.geffect")) + "// Edited.\n";
        QVERIFY(editor.window().openDocument(file));
        set(editor, "Brass._SpecPower", 777);
        editor.document().edit("Type", [&](Scene &scene) {
            Look &look = scene.editMaterial(scene.material("Banded")->id)->look;
            look.effect.text = text;
            look.effectDraft = "void half typed(";
        });
        crash(editor);

        editor.answerMessageBox(QMessageBox::Cancel);
        editor.action("recover").trigger();
        QCOMPARE(editor.scene().file, QString());
        editor.answerMessageBox(QMessageBox::Open);
        editor.action("recover").trigger();
        QVERIFY(editor.areAllAnswered());
        QCOMPARE(editor.scene().file, file);
        QVERIFY(editor.window().isWindowModified());
        QCOMPARE(editor.number("Brass._SpecPower"), 777);
        QCOMPARE(editor.scene().material("Banded")->look.effect.text, text);
        QCOMPARE(editor.scene().material("Banded")->look.effectDraft, "void half typed(");
        QCOMPARE(sample.folder.read("brass.gmaterial"), brass);
        QCOMPARE(copies().size(), 1);

        editor.action("save").trigger();
        QVERIFY(sample.folder.read("brass.gmaterial").contains("777"));
        QCOMPARE(sample.folder.read("bands.geffect"), text.toUtf8());
        QTRY_VERIFY(copies().isEmpty());
    }

    void recoveredWorkAsksBeforeReplacingANewerFile()
    {
        EditorFixture editor;
        const QString file = editor.folder().write("a.glint", R"({"glint": 1})");
        QVERIFY(editor.window().openDocument(file));
        set(editor, "fog.end", 33);
        crash(editor);
        const QByteArray newer = R"({"glint": 1, "ambient": [1, 1, 1]})";
        editor.folder().write("a.glint", newer);

        editor.answerMessageBox(QMessageBox::Open);
        editor.action("recover").trigger();
        editor.answerMessageBox(QMessageBox::Cancel);
        editor.action("save").trigger();
        QVERIFY(editor.areAllAnswered());
        QCOMPARE(editor.folder().read("a.glint"), newer);
    }

    void eachWindowKeepsItsOwnCopy()
    {
        EditorFixture editor;
        auto other = std::make_unique<RecoveryFile>();
        VERIFY_OK(other->write({.ambient = {1, 0, 0, 1}}));
        set(editor, "fog.end", 33);
        QTRY_COMPARE_WITH_TIMEOUT(copies().size(), 2, 30'000);
        QVERIFY(RecoveryFile::abandoned().empty());

        editor.action("undo").trigger();
        QTRY_COMPARE(copies().size(), 1);
        other.reset();
        QCOMPARE(RecoveryFile::abandoned().size(), 1);
        editor.answerMessageBox(QMessageBox::Discard);
        editor.action("recover").trigger();
        QVERIFY(copies().isEmpty());
    }

    void anotherProgramsChangeIsNotOverwrittenUnasked()
    {
        EditorFixture editor;
        const QString file = editor.folder().write("a.glint", R"({"glint": 1})");
        QVERIFY(editor.window().openDocument(file));
        set(editor, "fog.end", 33);
        const QByteArray theirs = R"({"glint": 1, "ambient": [1, 1, 1]})";
        editor.folder().write("a.glint", theirs);
        QTRY_VERIFY(editor.bannerText().contains("changed by another program"));

        editor.answerMessageBox(QMessageBox::Cancel);
        editor.action("save").trigger();
        QCOMPARE(editor.folder().read("a.glint"), theirs);
        editor.answerMessageBox(QMessageBox::Yes);
        editor.action("save").trigger();
        QVERIFY(editor.folder().read("a.glint").contains("33"));
        editor.action("save").trigger();
        QVERIFY(editor.areAllAnswered());

        QVERIFY(QFile::remove(file));
        QTRY_VERIFY(editor.window().isWindowModified());
        QVERIFY(editor.bannerText().contains("deleted"));
    }

    void aFailedSaveLeavesTheWorkUnsaved()
    {
        EditorFixture editor;
        QVERIFY(editor.window().openDocument(editor.folder().write("work/a.glint", R"({"glint": 1})")));
        set(editor, "fog.end", 33);
        QVERIFY(QDir(editor.folder().path("work")).removeRecursively());
        editor.folder().write("work", "a file in the folder's place");
        editor.action("save").trigger();
        QVERIFY2(editor.bannerText().contains("cannot be made"), qPrintable(editor.bannerText()));
        QVERIFY(editor.window().isWindowModified());
    }

    void filesAreCollectedFromTheMenu()
    {
        EditorFixture editor;
        const Sample sample;
        QVERIFY(editor.window().openDocument(sample.folder.path("scene.glint")));
        set(editor, "Brass._SpecPower", 777);
        editor.answerFileDialog(editor.folder().path());
        editor.action("collectFiles").trigger();
        QVERIFY(editor.folder().read("scene/materials/brass.gmaterial").contains("777"));
        QVERIFY(!sample.folder.read("brass.gmaterial").contains("777"));
        QCOMPARE(editor.scene().file, sample.folder.path("scene.glint"));
    }

    /// Undo takes the scene back past saves that have already rewritten its shared files.
    void whatIsSavedAfterAnyUndoIsWhatReopens()
    {
        const QStringList keys{"Brass._SpecPower", "Red._SpecPower", "Banded._Bands", "Left lamp/Bulb.radius",
                               "Front._SpecPower"};
        for (quint32 seed = 1; seed <= 10; ++seed) {
            QRandomGenerator random(seed);
            Sample sample;
            Document document(sample.assets);
            document.reset(sample.open());
            for (int step = 0; step < 40; ++step) {
                const int choice = random.bounded(10);
                if (choice < 4) {
                    const QString &key = keys[random.bounded(keys.size())];
                    QVERIFY(document.set(settingOf(document.scene(), key), 1.0 + random.bounded(8)));
                } else if (choice < 7) {
                    document.undoStack().undo();
                } else if (choice < 8) {
                    document.undoStack().redo();
                } else {
                    const QString name = QString("%1/scene.glint").arg(random.bounded(2));
                    const QStringList shown = looksOf(document.scene());
                    const QString file = sample.folder.path(name);
                    const auto plan = [&](const Scene &scene) {
                        return planSave(scene, file, SharedFiles::WriteBack);
                    };
                    const auto saved = document.save(plan, [](const Question &) { return Answer::Cancel; });
                    QVERIFY(saved);
                    document.markSaved(saved->scene);
                    QCOMPARE(looksOf(sample.open(name)), shown);
                }
            }
        }
    }
};

GLINT_TEST(RecoveryTest)
#include "recovery_test.moc"
