#pragma once

#include "core/compare/differences.h"
#include "ui/compare/bars/commands.h"
#include "ui/compare/panels/lazy_panel.h"

class QToolButton;

namespace glint {

class SnapshotList;

/// The snapshots, the values in which two of them differ, and the decisions that were kept.
class SnapshotsPanel : public LazyPanel
{
    Q_OBJECT

public:
    SnapshotsPanel(Studio &studio, const CompareCommands &commands);

private:
    void display() override;
    void displayButtons();

    /// A and B; or the selected snapshot and the live look, if it is neither.
    QStringList comparedNames() const;
    void displayDifferences();
    /// The side that is not live; between two snapshots, the one in the current column.
    const Difference::Side *sideToRestore() const;
    void restoreValue();

    void displayDecisions();
    void keepDecision();
    void editDecision(const QString &name, const std::function<void(Scene &, int)> &change);

    SnapshotList *m_snapshots;
    QTreeWidget *m_table;
    QTreeWidget *m_decisions;
    QToolButton *m_restoreLook = nullptr;
    QToolButton *m_removeSnapshot = nullptr;
    QToolButton *m_restoreValue = nullptr;
    QToolButton *m_reopen = nullptr;
    QToolButton *m_removeDecision = nullptr;
    QStringList m_names;
    QList<Scene> m_compared;
    QList<Difference> m_differences;
};

} // namespace glint
