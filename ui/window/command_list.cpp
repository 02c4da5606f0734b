#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/window/command_words.h"
#include "ui/window/features.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QPainter>
#include <QPointer>
#include <QTreeWidget>

#include <algorithm>
#include <map>
#include <ranges>

namespace glint {
namespace {

bool startsWord(const QString &text, const QString &start)
{
    for (qsizetype at = -1; (at = text.indexOf(start, at + 1, Qt::CaseInsensitive)) >= 0;) {
        if (at == 0 || !text[at - 1].isLetter())
            return true;
    }
    return false;
}

struct Command
{
    QPointer<QAction> action;
    QString menuPath; ///< "Scene › Add"

    QString explanation() const
    {
        if (!action->statusTip().isEmpty())
            return action->statusTip();
        return action->toolTip() == action->iconText() ? QString() : action->toolTip();
    }

    /// Lower is better; nothing if a word is found nowhere.
    std::optional<int> rankFor(const QStringList &words) const
    {
        int rank = 0;
        for (const QString &word : words) {
            const std::optional<int> own = rankOf(word);
            if (!own)
                return std::nullopt;
            rank += *own;
        }
        return rank;
    }

    std::optional<int> rankOf(const QString &word) const
    {
        const QString name = action->iconText();
        const QString place = menuPath + ' ' + action->shortcut().toString(QKeySequence::NativeText);
        const QStringList others = ownWordsFor(word);
        const auto hasOther = [&](const QString &text) {
            return std::ranges::any_of(others, [&](const QString &other) { return startsWord(text, other); });
        };
        const std::array tests{name.startsWith(word, Qt::CaseInsensitive),
                               startsWord(name, word),
                               hasOther(name),
                               startsWord(place, word),
                               startsWord(explanation(), word),
                               hasOther(place),
                               (name + ' ' + place).contains(word, Qt::CaseInsensitive) && word.size() > 2};
        const auto passed = std::ranges::find(tests, true);
        return passed == tests.end() ? std::nullopt : std::optional(int(passed - tests.begin()));
    }
};

void collectCommands(const QWidget &menu, const QStringList &path, QList<Command> &commands)
{
    for (QAction *action : menu.actions()) {
        if (QMenu *inner = action->menu()) {
            emit inner->aboutToShow(); // some fill themselves only then
            collectCommands(*inner, path + QStringList{action->iconText()}, commands);
        } else if (!action->isSeparator() && action->isVisible()
                   && !std::ranges::contains(commands, QPointer(action), &Command::action)) {
            commands.append({action, path.mid(path.size() > 2 ? 1 : 0).join(u" › ")});
        }
    }
}

/// Every entry of every menu, narrowed as one types.
class CommandList : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(CommandList)

public:
    explicit CommandList(Workbench &workbench)
        : QWidget(&workbench, Qt::Popup), m_search(new QLineEdit), m_list(new QTreeWidget), m_note(new QLabel)
    {
        setObjectName("commandList");
        setAttribute(Qt::WA_DeleteOnClose);
        collectCommands(*workbench.menuBar(), {}, m_commands);

        m_search->setAccessibleName(tr("Search commands"));
        m_search->setPlaceholderText(tr("Type a command, a setting or a shortcut"));
        m_search->addAction(icon("search", colors::dimText), QLineEdit::LeadingPosition);
        connect(m_search, &QLineEdit::textChanged, this, &CommandList::filter);

        m_list->setAccessibleName(tr("Commands"));
        m_list->setColumnCount(3);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setFrameShape(QFrame::NoFrame);
        m_list->setFocusProxy(m_search);
        m_list->viewport()->setAutoFillBackground(false);
        m_list->header()->setStretchLastSection(false);
        m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        const int digit = fontMetrics().horizontalAdvance('0');
        m_list->header()->resizeSection(1, digit * 30);
        m_list->header()->resizeSection(2, digit * 13);
        connect(m_list, &QTreeWidget::itemClicked, this, &CommandList::runCurrent);
        connect(m_list, &QTreeWidget::currentItemChanged, this, &CommandList::explainCurrent);

        m_note->setTextFormat(Qt::PlainText);
        m_note->setForegroundRole(QPalette::PlaceholderText);
        m_note->setWordWrap(true);
        m_note->setFixedHeight(2 * fontMetrics().lineSpacing());

        auto *layout = new QVBoxLayout(this);
        layout->addWidget(m_search);
        layout->addWidget(m_list);
        layout->addWidget(m_note);
        resize(QSize(digit * 84, fieldHeight(fontMetrics()) * 18).boundedTo(workbench.size() * 0.85));
        move(workbench.mapToGlobal(QPoint((workbench.width() - width()) / 2, workbench.height() / 10)));
        filter();
        m_search->setFocus();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setPen(colors::faintText);
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }

    // Handles the keys that the search field ignores.
    void keyPressEvent(QKeyEvent *event) override
    {
        const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
        const QHash<int, int> steps{
            {Qt::Key_Up, -1}, {Qt::Key_Down, 1}, {Qt::Key_PageUp, -10}, {Qt::Key_PageDown, 10}};
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            runCurrent();
        else if (steps.contains(event->key()) && !m_shown.isEmpty())
            m_list->setCurrentItem(
                m_list->topLevelItem(std::clamp(row + steps[event->key()], 0, int(m_shown.size()) - 1)));
        else
            QWidget::keyPressEvent(event);
    }

private:
    void filter()
    {
        const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
        m_list->clear();
        std::multimap<int, Command> ranked;
        for (const Command &command : std::as_const(m_commands)) {
            if (const std::optional<int> rank = command.action ? command.rankFor(words) : std::nullopt)
                ranked.emplace(*rank, command);
        }
        m_shown.clear();
        std::ranges::copy(ranked | std::views::values, std::back_inserter(m_shown));
        for (const auto &[action, menuPath] : std::as_const(m_shown)) {
            auto *item =
                new QTreeWidgetItem(m_list, {action->iconText() + (action->isChecked() ? "  ✓" : ""), menuPath,
                                             action->shortcut().toString(QKeySequence::NativeText)});
            item->setForeground(0, action->isEnabled() ? colors::text : colors::faintText);
            item->setForeground(1, colors::dimText);
            item->setForeground(2, colors::accent);
            item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
        }
        m_list->setCurrentItem(m_list->topLevelItem(0));
        explainCurrent();
    }

    Command current() const { return m_shown.value(m_list->indexOfTopLevelItem(m_list->currentItem())); }

    void explainCurrent()
    {
        const Command command = current();
        m_note->setText(!command.action                ? tr("No such command")
                        : !command.action->isEnabled() ? tr("Not possible at the moment")
                                                       : command.explanation());
    }

    void runCurrent()
    {
        QAction *action = current().action;
        if (!action || !action->isEnabled())
            return;
        close();
        // Later, when the focus is back where the command expects it.
        QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
    }

    QLineEdit *m_search;
    QTreeWidget *m_list;
    QLabel *m_note;
    QList<Command> m_commands;
    QList<Command> m_shown; ///< One for each row.
};

} // namespace

void installCommandList(Workbench &workbench)
{
    workbench
        .addCommand(Workbench::Menu::Help, "findCommand", CommandList::tr("Find a &Command…"),
                    Qt::CTRL | Qt::SHIFT | Qt::Key_A, [&workbench] { (new CommandList(workbench))->show(); })
        ->setIcon(icon("search"));
}

} // namespace glint
