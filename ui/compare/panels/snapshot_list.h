#pragma once

#include "ui/compare/studio/studio.h"

#include <QTreeWidget>

namespace glint {

/// The live look and the snapshots, with thumbnails. Those that are ticked are shown; a name is edited in place.
class SnapshotList : public QTreeWidget
{
    Q_OBJECT

public:
    explicit SnapshotList(Studio &studio);

    void display();
    /// Null on the live look's row.
    const Snapshot *currentSnapshot() const;
    void restoreCurrent();
    void removeCurrent();

protected:
    bool event(QEvent *event) override;

private:
    void take(QTreeWidgetItem *row);
    void drawThumbnail(const Snapshot &snapshot);

    Studio &m_studio;
    QList<Snapshot> m_listed;
};

} // namespace glint
