#include "ui/code/code_panel.h"

#include "core/authoring/effect_edits.h"
#include "core/authoring/literals.h"
#include "core/base/problem_list.h"
#include "core/conversion/pasted_code.h"
#include "core/scene/unity_link.h"
#include "core/shading/effects.h"
#include "ui/code/code_editor.h"
#include "ui/code/draft.h"
#include "ui/code/effect_commands.h"
#include "ui/code/find_bar.h"
#include "ui/code/hint_bar.h"
#include "ui/code/mistake_list.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTimer>
#include <QToolButton>

namespace glint {
namespace {

class CodePanel : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(CodePanel)

public:
    explicit CodePanel(Workbench &workbench)
        : m_workbench(workbench), m_draft(new Draft(workbench.document(), workbench.drawings().backend(), this)),
          m_editor(new CodeEditor), m_findBar(new FindBar(*m_editor)), m_commands(workbench, *m_draft, *m_editor),
          m_menu(workbench.menu(Workbench::Menu::Edit).addMenu(tr("&Effect")))
    {
        m_editor->setObjectName("codeEditor");
        m_editor->setAccessibleName(tr("The effect's code"));
        m_editor->setPlaceholderText(tr("Select a material, or choose Edit > Effect > New Effect."));
        m_editor->setContextMenuPolicy(Qt::CustomContextMenu);
        m_menu->setToolTipsVisible(true);
        setFocusProxy(m_editor);
        addFileCommands();
        addTextCommands();
        arrange();

        connect(m_editor, &CodeEditor::textChanged, this, [this] {
            if (!m_isShowing)
                m_draft->type(m_editor->document()
                                  ->toRawText()
                                  .replace(QChar::ParagraphSeparator, '\n')
                                  .replace(QChar::LineSeparator, '\n'));
        });
        connect(m_editor, &QWidget::customContextMenuRequested, this, &CodePanel::showMenu);
        connect(m_draft, &Draft::replaced, this, &CodePanel::showText);
        connect(m_draft, &Draft::checked, this, &CodePanel::showResult);
        connect(&workbench.document(), &Document::sceneChanged, this, &CodePanel::showOrigin);
        showResult();
    }

private:
    QAction *add(const QString &name, const QString &text, const QKeySequence &keys, const QString &toolTip,
                 const std::function<void()> &run)
    {
        QAction *action = m_workbench.addCommand(Workbench::Menu::Edit, name, text, keys, [this, run] {
            m_draft->settle();
            m_workbench.showPanel(this);
            m_editor->setFocus();
            run();
        });
        action->setToolTip(
            keys.isEmpty() ? toolTip : QString("%1 (%2)").arg(toolTip, keys.toString(QKeySequence::NativeText)));
        m_workbench.menu(Workbench::Menu::Edit).removeAction(action);
        m_menu->addAction(action);
        return action;
    }

    QAction *addTool(const QString &iconName, QAction *action)
    {
        action->setIcon(icon(iconName));
        m_tools.append(action);
        return action;
    }

    void addFileCommands()
    {
        add("editEffect", tr("&Edit the Code"), Qt::Key_F7, tr("Go to the code of the material's effect"), [] {});
        m_copy = add("copyEffect", tr("Edit a &Copy"), {},
                     tr("Give this material an effect of its own, starting from this one"),
                     [this] { m_commands.editCopy(); });
        addTool("file-plus", add("newEffect", tr("&New Effect"), {}, tr("Start a new effect from a template"),
                                 [this] { m_commands.startNew(); }));
        addTool("folder-open",
                add("openEffect", tr("&Open Effect…"), {}, tr("Give this material the effect in a .geffect"),
                    [this] { m_commands.open(); }));
        addTool("save", add("saveEffect", tr("&Save Effect"), {},
                            tr("Write the effect to a .geffect, or a Unity shader back to its file"),
                            [this] { m_commands.save(); }));
        add("saveEffectAs", tr("Save Effect &As…"), {}, tr("Write the effect to another .geffect"),
            [this] { m_commands.saveAs(); });
        QMenu *unused = m_menu->addMenu(tr("&Delete Unused Effect"));
        unused->setObjectName("unusedEffects");
        connect(unused, &QMenu::aboutToShow, this, [this, unused] { m_commands.listUnused(*unused); });
        m_convert = add(
            "convertEffect", tr("Con&vert to an Effect"), {},
            tr("Make an effect of a Unity shader: the one that is open, pasted or copied. This ends the link to Unity's files"),
            [this] { m_commands.convert(); });
        m_menu->addSeparator();
    }

    void addTextCommands()
    {
        m_promote =
            addTool("sliders-horizontal",
                    add("promoteNumber", tr("Make the Number a &Property"), Qt::CTRL | Qt::SHIFT | Qt::Key_M,
                        tr("Turn the number at the cursor into a slider"),
                        [this] { m_commands.promoteNumber(m_editor->textCursor().selectionStart()); }));
        m_comment = add("toggleComment", tr("Co&mment or Uncomment"), Qt::CTRL | Qt::Key_Slash,
                        tr("Switch the selected lines off or on"), [this] { m_editor->toggleComment(); });
        add("completeWord", tr("Complete the &Word"), Qt::CTRL | Qt::Key_Space,
            tr("List what can be written here"), [this] { m_editor->showCompletions(); });
        addTool("search", add("findInCode", tr("&Find in the Code"), QKeySequence::Find,
                              tr("Find text in the code"), [this] { m_findBar->open(); }));
        add("goToMistake", tr("&Go to the Next Mistake"), Qt::Key_F8, tr("Put the cursor where the code is wrong"),
            [this] { m_editor->goToNextMistake(); });
    }

