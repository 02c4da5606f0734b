#include "core/authoring/effect_edits.h"
#include "core/base/files.h"
#include "core/export/export.h"
#include "core/writing/transaction.h"
#include "tests/support/effect_samples.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/code/code_editor.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/number_field.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

namespace {

/// Key by key, through the list of completions while that is open, as a keyboard's keys go.
void type(const QString &text)
{
    for (const QChar character : text) {
        QWidget *popup = QApplication::activePopupWidget();
        QWidget *target = popup ? popup : QApplication::focusWidget();
        if (character == '\n')
            QTest::keyClick(target, Qt::Key_Return);
        else if (character == '\t')
            QTest::keyClick(target, Qt::Key_Tab);
        else
            QTest::keyClick(target, character.toLatin1());
    }
}

} // namespace

class CodePanelTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<EditorFixture> m_editor;

    CodeEditor &code() const { return m_editor->find<CodeEditor>("codeEditor"); }
    const Look &look() const
    {
        return m_editor->scene().material(m_editor->document().selection().material)->look;
    }
    QString mistake() const
    {
        const auto &label = m_editor->find<QLabel>("codeMistake");
        return label.isVisible() ? label.text() : QString();
    }
    QString underlined() const
    {
        for (const QTextEdit::ExtraSelection &mark : code().extraSelections()) {
            if (mark.format.underlineStyle() == QTextCharFormat::WaveUnderline)
                return mark.cursor.selectedText();
        }
        return {};
    }
    void select(const QString &text) const
    {
        code().moveCursor(QTextCursor::Start);
        QVERIFY(code().find(text, QTextDocument::FindCaseSensitively));
    }
    int greenOfTheBall() const
    {
        const QImage picture = finishedPicture(m_editor->window().viewport());
        return picture.pixelColor(picture.rect().center()).green();
    }

