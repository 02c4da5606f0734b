#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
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

namespace glint {
namespace {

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
        const QString name = action->iconText();
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        const std::array places{name.left(words.value(0).size()), name, menuPath + ' ' + keys, explanation()};
        int rank = 0;
        for (const QString &word : words) {
            const auto *place = std::ranges::find_if(
                places, [&](const QString &text) { return text.contains(word, Qt::CaseInsensitive); });
            if (place == places.end())
                return std::nullopt;
            rank += int(place - places.begin());
        }
        return rank;
    }
};

void collectCommands(const QWidget &menu, const QStringList &path, QList<Command> &commands)
{
    for (QAction *action : menu.actions()) {
        if (QMenu *inner = action->menu()) {
            emit inner->aboutToShow(); // some fill themselves only then
            collectCommands(*inner, path + QStringList{action->iconText()}, commands);
        } else if (!action->isSeparator() && action->isVisible()) {
            commands.append({action, path.join(u" › ")});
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
        m_list->header()->resizeSection(1, digit * 22);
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
        resize(QSize(digit * 76, fieldHeight(fontMetrics()) * 18).boundedTo(workbench.size() * 0.85));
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

    // It gets the keys that the search field has no use for.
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
        m_shown = m_commands;
        m_shown.removeIf([&](const Command &command) { return !command.action || !command.rankFor(words); });
        std::ranges::stable_sort(m_shown, {}, [&](const Command &command) { return command.rankFor(words); });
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
