#include "core/authoring/effect_edits.h"
#include "core/shading/effects.h"
#include "tests/support/sample.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

/// What Save does to the files that a scene shares with others.
class SharedFilesTest : public QObject
{
    Q_OBJECT

    const Folder &files() const { return m_sample->folder; }
    void set(const QString &key, const Value &value)
    {
        QVERIFY(m_editor->document().set(settingOf(m_editor->scene(), key), value));
    }
    void save() { m_editor->action("save").trigger(); }
    QString code() const { return m_editor->scene().material("Mine")->look.writtenText(); }

    /// Expects a question that names each of `named`.
    void answer(QMessageBox::StandardButton button, const QStringList &named)
    {
        m_editor->answerDialog([=](QDialog &dialog) {
            auto &box = dynamic_cast<QMessageBox &>(dialog);
            const QString text = box.text();
            box.button(button)->click();
            for (const QString &name : named)
                QVERIFY2(text.contains(name), qPrintable(text));
        });
    }

    std::unique_ptr<EditorFixture> m_editor;
    std::unique_ptr<Sample> m_sample;

private slots:
    void initTestCase() { m_editor = std::make_unique<EditorFixture>(); }
    void cleanupTestCase() { m_editor.reset(); }
    void cleanup() { QVERIFY(m_editor->areAllAnswered()); }

    void init()
    {
        m_editor->document().reset({});
        m_sample = std::make_unique<Sample>("tests/linked");
        QVERIFY(m_editor->window().openDocument(files().path("a.glint")));
    }

    void anOutsideChangeIsNeverUndone()
    {
        set("fog.end", 20.0);
        const QByteArray theirs = files().read("my.geffect") + "// Theirs.\n";
        files().write("my.geffect", theirs);
        QTRY_VERIFY(code().endsWith("// Theirs.\n"));
        m_editor->document().undoStack().undo();
        m_editor->document().undoStack().undo();
        QVERIFY(m_editor->number("fog.end") != 20 && code().endsWith("// Theirs.\n"));
        set("fog.end", 30.0);
        save();
        QCOMPARE(files().read("my.geffect"), theirs);
    }

