#include "ui/compare/panels/snapshots_panel.h"

#include "core/compare/snapshots.h"
#include "ui/compare/bars/buttons.h"
#include "ui/compare/panels/snapshot_list.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/widgets/color_format.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>

namespace glint {
namespace {

QLayout *section(const QString &title, const QList<QWidget *> &buttons, QWidget *content)
{
    auto *heading = new QHBoxLayout;
    heading->setSpacing(2);
    heading->addSpacing(2);
    heading->addWidget(new QLabel(title), 1);
    for (QWidget *button : buttons)
        heading->addWidget(button);
    auto *column = new QVBoxLayout;
    column->setSpacing(3);
    column->addLayout(heading);
    column->addWidget(content, 1);
    return column;
}

/// Says, across an empty table, why it is empty.
void addRemark(QTreeWidget &table, const QString &text)
{
    auto *row = new QTreeWidgetItem(&table, {text});
    row->setFlags(Qt::NoItemFlags);
    row->setForeground(0, colors::dimText);
    row->setFirstColumnSpanned(true);
}

} // namespace

SnapshotsPanel::SnapshotsPanel(Studio &studio, const CompareCommands &commands)
    : LazyPanel(studio), m_snapshots(new SnapshotList(studio)),
      m_table(makeTable("differences", {tr("Value"), "A", "B"})),
      m_decisions(makeTable("decisions", {tr("Choice"), tr("Note")}))
{
    m_restoreLook = flatButton("restoreSnapshot", "rotate-ccw", {}, tr("Make the selected snapshot the live look"),
                               [this] { m_snapshots->restoreCurrent(); });
    m_removeSnapshot = flatButton("deleteSnapshot", "trash-2", {}, tr("Delete the selected snapshot"),
                                  [this] { m_snapshots->removeCurrent(); });
    m_restoreValue =
        flatButton("restoreValue", "rotate-ccw", tr("Restore Value"),
                   tr("Give the live look the snapshot's value (double-click)"), [this] { restoreValue(); });
    m_reopen = flatButton("reopenDecision", "folder-open", tr("Reopen"),
                          tr("Show the decision's candidates again"), [this] {
                              editDecision(tr("Reopen Decision"), [](Scene &scene, int index) {
                                  scene.comparison = reopened(scene.decisions[index], scene.comparison);
                              });
                          });
    m_removeDecision = flatButton("deleteDecision", "trash-2", {}, tr("Delete the selected decision"), [this] {
        editDecision(tr("Delete Decision"), [](Scene &scene, int index) { scene.decisions.removeAt(index); });
    });
    m_table->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_decisions->header()->setSectionResizeMode(QHeaderView::Stretch);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 3, 6, 6);
    layout->setSpacing(8);
    layout->addLayout(
        section(tr("Snapshots"),
                {buttonFor(commands.pin), buttonFor(commands.picture), m_restoreLook, m_removeSnapshot},
                m_snapshots),
        5);
    layout->addLayout(section(tr("Differences"), {m_restoreValue}, m_table), 9);
    layout->addLayout(
        section(tr("Decisions"), {buttonFor(commands.keep), m_reopen, m_removeDecision}, m_decisions), 8);

    connect(m_snapshots, &QTreeWidget::currentItemChanged, this, &SnapshotsPanel::invalidate);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &SnapshotsPanel::displayButtons);
    connect(m_table, &QTreeWidget::itemDoubleClicked, this, &SnapshotsPanel::restoreValue);
    connect(m_decisions, &QTreeWidget::currentItemChanged, this, &SnapshotsPanel::displayButtons);
    connect(m_decisions, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem *row) {
        this->studio().document().edit(tr("Edit Decision"), [&](Scene &scene) {
            Decision &decision = scene.decisions[m_decisions->indexOfTopLevelItem(row)];
            decision.name = row->text(0);
            decision.note = row->text(1);
        });
    });
    connect(commands.keep, &QAction::triggered, this, &SnapshotsPanel::keepDecision);
    connect(commands.pin, &QAction::triggered, this, [this] {
        const Scene &scene = this->studio().scene();
        if (isVisible() || this->studio().viewing().isPresenting || scene.snapshots.isEmpty()
            || scene.comparison.mode == CompareMode::Snapshots)
            return;
        Workbench &workbench = this->studio().workbench();
        workbench.offer(tr("Pinned as %1. Change something, then click A/B.").arg(scene.snapshots.last().name),
                        tr("Show Snapshots"), [this, &workbench] { workbench.showPanel(this); });
        workbench.limitOffer([this, pinned = scene] { return this->studio().scene() == pinned; });
    });
}

void SnapshotsPanel::display()
{
    m_snapshots->display();
    displayDifferences();
    displayDecisions();
    displayButtons();
}

