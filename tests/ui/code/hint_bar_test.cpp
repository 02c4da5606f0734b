#include "tests/support/effect_samples.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/code/code_editor.h"
#include "ui/document/document.h"
#include "ui/viewport/animator.h"
#include "ui/viewport/viewport.h"

#include <QLabel>
#include <QPushButton>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

class HintBarTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<EditorFixture> m_editor;

    CodeEditor &code() const { return m_editor->find<CodeEditor>("codeEditor"); }
    const Look &look() const { return m_editor->scene().materials.first().look; }

    void open(const QString &text) const
    {
        QVERIFY(m_editor->window().openDocument(m_editor->folder().write("own.geffect", text.toUtf8())));
        m_editor->press(Qt::Key_F7);
        QTRY_VERIFY(code().hasFocus());
    }

    QString shown() const
    {
        QString text;
        for (const QLabel *label : m_editor->find("codeHints").findChildren<QLabel *>())
            text += label->isVisible() ? label->text() : QString();
        return text;
    }

    QStringList marked() const
    {
        QStringList words;
        for (const QTextEdit::ExtraSelection &mark : code().extraSelections()) {
            if (mark.format.underlineStyle() == QTextCharFormat::DotLine)
                words.append(mark.cursor.selectedText());
        }
        return words;
    }

    QPushButton *button(const QString &label) const
    {
        for (QPushButton *candidate : m_editor->find("codeHints").findChildren<QPushButton *>()) {
            if (candidate->isVisible() && candidate->text() == label)
                return candidate;
        }
        return nullptr;
    }

    void push(const QString &label) const
    {
        QTRY_VERIFY2(button(label), qPrintable(label));
        click(*button(label));
    }

private slots:
    void init() { m_editor = std::make_unique<EditorFixture>(); }
    void cleanup() { m_editor.reset(); }

    void eachButtonMendsItsHint()
    {
        open(withLighting("diffuse = _Time.y;", "void surf(inout Surface s) { s.alpha = 0.5; }")
                 .replace("\n", "\r\n"));
        QTRY_VERIFY(m_editor->action("runTime").isChecked());
        m_editor->action("runTime").trigger();
        QTRY_COMPARE(marked(), (QStringList{"surf", "_Time"}));
        QTRY_VERIFY(shown().contains("Line 1</a>: nothing calls"));

        push("Rename It to surface");
        QVERIFY(look().effect.text.startsWith("void surface(inout Surface s) { s.alpha = 0.5; }\r\n"));
        QTRY_VERIFY(shown().contains("Line 1</a>: the material is opaque"));
        push("Cut Holes");
        QCOMPARE(look().alphaMode, AlphaMode::Cutout);
        m_editor->document().undoStack().undo();
        push("Make It Transparent");
        QCOMPARE(look().alphaMode, AlphaMode::Blend);
        push("Start Time");
        QTRY_VERIFY(m_editor->window().viewport().animator().time() > 0);
        QCOMPARE(shown() + marked().join(' '), "");

        m_editor->action("runTime").trigger();
        QTRY_VERIFY(shown().contains("Line 3</a>: time stands still"));
    }

    void aLoopsWarningFollowsTheValueAndYieldsToAMistake()
    {
        open(withLighting("for (int i = 0; i < _N; i++) diffuse++;",
                          R"(Properties { _N ("N", Range(1, 8)) = 8 })"));
        QCOMPARE(shown(), "");
        m_editor->document().set(findSettings(m_editor->scene(), "_N").value().first(), 300.0);
        QTRY_VERIFY(shown().contains("Line 3</a>: _N is 300"));
        QCOMPARE(marked(), QStringList{"for"});

        QTest::keyClick(&code(), '?');
        QTRY_COMPARE(shown(), "");
        QTest::keyClick(&code(), Qt::Key_Backspace);
        push("Widen the Range");
        QVERIFY(look().effect.text.contains("Range(1, 300)"));
        QCOMPARE(shown(), "");
    }
};

GLINT_TEST(HintBarTest)
#include "hint_bar_test.moc"
