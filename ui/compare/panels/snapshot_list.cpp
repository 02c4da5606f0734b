#include "ui/compare/panels/snapshot_list.h"

#include "core/compare/line_up.h"
#include "core/compare/snapshots.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QHeaderView>
#include <QKeyEvent>

#include <algorithm>

namespace glint {
namespace {

constexpr QSize thumbnailSize(36, 27);

bool showTheSame(const Snapshot &a, const Snapshot &b)
{
    return a.scene == b.scene && a.picture == b.picture;
}

} // namespace

SnapshotList::SnapshotList(Studio &studio) : m_studio(studio)
{
    setObjectName("snapshotList");
    setAccessibleName(tr("Snapshots"));
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setFrameShape(QFrame::NoFrame);
    setMinimumHeight(48);
    setIconSize(thumbnailSize);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    auto *live = new QTreeWidgetItem(this, {snapshotLabel({})});
    live->setToolTip(0, tr("The scene as you are editing it"));
    connect(this, &QTreeWidget::itemChanged, this, &SnapshotList::take);
}

void SnapshotList::drawThumbnail(const Snapshot &snapshot)
{
    const auto draw = [snapshot, &assets = m_studio.document().assets()](Offscreen &offscreen) {
        const QSize size = thumbnailSize * 3;
        if (snapshot.picture.isEmpty())
            return offscreen.render(*snapshot.scene, size);
        return assets.image({snapshot.picture}).transform([&](const QImage &whole) {
            return placedPicture(whole, {}, size);
        });
    };
    m_studio.workbench().drawings().add(this, draw, [this, snapshot](const Result<QImage> &picture) {
        QIcon thumbnail = picture ? QIcon(QPixmap::fromImage(*picture)) : icon("triangle-alert", colors::warning);
        if (picture)
            thumbnail.addPixmap(QPixmap::fromImage(*picture), QIcon::Selected);
        const QSignalBlocker blocker(this);
        for (int i = 0; i < m_listed.size(); ++i) {
            if (showTheSame(m_listed[i], snapshot))
                topLevelItem(i + 1)->setIcon(0, thumbnail);
        }
    });
}

void SnapshotList::display()
{
    const QSignalBlocker blocker(this);
    const QList<Snapshot> snapshots = m_studio.scene().snapshots;
    QList<QIcon> thumbnails;
    for (int i = 1; i < topLevelItemCount(); ++i)
        thumbnails.append(topLevelItem(i)->icon(0));
    while (topLevelItemCount() > snapshots.size() + 1)
        delete topLevelItem(topLevelItemCount() - 1);
    for (int i = 0; i < snapshots.size(); ++i) {
        if (i + 1 == topLevelItemCount())
            setCurrentItem(new QTreeWidgetItem(this));
        QTreeWidgetItem *row = topLevelItem(i + 1);
        row->setFlags(row->flags() | Qt::ItemIsEditable);
        row->setText(0, snapshots[i].name);
        const auto known = std::ranges::find_if(m_listed, std::bind_front(showTheSame, snapshots[i]));
        row->setIcon(0, known == m_listed.end() ? QIcon() : thumbnails[known - m_listed.begin()]);
        if (known == m_listed.end())
            drawThumbnail(snapshots[i]);
    }
    m_listed = snapshots;

    const Comparison &comparison = m_studio.comparison();
    const QStringList shown = comparison.mode == CompareMode::Snapshots ? comparison.shown : QStringList{{}};
    for (int i = 0; i < topLevelItemCount(); ++i) {
        const int place = int(shown.indexOf(m_listed.value(i - 1).name));
        topLevelItem(i)->setCheckState(0, place >= 0 ? Qt::Checked : Qt::Unchecked);
        topLevelItem(i)->setText(1, place >= 0 && shown.size() > 1 ? cellLetter(place) : QString());
    }
}

void SnapshotList::take(QTreeWidgetItem *row)
{
    const QString name = m_listed.value(indexOfTopLevelItem(row) - 1).name;
    const Comparison &comparison = m_studio.comparison();
    QStringList shown = comparison.mode == CompareMode::Snapshots ? comparison.shown : QStringList{{}};
    if (!name.isEmpty() && row->text(0) != name) {
        m_studio.document().edit(tr("Rename Snapshot"),
                                 [&](Scene &scene) { renameSnapshot(scene, name, row->text(0)); });
    } else if ((row->checkState(0) == Qt::Checked) != shown.contains(name)) {
        if (shown.removeAll(name) == 0)
            shown.insert(shown.endsWith(QString()) ? shown.size() - 1 : shown.size(), name);
        m_studio.show(shown);
    }
    display();
}

const Snapshot *SnapshotList::currentSnapshot() const
{
    return m_studio.scene().snapshot(m_listed.value(currentIndex().row() - 1).name);
}

void SnapshotList::restoreCurrent()
{
    if (const Snapshot *snapshot = currentSnapshot())
        m_studio.restore(QString(snapshot->name));
}

void SnapshotList::removeCurrent()
{
    if (const Snapshot *snapshot = currentSnapshot()) {
        m_studio.document().tryEdit(tr("Delete Snapshot"),
                                    [name = snapshot->name](Scene &scene) { return removeSnapshot(scene, name); });
    }
}

/// Here Delete means the snapshot, not the selected node.
bool SnapshotList::event(QEvent *event)
{
    const auto *key = dynamic_cast<QKeyEvent *>(event);
    if (!key || (key->key() != Qt::Key_Delete && key->key() != Qt::Key_F2))
        return QTreeWidget::event(event);
    if (event->type() == QEvent::KeyPress && key->key() == Qt::Key_Delete)
        removeCurrent();
    else if (event->type() == QEvent::KeyPress && currentSnapshot())
        editItem(currentItem(), 0);
    event->accept();
    return true;
}

} // namespace glint
