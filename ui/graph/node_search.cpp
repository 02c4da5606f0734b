#include "ui/graph/node_search.h"

#include "ui/theme/theme.h"
#include "ui/widgets/pop_over.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

namespace glint {
namespace {

/// Lower is better; nothing if a word is found nowhere.
std::optional<int> rankOf(const SearchEntry &entry, const QString &typed)
{
    const auto squeezed = [](const QString &text) {
        return text.toLower().remove(' ').replace("colour", "color");
    };
    if (const QString title = squeezed(entry.title.section(" (", 0, 0)); title.startsWith(squeezed(typed)))
        return title == squeezed(typed) ? 0 : 1;
    if (entry.code.startsWith(typed + '(', Qt::CaseInsensitive)
        || (!typed[0].isLetterOrNumber() && entry.code.section(' ', 1, 1) == typed))
        return 1;
    const std::array places{entry.title, entry.group + ' ' + entry.code.section('(', 0, 0), entry.help};
    int rank = 2;
    for (const QString &word : typed.split(' ')) {
        const auto *place = std::ranges::find_if(places, [&](const QString &text) {
            return text.toLower().replace("colour", "color").contains(squeezed(word));
        });
        if (place == places.end())
            return std::nullopt;
        rank += int(place - places.begin());
    }
    return rank;
}

class NodeSearch : public PopOver
{
public:
    NodeSearch(QWidget &parent, const QString &prompt, QList<SearchEntry> entries, TypedEntry typed)
        : PopOver(&parent), m_entries(std::move(entries)), m_typed(std::move(typed)), m_field(new QLineEdit),
          m_list(new QTreeWidget), m_help(new QLabel)
    {
        setObjectName("nodeSearch");
        m_field->setAccessibleName(prompt);
        m_field->setPlaceholderText(prompt);
        m_field->addAction(icon("search", colors::dimText), QLineEdit::LeadingPosition);
        connect(m_field, &QLineEdit::textChanged, this, &NodeSearch::narrow);

        m_list->setAccessibleName(tr("Nodes"));
        m_list->setColumnCount(2);
        m_list->setHeaderHidden(true);
        m_list->setIndentation(12);
        m_list->setFrameShape(QFrame::NoFrame);
        m_list->setFocusProxy(m_field);
        m_list->setMouseTracking(true);
        m_list->header()->setStretchLastSection(false);
        m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        connect(m_list, &QTreeWidget::itemClicked, this, &NodeSearch::take);
        connect(m_list, &QTreeWidget::itemEntered, this, &NodeSearch::explain);
        connect(m_list, &QTreeWidget::currentItemChanged, this, &NodeSearch::explain);

        m_help->setTextFormat(Qt::PlainText);
        m_help->setForegroundRole(QPalette::PlaceholderText);
        m_help->setAlignment(Qt::AlignTop);
        m_help->setWordWrap(true);
        m_help->setFixedHeight(3 * fontMetrics().lineSpacing());

        auto *layout = new QVBoxLayout(this);
        layout->setContentsMargins(6, 6, 6, 6);
        for (QWidget *part : std::initializer_list<QWidget *>{m_field, m_list, m_help})
            layout->addWidget(part);
        setFixedSize(fontMetrics().horizontalAdvance('0') * 46, fontMetrics().height() * 23);
        narrow();
        m_field->setFocus();
    }

protected:
    // It gets the keys that the field has no use for.
    void keyPressEvent(QKeyEvent *event) override
    {
        QTreeWidgetItem *current = m_list->currentItem();
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            take(current);
        else if (QTreeWidgetItem *next = !current                       ? nullptr
                                         : event->key() == Qt::Key_Down ? m_list->itemBelow(current)
                                         : event->key() == Qt::Key_Up   ? m_list->itemAbove(current)
                                                                        : nullptr)
            m_list->setCurrentItem(next);
        else
            PopOver::keyPressEvent(event);
    }

private:
    QTreeWidgetItem *itemFor(const SearchEntry &entry, bool showsGroup)
    {
        auto *item = new QTreeWidgetItem({entry.title, showsGroup ? entry.group : QString()});
        item->setData(0, Qt::UserRole, m_listed.size());
        item->setForeground(0, entry.isDimmed ? colors::faintText : colors::text);
        item->setForeground(1, colors::dimText);
        m_listed.append(entry);
        return item;
    }

    void listGroups()
    {
        QHash<QString, QTreeWidgetItem *> groups;
        for (const SearchEntry &entry : std::as_const(m_entries)) {
            QTreeWidgetItem *&group = groups[entry.group];
            group = group ? group : new QTreeWidgetItem(m_list, {entry.group});
            group->addChild(itemFor(entry, false));
        }
    }

    void narrow()
    {
        const QString typed = m_field->text().simplified();
        m_list->clear();
        m_listed.clear();
        m_list->setRootIsDecorated(typed.isEmpty());
        QList<std::pair<int, const SearchEntry *>> found;
        for (const SearchEntry &entry : std::as_const(m_entries)) {
            if (const std::optional<int> rank = typed.isEmpty() ? std::nullopt : rankOf(entry, typed))
                found.append({*rank, &entry});
        }
        std::ranges::stable_sort(found, {}, &std::pair<int, const SearchEntry *>::first);
        if (const std::optional<SearchEntry> made = m_typed ? m_typed(typed) : std::nullopt)
            m_list->addTopLevelItem(itemFor(*made, true));
        for (const auto &[rank, entry] : std::as_const(found))
            m_list->addTopLevelItem(itemFor(*entry, true));
        if (typed.isEmpty())
            listGroups();
        m_list->setCurrentItem(m_list->topLevelItem(0));
        if (!m_list->currentItem())
            m_help->setText(tr("No node that fits here has that name."));
    }

    void explain(const QTreeWidgetItem *item)
    {
        m_help->setText(item && item->childCount() == 0 ? m_listed[item->data(0, Qt::UserRole).toInt()].help
                                                        : QString());
    }

    void take(QTreeWidgetItem *item)
    {
        if (item && item->childCount() > 0) {
            item->setExpanded(!item->isExpanded());
        } else if (item) {
            const std::function<void()> choose = m_listed[item->data(0, Qt::UserRole).toInt()].choose;
            close();
            choose();
        }
    }

    QList<SearchEntry> m_entries;
    TypedEntry m_typed;
    QList<SearchEntry> m_listed;
    QLineEdit *m_field;
    QTreeWidget *m_list;
    QLabel *m_help;
};

} // namespace

QWidget &searchAmong(QWidget &widget, QPoint point, const QString &prompt, const QList<SearchEntry> &entries,
                     const TypedEntry &typed)
{
    auto *search = new NodeSearch(widget, prompt, entries, typed);
    search->showBeside(widget, {point, QSize(search->width(), 1)});
    return *search;
}

} // namespace glint