    void changesToDifferentValuesAreMerged()
    {
        set("Shared._SpecPower", 77.0);
        files().write("shared.gmaterial", R"({"glint": 1, "twoSided": true /* theirs */,
            "properties": {"_Color": [1, 0.5, 0], "_SpecPower": 9}})");
        save();
        for (const char *part : {"77", "\"twoSided\": true", "theirs"})
            QVERIFY2(files().read("shared.gmaterial").contains(part), part);
    }

    void changesToTheSameValueAreAskedAbout()
    {
        set("Shared._SpecPower", 77.0);
        const QByteArray theirs = files().read("shared.gmaterial").replace("9", "88");
        files().write("shared.gmaterial", theirs);
        QTRY_VERIFY(m_editor->bannerText().contains("Exponent (yours 77, theirs 88)"));
        answer(QMessageBox::Cancel, {"shared.gmaterial", "Exponent"});
        save();
        click(m_editor->find("bannerButton"));
        QCOMPARE(m_editor->number("Shared._SpecPower"), 88);

        m_editor->document().undoStack().undo();
        answer(QMessageBox::No, {"shared.gmaterial"});
        save();
        QCOMPARE(files().read("shared.gmaterial"), theirs);
        QCOMPARE(textOf(m_sample->open("a.glint"), "Shared._SpecPower"), "77");
    }

    void aFileThatFailedToReloadIsAskedAbout()
    {
        const QByteArray latin = files().read("my.geffect") + "// caf\xe9\n";
        const QByteArray comma = files().read("shared.gmaterial").replace("9}", "9,}");
        files().write("my.geffect", latin);
        files().write("shared.gmaterial", comma);
        QTRY_VERIFY(!m_editor->bannerText().isEmpty());
        answer(QMessageBox::Cancel, {"my.geffect", "shared.gmaterial"});
        save();
        QCOMPARE(files().read("my.geffect") + files().read("shared.gmaterial"), latin + comma);

        answer(QMessageBox::Yes, {});
        save();
        QCOMPARE(files().read("my.geffect.bak") + files().read("shared.gmaterial.bak"), latin + comma);
        VERIFY_OK(m_sample->tryOpen("a.glint"));
    }

    void aColleaguesPassingMistakeCutsNoLink()
    {
        const QByteArray effect = files().read("my.geffect");
        const QByteArray material = files().read("shared.gmaterial");
        files().write("my.geffect", effect + "oops");
        files().write("shared.gmaterial", material + ",");
        set("fog.end", 20.0);
        answer(QMessageBox::No, {"shared.gmaterial", "unreadable"});
        save();
        set("fog.end", 21.0);
        save();
        QCOMPARE(files().read("my.geffect") + files().read("shared.gmaterial"), effect + "oops" + material + ",");

        files().write("shared.gmaterial", material);
        QVERIFY(m_sample->open("a.glint").material("Mine")->look.writtenText().endsWith("oops"));
        files().write("my.geffect", effect + "// Mended.");
        const Scene reopened = m_sample->open("a.glint");
        QVERIFY(reopened.material("Shared")->isInOwnFile());
        QVERIFY(reopened.material("Mine")->look.writtenText().endsWith("// Mended."));
    }

    void saveSaysWhatElseItChanges()
    {
        const auto &notice = m_editor->find<QLabel>("saveNotice");
        set("Shared._SpecPower", 77.0);
        QTRY_COMPARE(notice.text(), "Save also changes shared.gmaterial");
        QVERIFY(notice.isVisible() && notice.width() >= notice.sizeHint().width());
        QVERIFY(m_editor->action("save").text().contains("shared.gmaterial"));
        save();
        QCOMPARE(m_editor->bannerText(), "Saved shared.gmaterial.");
        QTRY_COMPARE(notice.text(), "");
    }

    void aMaterialThatIsAddedSharesTheEditedEffect()
    {
        const Id mine = m_editor->scene().material("Mine")->id;
        const QString text = code() + "// Typed.\n";
        m_editor->document().edit(
            "Type", [&](Scene &scene) { authoring::writeText(scene, mine, text, parseEffect("x", text)); });
        const QByteArray other = R"({"glint": 1, "effect": "my.geffect"})";
        m_editor->answerFileDialog(files().write("other.gmaterial", other));
        m_editor->action("linkMaterial").trigger();
        QCOMPARE(m_editor->scene().material("other")->look.effect.text, text);
        save();
        QCOMPARE(files().read("my.geffect"), text.toUtf8());
        QCOMPARE(files().read("other.gmaterial"), other);
    }

    void overridesAreDroppedFromTheMenu()
    {
        const Sample sample("tests/version2");
        QVERIFY(m_editor->window().openDocument(sample.folder.path("scene.glint")));
        QTRY_VERIFY(m_editor->action("dropOverrides").isVisible());
        m_editor->action("dropOverrides").trigger();
        QCOMPARE(m_editor->number("_SpecPower"), 48);
        m_editor->document().undoStack().undo();
        QCOMPARE(m_editor->number("_SpecPower"), 200);
    }

    void typedCodeStaysInTheListUntilItIsDeleted()
    {
        const Id material = m_editor->scene().material("Shared")->id;
        const QString text = builtinEffect("toon").text + "// Typed.\n";
        set("Shared.effect", QString("toon"));
        m_editor->document().edit(
            "Type", [&](Scene &scene) { authoring::writeText(scene, material, text, parseEffect("x", text)); });
        save();
        choose(m_editor->field<QComboBox>("effect"), "Lambert");
        save();
        QVERIFY(m_editor->window().openDocument(files().path("a.glint")));
        m_editor->document().select({Id::None, m_editor->scene().material("Mine")->id});
        choose(m_editor->field<QComboBox>("effect"), "Toon copy");
        QCOMPARE(code(), text);

        m_editor->document().undoStack().undo();
        auto &unused = m_editor->find<QMenu>("unusedEffects");
        emit unused.aboutToShow();
        unused.actions().first()->trigger();
        save();
        QVERIFY(!files().read("a.glint").contains("Typed."));
    }

    void somebodyElsesSceneAsksOnceBeforeWritingOutsideItsFolder()
    {
        const QByteArray shader = R"(Shader "T" { Properties { _Gloss ("", Float) = 5 } })";
        files().write("game/Toon.shader", shader);
        const QString scene = files().write("mail/scene.glint", R"({"glint": 1,
            "materials": {"T": {"unity": {"file": "../game/Toon.shader", "values": {"_Gloss": 6}}}},
            "export": {"target": "monogame", "folder": "../game", "onSave": true}})");
        const auto inGame = [&] { return QDir(files().path("game")).entryList(QDir::Files).join(' '); };
        QVERIFY(m_editor->window().openDocument(scene));
        answer(QMessageBox::Cancel, {files().path("game/Toon.shader")});
        save();
        QCOMPARE(files().read("game/Toon.shader"), shader);

        answer(QMessageBox::Yes, {"Toon.shader"});
        answer(QMessageBox::Cancel, {files().path("game/T.cs")});
        save();
        QCOMPARE(inGame(), "Toon.shader");
        answer(QMessageBox::Yes, {"T.cs"});
        save();
        QCOMPARE(inGame(), "GlintSupport.cs T.cs T.fx Toon.shader");

        QVERIFY(m_editor->window().openDocument(scene));
        set("T._Gloss", 7.0);
        save();
        QVERIFY(files().read("game/Toon.shader").contains("= 7"));
    }

    void whatTheUserLinksIsWrittenWithoutAQuestion()
    {
        const Folder library;
        m_editor->answerFileDialog(library.write("gold.gmaterial", R"({"glint": 1})"));
        m_editor->action("linkMaterial").trigger();
        for (const double exponent : {11.0, 12.0}) {
            set("gold._SpecPower", exponent);
            save();
            QVERIFY(library.read("gold.gmaterial").contains(QByteArray::number(exponent)));
            QVERIFY(m_editor->window().openDocument(files().path("a.glint")));
        }
    }

    void theEditorWarnsOfAUnityFileAsTheCommandLineDoes()
    {
        m_editor->answerFileDialog(files().path("Brick.mat"));
        m_editor->action("saveMaterial").trigger();
        QVERIFY2(m_editor->bannerText().contains("uses Unity's"), qPrintable(m_editor->bannerText()));
    }

    void aMissingModelIsRelinked()
    {
        const QString found = files().write("moved/chair.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        files().write("moved/table.obj", files().read("moved/chair.obj"));
        QVERIFY(m_editor->window().openDocument(
            files().write("b.glint", R"({"glint": 1, "nodes": [{"mesh": "chair.obj"}, {"mesh": "table.obj"}]})")));
        QTRY_VERIFY(m_editor->find("relinkProblem").isEnabled());
        m_editor->answerFileDialog(found);
        m_editor->find<QAbstractButton>("relinkProblem").click();
        QCOMPARE(m_editor->document().placedMeshes().instances.size(), 2);
        QTRY_VERIFY(!m_editor->find("relinkProblem").isEnabled());
    }
};

GLINT_TEST(SharedFilesTest)
#include "shared_files_test.moc"
