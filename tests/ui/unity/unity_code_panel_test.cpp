#include "core/base/files.h"
#include "core/compare/cells.h"
#include "core/editing/own_effects.h"
#include "tests/core/unity/unity_fixture.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/code/code_editor.h"
#include "ui/viewport/tools/captions.h"
#include "ui/viewport/viewport.h"

#include <QComboBox>
#include <QLabel>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

/// A Unity shader's own code in the window.
class UnityCodePanelTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<UnityProject> m_project;
    std::unique_ptr<EditorFixture> m_editor;

    static QByteArray textOf(const QString &name)
    {
        return require(readBytes(sourcePath("tests/unity_shaders/" + name), maxTextFileBytes))
            .replace("\n", "\r\n");
    }

    CodeEditor &code() const { return m_editor->find<CodeEditor>("codeEditor"); }
    const Look &look() const { return m_editor->scene().materials[0].look; }
    QString standIn() const { return Captions(m_editor->window().viewport()).standIn(); }
    QString mistake() const
    {
        const auto &label = m_editor->find<QLabel>("codeMistake");
        return label.isVisible() ? label.text() : QString();
    }

private slots:
    void init()
    {
        m_project = std::make_unique<UnityProject>();
        m_editor = std::make_unique<EditorFixture>();
        m_project->add("forward.cginc", textOf("forward.cginc"));
        QVERIFY(m_editor->window().openDocument(m_project->add("a.shader", textOf("forward.shader"))));
        m_editor->action("editEffect").trigger();
    }

    void cleanup() { m_editor.reset(); }

    void theShaderIsEditedAndSaved()
    {
        QVERIFY(code().toPlainText().startsWith("Shader \"Tests/Forward\""));
        QCOMPARE(standIn(), "");
        code().replaceText(code().toPlainText().replace("Blend One One", "Blend One Once"));
        QTRY_VERIFY(mistake().contains("Line 21"));
        QVERIFY(runsCode(look()));

        code().replaceText(code().toPlainText().replace("One Once", "One SrcColor"));
        QTRY_COMPARE(mistake(), "");
        m_editor->action("saveEffect").trigger();
        QCOMPARE(m_project->bytesOf("a.shader"), textOf("forward.shader").replace("One One", "One SrcColor"));
        m_editor->document().undoStack().setIndex(0);
        QVERIFY(code().toPlainText().contains("Blend One One"));
    }

    void anotherEditorsSaveIsTakenIn()
    {
        m_project->add("forward.cginc",
                       textOf("forward.cginc").replace("normalize(i.normal)", "normalise(i.normal)"));
        QTRY_VERIFY(mistake().contains("forward.cginc, line 31"));
        QVERIFY(standIn().contains("stand-in") && standIn().contains("forward.cginc:31"));

        m_project->add("forward.cginc", textOf("forward.cginc"));
        m_project->add("a.shader", "// New.\r\n" + textOf("forward.shader"));
        QTRY_VERIFY(code().toPlainText().startsWith("// New.") && standIn().isEmpty());
        QVERIFY(!m_editor->document().isModified());
    }

    void aMaterialAsksBeforeItReplacesAnotherEditorsShader()
    {
        m_project->add("Shaders/forward.cginc", textOf("forward.cginc"));
        m_project->add("Shaders/b.shader", textOf("forward.shader"), '1');
        QVERIFY(m_editor->window().openDocument(m_project->add(
            "Materials/b.mat", materialText(shaderReference('1'), "    m_Floats:\n    - _Gloss: 5\n"))));
        code().replaceText("// Mine.\n" + code().toPlainText());
        QTRY_VERIFY(look().unity->code->text().startsWith("// Mine."));
        const QByteArray theirs = textOf("forward.shader") + "// Theirs.";
        m_project->add("Shaders/b.shader", theirs);
        QTRY_VERIFY(m_editor->bannerText().startsWith("b.shader was changed by another program"));

        m_editor->answerDialog([](QDialog &dialog) {
            QVERIFY(dialog.findChild<QLabel *>("qt_msgbox_label")->text().contains("b.shader"));
            dialog.reject();
        });
        m_editor->action("saveUnityFiles").trigger();
        QVERIFY(m_editor->areAllAnswered());
        QCOMPARE(m_project->bytesOf("Shaders/b.shader"), theirs);
        click(m_editor->find("bannerButton"));
        QVERIFY(code().toPlainText().endsWith("// Theirs."));
    }

    void theEffectListLeavesTheCodeAndReturns()
    {
        choose(m_editor->field<QComboBox>("effect"), "Phong");
        QVERIFY(!runsCode(look()) && code().toPlainText().contains("void lighting("));
        choose(m_editor->field<QComboBox>("effect"), ownCodeChoice().label);
        QVERIFY(runsCode(look()));
    }

    void theLadderRunsTheCode()
    {
        m_editor->action("exponentLadder").trigger();
        const Cells cells = require(makeCells(m_editor->scene(), m_editor->document().assets()));
        QList<double> exponents;
        for (const Cell &cell : cells.list) {
            QVERIFY(runsCode(cell.scene.materials[0].look));
            exponents.append(std::get<double>(cell.scene.materials[0].look.unity->values["_Gloss"]));
        }
        QCOMPARE(exponents, (QList<double>{1, 10, 100, 1000, 10000}));
        QVERIFY(m_editor->find<QLabel>("sweepBarProblem").isHidden());
    }
};

GLINT_TEST(UnityCodePanelTest)
#include "unity_code_panel_test.moc"