    void arrange()
    {
        m_origin = new ElidedLabel;
        m_origin->setObjectName("effectOrigin");
        m_origin->setColor(colors::dimText);
        m_copyButton = textButton(m_copy);
        m_convertButton = textButton(m_convert);
        auto *bar = new QHBoxLayout;
        bar->setContentsMargins(8, 3, 4, 3);
        bar->setSpacing(4);
        bar->addWidget(m_origin, 1);
        for (QWidget *part : std::initializer_list<QWidget *>{m_findBar, m_convertButton, m_copyButton})
            bar->addWidget(part);
        for (QAction *tool : std::as_const(m_tools))
            bar->addWidget(iconButton(tool));

        m_mistakes = new MistakeList(*m_editor);

        auto *layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(bar);
        layout->addWidget(m_editor, 1);
        layout->addWidget(m_mistakes);
        layout->addWidget(new HintBar(m_workbench, *m_draft, *m_editor));
    }

    void showText(bool isAnotherEffect)
    {
        // The editor may spell odd spaces its own way, which is no edit.
        const QScopedValueRollback showing(m_isShowing, true);
        if (isAnotherEffect)
            m_editor->setPlainText(m_draft->text());
        else
            m_editor->replaceText(m_draft->text());
    }

    /// The shader's line by which it comes to include a file.
    int lineIncluding(QString file) const
    {
        const UnityCode &code = *m_draft->material()->look.unity->writtenCode();
        for (qsizetype steps = 0; steps < code.texts.size(); ++steps) {
            const auto use =
                std::ranges::find_if(code.includes, [&](const Result<QString> &one) { return one == file; });
            if (use == code.includes.end())
                break;
            const auto &[holder, written] = use.key();
            if (holder == code.file)
                return int(m_draft->text().left(m_draft->text().indexOf(written + '"')).count('\n')) + 1;
            file = holder;
        }
        return 1;
    }

    Problems inOwnText(Problems mistakes) const
    {
        for (Problem &mistake : mistakes) {
            if (m_draft->isUnityCode() && mistake.place.file != m_draft->name())
                mistake = {{m_draft->name(), lineIncluding(mistake.place.file)}, mistake.text()};
        }
        return mistakes;
    }

    void showResult()
    {
        const std::optional<Problem> &mistake = m_draft->mistake();
        m_isUnityText = mistake && !m_draft->isUnityCode() && unity::looksLikeUnityCode(m_draft->text());
        const Problems mistakes = mistake && !m_isUnityText ? listOf(*mistake) : Problems();
        m_editor->markMistakes(inOwnText(mistakes));
        m_editor->setEnabled(m_draft->material() != nullptr);
        if (mistake && m_editor->hasFocus()) // the message may have taken the place of the line being typed
            QTimer::singleShot(0, m_editor, &CodeEditor::ensureCursorVisible);
        if (m_isUnityText)
            m_mistakes->say(tr("This is a Unity shader. Convert to an Effect makes it draw."));
        else
            m_mistakes->list(mistakes, m_draft->name());
        showOrigin();
    }

    void showOrigin()
    {
        const Material *material = m_draft->material();
        const bool isUnityCode = m_draft->isUnityCode();
        const bool isBuiltIn = material && !isUnityCode && authoring::isBuiltIn(material->look);
        m_promote->setEnabled(!isUnityCode);
        m_copyButton->setVisible(isBuiltIn);
        m_convertButton->setVisible(m_isUnityText || isUnityCode);
        if (!material) {
            m_origin->clear();
            return;
        }
        if (isUnityCode) {
            m_origin->setText(QString("%1  ·  %2")
                                  .arg(QFileInfo(m_draft->name()).fileName(), material->isInOwnFile()
                                                                                  ? tr("Save to Unity writes it")
                                                                                  : tr("saved with the scene")));
            return;
        }
        const QString &name = material->look.effect.name;
        const QString place = isBuiltIn                      ? tr("built in; typing here makes a copy")
                              : material->look.linksEffect() ? name
                                                             : tr("saved with the scene");
        m_origin->setText(QString("%1  ·  %2").arg(effectLabel(name), place));
    }

    void showMenu(const QPoint &point)
    {
        if (!m_editor->textCursor().hasSelection())
            m_editor->setTextCursor(m_editor->cursorForPosition(point));
        QMenu *menu = m_editor->createStandardContextMenu(point);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (QAction *action : menu->actions()) {
            if (action->objectName() == "edit-undo" || action->objectName() == "edit-redo")
                menu->removeAction(action);
        }
        QAction *first = menu->actions().first();
        if (m_promote->isEnabled()
            && authoring::isAtNumber(m_draft->text(), m_editor->textCursor().selectionStart()))
            menu->insertAction(first, m_promote);
        menu->insertAction(first, m_comment);
        menu->popup(m_editor->viewport()->mapToGlobal(point));
    }

    Workbench &m_workbench;
    Draft *m_draft;
    CodeEditor *m_editor;
    FindBar *m_findBar;
    EffectCommands m_commands;
    QMenu *m_menu;
    QList<QAction *> m_tools;
    QAction *m_copy = nullptr;
    QAction *m_convert = nullptr;
    QAction *m_promote = nullptr;
    QAction *m_comment = nullptr;
    ElidedLabel *m_origin = nullptr;
    QPushButton *m_copyButton = nullptr;
    QPushButton *m_convertButton = nullptr;
    MistakeList *m_mistakes = nullptr;
    bool m_isShowing = false;
    bool m_isUnityText = false;
};

} // namespace

void installCodePanel(Workbench &workbench)
{
    workbench.addPanel("code", CodePanel::tr("Shader"), new CodePanel(workbench), {.share = 0.4});
}

} // namespace glint