void SnapshotsPanel::displayButtons()
{
    const Snapshot *snapshot = m_snapshots->currentSnapshot();
    m_restoreLook->setEnabled(snapshot && snapshot->scene);
    m_removeSnapshot->setEnabled(snapshot);
    m_restoreValue->setEnabled(sideToRestore());
    const bool hasDecision = m_decisions->currentItem() && !studio().scene().decisions.isEmpty();
    m_reopen->setEnabled(hasDecision);
    m_removeDecision->setEnabled(hasDecision);
}

QStringList SnapshotsPanel::comparedNames() const
{
    const Comparison &comparison = studio().comparison();
    QStringList pair = comparison.mode == CompareMode::Snapshots ? comparison.shown.mid(0, 2) : QStringList();
    const Snapshot *selected = m_snapshots->currentSnapshot();
    if (pair.size() == 2 && (!selected || pair.contains(selected->name)))
        return pair;
    return selected ? QStringList{selected->name, {}} : QStringList();
}

void SnapshotsPanel::displayDifferences()
{
    const QStringList names = comparedNames();
    QList<Scene> compared;
    for (const QString &name : names) {
        const Snapshot *snapshot = studio().scene().snapshot(name);
        if (name.isEmpty() || (snapshot && snapshot->scene)) {
            compared.append(snapshot ? *snapshot->scene : studio().scene());
            compared.last().camera = {};
        }
    }
    if (m_table->topLevelItemCount() > 0 && names == m_names && compared == m_compared)
        return;
    m_names = names;
    m_compared = compared;
    m_table->clear();
    m_differences = compared.size() == 2 ? differencesBetween(compared[0], compared[1]) : QList<Difference>();
    m_table->setHeaderHidden(m_differences.isEmpty());
    m_table->setHeaderLabels({tr("Value"), snapshotLabel(names.value(0)), snapshotLabel(names.value(1))});
    for (const Difference &difference : std::as_const(m_differences)) {
        auto *row = new QTreeWidgetItem(
            m_table, {difference.name.text(), difference.sides[0].value.text, difference.sides[1].value.text});
        for (int column = 0; column < 3; ++column) {
            row->setToolTip(column, plainToolTip(row->text(column)));
            if (column > 0 && difference.sides[column - 1].value.swatch)
                row->setIcon(column, swatchIcon(toQColor(*difference.sides[column - 1].value.swatch)));
        }
    }
    if (names.isEmpty())
        addRemark(*m_table, studio().scene().snapshots.isEmpty() ? tr("Pin a snapshot, then change something.")
                                                                 : tr("Select a snapshot."));
    else if (m_differences.isEmpty())
        addRemark(*m_table,
                  compared.size() == 2 ? tr("No value differs.") : tr("A picture has no values to list."));
}

const Difference::Side *SnapshotsPanel::sideToRestore() const
{
    const QModelIndex current = m_table->currentIndex();
    if (!current.isValid() || current.row() >= m_differences.size())
        return nullptr;
    const qsizetype live = m_names.indexOf(QString());
    const Difference::Side &side =
        m_differences[current.row()].sides[live >= 0 ? 1 - live : current.column() == 2];
    return side.restore ? &side : nullptr;
}

void SnapshotsPanel::restoreValue()
{
    if (const Difference::Side *side = sideToRestore()) {
        const QString label = m_differences[m_table->currentIndex().row()].name.label;
        studio().document().tryEdit(tr("Restore %1").arg(label), side->restore);
    }
}

void SnapshotsPanel::displayDecisions()
{
    const QSignalBlocker blocker(m_decisions);
    const QList<Decision> &decisions = studio().scene().decisions;
    m_decisions->setHeaderHidden(decisions.isEmpty());
    if (m_decisions->topLevelItemCount() != decisions.size() || decisions.isEmpty()
        || m_decisions->topLevelItem(0)->isFirstColumnSpanned()) {
        m_decisions->clear();
        for (qsizetype i = 0; i < decisions.size(); ++i)
            m_decisions->setCurrentItem(new QTreeWidgetItem(m_decisions));
    }
    for (int i = 0; i < decisions.size(); ++i) {
        QTreeWidgetItem *row = m_decisions->topLevelItem(i);
        row->setFlags(row->flags() | Qt::ItemIsEditable);
        for (const auto &[column, text] : {std::pair(0, decisions[i].name), std::pair(1, decisions[i].note)}) {
            row->setText(column, text);
            row->setToolTip(column, plainToolTip(text));
        }
    }
    if (decisions.isEmpty())
        addRemark(*m_decisions, tr("Choose a cell, then keep it with a note."));
}

void SnapshotsPanel::keepDecision()
{
    // The presenting bar has a note field of its own.
    if (studio().viewing().isPresenting || !studio().keep({}))
        return;
    studio().workbench().showPanel(this);
    display();
    m_decisions->editItem(m_decisions->currentItem(), 1);
}

void SnapshotsPanel::editDecision(const QString &name, const std::function<void(Scene &, int)> &change)
{
    const int index = m_decisions->currentIndex().row();
    if (index >= 0 && index < studio().scene().decisions.size())
        studio().document().edit(name, [&](Scene &scene) { change(scene, index); });
}

} // namespace glint