private slots:
    void init()
    {
        m_editor = std::make_unique<EditorFixture>();
        const QString scene =
            m_editor->folder().write("ball.glint", R"({"glint": 1, "colorSpace": "gamma", "ambient": [0, 0, 0],
            "materials": {"Ball": {}}, "nodes": [{"mesh": "builtin:sphere", "segments": 16, "material": "Ball"},
            {"position": [0, 9, 0], "light": {"type": "directional"}}]})");
        QVERIFY(m_editor->window().openDocument(scene));
        m_editor->press(Qt::Key_F7);
        QTRY_VERIFY(code().hasFocus());
    }

    void cleanup() { m_editor.reset(); }

    void everyMistakeIsListedAndF8GoesToTheNext()
    {
        m_editor->action("newEffect").trigger();
        code().setPlainText("void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {\n"
                            "diffuse = typo;\ndiffuse = 1;\nspecular = ;\n}");
        QTRY_VERIFY(mistake().contains("Line 2</a>: unknown name")
                    && mistake().contains("Line 4</a>: expected a value"));
        const auto isWavy = [](const auto &mark) {
            return mark.format.underlineStyle() == QTextCharFormat::WaveUnderline;
        };
        QCOMPARE(std::ranges::count_if(code().extraSelections(), isWavy), 2);
        code().moveCursor(QTextCursor::Start);
        for (const int line : {2, 4, 2}) {
            m_editor->press(Qt::Key_F8);
            QCOMPARE(code().textCursor().blockNumber() + 1, line);
        }
    }

    void aNewEffectIsTypedBrokenMendedTunedAndExported()
    {
        m_editor->action("newEffect").trigger();
        m_editor->press(QKeySequence::SelectAll);
        type(
            "Properties {\n_Shine (\"Shine\", Range(0, 1)) = 0.2\n}\n"
            "void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {\ndiffuse = _Sh\t * l.col\t;\n}");
        QCOMPARE(code().toPlainText().section('\n', -2), "    diffuse = _Shine * l.color;\n}");
        QTRY_COMPARE(look().effect.text, code().toPlainText());
        QTRY_COMPARE(greenOfTheBall(), 51);

        select("l.color");
        type("s.uv");
        QTRY_VERIFY(mistake().contains("Line 5</a>: expected a float3, not a float2"));
        QCOMPARE(underlined(), "*");
        QCOMPARE(greenOfTheBall(), 51);
        QTRY_VERIFY(m_editor->bannerText().contains("New effect.geffect:5:"));

        select("s.uv");
        type("0.5");
        QTRY_COMPARE(greenOfTheBall() / 2, 12);
        QCOMPARE(mistake() + underlined() + m_editor->bannerText(), "");

        dragBy(m_editor->field<NumberField>("_Shine"), 60);
        const double shine = m_editor->number("_Shine");
        QCOMPARE_GT(shine, 0.3);
        code().setFocus();
        select("0.5");
        type("1");
        QTRY_VERIFY(std::abs(greenOfTheBall() - 255 * shine) < 1);

        m_editor->answerFileDialog(m_editor->folder().path());
        m_editor->action("exportNow").trigger();
        QTRY_VERIFY(m_editor->folder().read("Ball.frag").contains("uniform float _Shine;"));
    }

    void typingCopiesABuiltInEffectAndUndoTakesItBack()
    {
        // However slow the machine, these keys are one burst.
        m_editor->find<QTimer>("typingRest").setInterval(std::chrono::hours(1));
        const Look before = look();
        type("// a");
        QTRY_COMPARE(look().effect.name, "Blinn-Phong copy.geffect");
        type("b");
        m_editor->press(QKeySequence::Undo);
        QCOMPARE(look(), before);
        QCOMPARE(code().toPlainText(), before.effect.text);
        m_editor->press(Qt::CTRL | Qt::Key_Y);
        QVERIFY(code().toPlainText().startsWith("// ab//"));
    }

    void closingAsksAboutTheLastKeyAndSavesBrokenText()
    {
        type("{");
        m_editor->answerMessageBox(QMessageBox::Save);
        m_editor->restart();
        QVERIFY(m_editor->areAllAnswered());
        QVERIFY(m_editor->window().openDocument(m_editor->folder().path("ball.glint")));
        m_editor->action("editEffect").trigger();
        QVERIFY(code().toPlainText().startsWith("{//"));
        QVERIFY(mistake().contains("Line 1"));
    }

    // A native menu sends the window no click and no shortcut.
    void aSaveFromAnyMenuTakesTheLastKeys()
    {
        type("// just typed\n");
        m_editor->action("save").trigger();
        QVERIFY(m_editor->folder().read("ball.glint").contains("// just typed"));
        QVERIFY(!m_editor->document().isModified());
    }

    void aSavedFileFollowsAnotherEditor()
    {
        const QString file = m_editor->folder().path("own.geffect");
        m_editor->answerFileDialog(file);
        m_editor->action("saveEffect").trigger();
        QCOMPARE(look().effect.name, file);
        QCOMPARE(m_editor->folder().read("own.geffect"), code().toPlainText().toUtf8());

        // writeFiles() renames a new file over the old one, as careful editors do.
        VERIFY_OK(writeFiles({{file, withLighting("diffuse = typo;").toUtf8()}}));
        QTRY_COMPARE(underlined(), "typo");
        const QString mended = withLighting("diffuse = 0.4;").replace('\n', "\r\n");
        VERIFY_OK(writeFiles({{file, mended.toUtf8()}}));
        QTRY_COMPARE(look().writtenText(), mended);
        QCOMPARE(mistake(), "");

        code().setFocus();
        select("0.4");
        type("1");
        m_editor->press(QKeySequence::Save);
        QCOMPARE(m_editor->folder().read("own.geffect"), QString(mended).replace("0.4", "1").toUtf8());
    }

    void saveWritesAnOpenedEffect()
    {
        const QString text = withLighting("diffuse = 0.4;");
        QVERIFY(m_editor->window().openDocument(m_editor->folder().write("own.geffect", text.toUtf8())));
        code().setFocus();
        select("0.4");
        type("1");
        m_editor->press(QKeySequence::Save);
        QCOMPARE(m_editor->folder().read("own.geffect"), QString(text).replace("0.4", "1").toUtf8());
        QVERIFY(!m_editor->document().isModified());
    }

    void aPastedTutorialReachesTheLadder()
    {
        QApplication::clipboard()->setText(R"(
            half4 LightingGlossy(SurfaceOutput s, half3 lightDir, half3 viewDir, half atten) {
                half shine = pow(saturate(dot(s.Normal, normalize(lightDir + viewDir))), 48.0);
                return half4(_LightColor0.rgb * atten * (s.Albedo * saturate(dot(s.Normal, lightDir)) + shine), 1);
            }
            void surf(Input IN, inout SurfaceOutput o) { o.Albedo = tex2D(_MainTex, IN.uv_MainTex).rgb; })");
        m_editor->press(QKeySequence::SelectAll);
        m_editor->press(QKeySequence::Paste);
        QTRY_VERIFY(m_editor->find("convertEffectButton").isVisible());
        click(m_editor->find("convertEffectButton"));
        click(m_editor->find("bannerButton"));
        QCOMPARE(m_editor->number("_SpecPower"), 48);
        QCOMPARE(m_editor->scene().comparison.sweeps,
                 (QList<Sweep>{{"Ball._SpecPower", {"1", "10", "100", "1000", "10000"}}}));
    }

    void aShaderThatCannotBeConvertedCanBeMended()
    {
        m_editor->document().undoStack().setClean();
        QVERIFY(m_editor->window().openDocument(m_editor->folder().write(
            "a.shader",
            "Shader \"A\" { SubShader {\nCGPROGRAM\n#pragma surface surf Lambert vertex:bend\n"
            "struct Input { float3 viewDir; };\nvoid surf(Input IN, inout SurfaceOutput o) { o.Albedo = 0.25; }\nENDCG } }")));
        m_editor->action("convertEffect").trigger();
        QVERIFY(m_editor->bannerText().startsWith("a.shader:3:"));
        QCOMPARE(code().textCursor().blockNumber(), 2);
        code().replaceText(code().toPlainText().remove("vertex:bend"));
        m_editor->action("convertEffect").trigger();
        QVERIFY(code().toPlainText().contains("void lighting(Surface s"));
        QVERIFY(m_editor->bannerText().contains("ends the link"));
    }

    void editingKeysWork()
    {
        code().setPlainText("a = f(b[1]);\n    B;");
        m_editor->press(QKeySequence::SelectAll);
        m_editor->press(Qt::CTRL | Qt::Key_Slash);
        QCOMPARE(code().toPlainText(), "// a = f(b[1]);\n//     B;");
        m_editor->press(Qt::CTRL | Qt::Key_Slash);
        m_editor->press(Qt::Key_Backtab);
        QCOMPARE(code().toPlainText(), "a = f(b[1]);\nB;");

        code().goTo(6);
        QCOMPARE(code().extraSelections().value(2).cursor.selectionStart(), 10); // after the line and the "("

        m_editor->press(QKeySequence::Find);
        type("b");
        QCOMPARE(m_editor->find<QLabel>("findCount").text(), "2 found");
        type("\n");
        QCOMPARE(code().textCursor().selectedText(), "B");
        type("\n");
        QCOMPARE(code().textCursor().selectionStart(), 6);
        m_editor->press(Qt::Key_Escape);
        QVERIFY(code().hasFocus());

        code().setPlainText(withLighting("float level = 0.5; diffuse = level;"));
        select("0.5");
        m_editor->press(Qt::CTRL | Qt::SHIFT | Qt::Key_M);
        QVERIFY(code().toPlainText().contains("level = _Level;"));
        QVERIFY(m_editor->row("_Level").isVisible());
    }
};

GLINT_TEST(CodePanelTest)
#include "code_panel_test.moc"
