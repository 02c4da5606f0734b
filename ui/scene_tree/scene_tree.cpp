#include "ui/scene_tree/scene_tree.h"

#include "core/editing/edits.h"
#include "core/scene/shapes.h"
#include "ui/document/operations.h"
#include "ui/theme/theme.h"

#include <QDrag>
#include <QDropEvent>
#include <QHeaderView>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace glint {
namespace {

/// A drag of this type moves the selected node.
constexpr QLatin1StringView nodeMimeType("application/x-glint-node");

Id idOf(const QTreeWidgetItem *item)
{
    return item ? Id(item->data(SceneTree::NameColumn, Qt::UserRole).toUInt()) : Id::None;
}

/// Empty for a node's own row. A piece's row has its node's id.
QString pieceOf(const QTreeWidgetItem *item)
{
    return item ? item->data(SceneTree::NameColumn, Qt::UserRole + 1).toString() : QString();
}

/// Icons cannot be compared, so setting one always repaints.
void setLooks(QTreeWidgetItem &item, const QString &iconName, const QColor &color, bool isEnabled, bool isOn)
{
    const QStringList looks{iconName, isEnabled ? "eye" : "eye-off", isOn ? "on" : "off"};
    if (item.data(SceneTree::SwitchColumn, Qt::UserRole) == looks)
        return;
    item.setData(SceneTree::SwitchColumn, Qt::UserRole, looks);
    item.setData(SceneTree::SwitchColumn, Qt::AccessibleTextRole,
                 isEnabled ? SceneTree::tr("On") : SceneTree::tr("Off"));
    item.setIcon(SceneTree::NameColumn, icon(looks[0], isOn ? color : colors::faintText));
    item.setIcon(SceneTree::SwitchColumn, icon(looks[1], isOn ? colors::dimText : colors::faintText));
    item.setForeground(SceneTree::NameColumn, isOn ? colors::text : colors::faintText);
}

class Uneditable : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    QWidget *createEditor(QWidget *, const QStyleOptionViewItem &, const QModelIndex &) const override
    {
        return nullptr;
    }
};

} // namespace

QString iconNameOf(const Node &node)
{
    using namespace Qt::StringLiterals;
    if (node.entity)
        return u"package"_s;
    if (!node.light)
        return node.mesh.isEmpty() ? u"folder"_s : u"box"_s;
    return std::array{u"lightbulb"_s, u"sun"_s, u"flashlight"_s}[int(node.light->type)];
}

SceneTree::SceneTree(Document &document) : m_document(document)
{
    setObjectName("sceneTree");
    setAccessibleName(tr("Scene"));
    setFrameShape(QFrame::NoFrame);
    setColumnCount(2);
    setHeaderHidden(true);
    setIndentation(14);
    setIconSize({14, 14});
    setUniformRowHeights(true);
    setExpandsOnDoubleClick(false);
    setEditTriggers(DoubleClicked);
    setDragDropMode(DragDrop);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setItemDelegateForColumn(SwitchColumn, new Uneditable(this));
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(24);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    header()->resizeSection(SwitchColumn, 24);
    QPalette flat = palette();
    flat.setColor(QPalette::Base, colors::panel);
    setPalette(flat);

    connect(this, &QTreeWidget::itemSelectionChanged, this, &SceneTree::selectCurrent);
    connect(this, &QTreeWidget::itemChanged, this, &SceneTree::rename);
    setTextElideMode(Qt::ElideMiddle);
    connect(this, &QTreeWidget::itemExpanded, this, [this] {
        if (m_isFollowing)
            return;
        const QScopedValueRollback following(m_isFollowing, true);
        describeItems(m_document.scene().nodes, true);
    });
    connect(this, &QTreeWidget::itemDoubleClicked, this, [this](const QTreeWidgetItem *item) {
        if (!pieceOf(item).isEmpty())
            emit framingAsked();
    });
    connect(&document, &Document::sceneReplaced, this, &SceneTree::rebuild);
    connect(&document, &Document::sceneChanged, this, &SceneTree::refresh);
    connect(&document, &Document::selectionChanged, this, &SceneTree::showSelection);
    rebuild();
}

void SceneTree::startRename()
{
    if (QTreeWidgetItem *item = m_items.value(m_document.selection().node))
        editItem(item, NameColumn);
}

void SceneTree::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton || !toggleAt(event->pos()))
        QTreeWidget::mousePressEvent(event);
}

void SceneTree::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton || !toggleAt(event->pos()))
        QTreeWidget::mouseDoubleClickEvent(event);
}

// The base class would move and remove items itself, which is for the document to do.
void SceneTree::startDrag(Qt::DropActions)
{
    auto *data = new QMimeData;
    data->setData(nodeMimeType, {});
    auto *drag = new QDrag(this);
    drag->setMimeData(data);
    drag->setPixmap(currentItem()->icon(NameColumn).pixmap(iconSize(), devicePixelRatio()));
    drag->exec(Qt::MoveAction);
}

void SceneTree::dropEvent(QDropEvent *event)
{
    QTreeView::dropEvent(event); // NOLINT(bugprone-parent-virtual-call)
}

QStringList SceneTree::mimeTypes() const
{
    return {nodeMimeType};
}

bool SceneTree::dropMimeData(QTreeWidgetItem *parent, int index, const QMimeData *, Qt::DropAction)
{
    const Id id = m_document.selection().node;
    QTreeWidgetItem *moved = m_items.value(id);
    if (!moved)
        return false;
    const int from = (parent ? parent : invisibleRootItem())->indexOfChild(moved);
    const int row = std::max(0, index - (from >= 0 && from < index ? 1 : 0) - (parent ? 0 : 1));
    const Id holder = idOf(parent);
    m_document.edit(tr("Move Node"), [&](Scene &scene) { moveNode(scene, id, holder, row); });
    return true;
}

void SceneTree::refresh()
{
    const NodeList before = std::exchange(m_shown, m_document.scene().nodes);
    const QScopedValueRollback following(m_isFollowing, true);
    Rework rework;
    follow(*invisibleRootItem(), before, m_shown, true, rework);
    if (const quint64 revision = m_document.assets().revision();
        std::exchange(m_assetsRevision, revision) != revision)
        describeItems(m_shown, true);
    if (rework.hasNewRows)
        showSelection();
}

/// Touches only the rows of nodes that have changed.
void SceneTree::follow(QTreeWidgetItem &parent, const NodeList &before, const NodeList &after, bool isLit,
                       Rework &rework)
{
    const int firstRow = &parent == invisibleRootItem() ? 1 : 0;
    for (const auto &[index, was, now] : after.changesSince(before)) {
        const int row = firstRow + int(index);
        rework.hasNewRows = rework.hasNewRows || !was || !now;
        if (!now) {
            removeItem(*parent.child(row), rework);
        } else if (!was) {
            addItem(parent, row, *now, rework);
            describeItems({*now}, isLit);
        } else {
            follow(*parent.child(row), was->children, now->children, isLit && now->enabled, rework);
            if (was->children.isEmpty() && !now->children.isEmpty())
                parent.child(row)->setExpanded(true);
            if (was->enabled != now->enabled)
                describeItems({*now}, isLit);
            else
                describeItem(*now, isLit);
        }
    }
}

void SceneTree::removeItem(QTreeWidgetItem &item, Rework &rework)
{
    const std::function<void(const QTreeWidgetItem &)> forget = [&](const QTreeWidgetItem &gone) {
        if (m_items.value(idOf(&gone)) == &gone) // a node that has moved may have its new row already
            m_items.remove(idOf(&gone));
        if (gone.childCount() > 0)
            rework.unfolded.insert(idOf(&gone), gone.isExpanded());
        for (int row = 0; row < gone.childCount(); ++row)
            forget(*gone.child(row));
    };
    forget(item);
    delete &item;
}

void SceneTree::rebuild()
{
    const QScopedValueRollback following(m_isFollowing, true);
    m_items.clear();
    clear();

    m_camera = new QTreeWidgetItem(this, {tr("Camera")});
    m_camera->setIcon(NameColumn, icon("video", colors::dimText));
    m_camera->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    m_shown = m_document.scene().nodes;
    Rework rework;
    follow(*invisibleRootItem(), {}, m_shown, true, rework);
    showSelection();
}

void SceneTree::addItem(QTreeWidgetItem &parent, int row, const Node &node, const Rework &rework)
{
    const QTreeWidgetItem *former = m_items.value(node.id);
    const bool isUnfolded = former && former->childCount() > 0
                                ? former->isExpanded()
                                : rework.unfolded.value(node.id, !node.children.isEmpty());
    auto *item = new QTreeWidgetItem;
    item->setData(NameColumn, Qt::UserRole, std::to_underlying(node.id));
    item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable | Qt::ItemIsDragEnabled
                   | Qt::ItemIsDropEnabled);
    item->setToolTip(SwitchColumn, tr("Switch it on or off"));
    parent.insertChild(row, item);
    m_items.insert(node.id, item);
    for (const Node &child : node.children)
        addItem(*item, item->childCount(), child, rework);
    if (!piecesOf(node).isEmpty())
        item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    if (isUnfolded)
        item->setExpanded(true);
}

void SceneTree::describeItem(const Node &node, bool isLit)
{
    QTreeWidgetItem &item = *m_items[node.id];
    const bool isOn = isLit && node.enabled;
    item.setText(NameColumn, node.name);
    setLooks(item, iconNameOf(node), node.light ? colors::warning : colors::text, node.enabled, isOn);
    describePieces(node, item, isOn);
}

void SceneTree::describeItems(const NodeList &nodes, bool isLit)
{
    for (const Node &node : nodes) {
        describeItem(node, isLit);
        describeItems(node.children, isLit && node.enabled);
    }
}

QList<Piece> SceneTree::piecesOf(const Node &node) const
{
    const bool isRead =
        !node.mesh.isEmpty() && !isBuiltinMesh(node.mesh) && m_document.assets().isReady(node.mesh);
    const std::shared_ptr<const Model> model = isRead ? m_document.assets().modelSource()(node) : nullptr;
    return model ? model->pieces : QList<Piece>();
}

/// Their rows follow those of the node's children, and are made only once the node is unfolded.
void SceneTree::describePieces(const Node &node, QTreeWidgetItem &item, bool isLit)
{
    const QList<Piece> pieces = piecesOf(node);
    item.setChildIndicatorPolicy(pieces.isEmpty() ? QTreeWidgetItem::DontShowIndicatorWhenChildless
                                                  : QTreeWidgetItem::ShowIndicator);
    const int first = int(node.children.size());
    const int count = item.isExpanded() ? int(pieces.size()) : 0;
    while (item.childCount() > first + count)
        delete item.child(item.childCount() - 1);
    for (int i = 0; i < count; ++i) {
        QTreeWidgetItem *row = first + i < item.childCount() ? item.child(first + i) : new QTreeWidgetItem(&item);
        const bool isShown = glint::isVisible(node, pieces[i]);
        row->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        row->setText(NameColumn, pieces[i].name);
        row->setToolTip(NameColumn, pieces[i].name.toHtmlEscaped());
        row->setData(NameColumn, Qt::UserRole, std::to_underlying(node.id));
        row->setData(NameColumn, Qt::UserRole + 1, pieces[i].name);
        setLooks(*row, "square", colors::dimText, isShown, isLit && isShown);
    }
}

void SceneTree::showSelection()
{
    const QScopedValueRollback following(m_isFollowing, true);
    const Selection &selection = m_document.selection();
    QTreeWidgetItem *item = m_items.value(selection.node);
    if (item && !selection.piece.isEmpty() && !item->isExpanded()) {
        item->setExpanded(true);
        describeItems(m_document.scene().nodes, true);
    }
    for (int row = 0; item && !selection.piece.isEmpty() && row < item->childCount(); ++row)
        item = pieceOf(item->child(row)) == selection.piece ? item->child(row) : item;
    if (item) {
        setCurrentItem(item);
        scrollToItem(item);
    } else if (!m_camera->isSelected()) {
        clearSelection();
    }
}

void SceneTree::selectCurrent()
{
    if (m_isFollowing)
        return;
    const QTreeWidgetItem *item = selectedItems().value(0);
    if (!pieceOf(item).isEmpty()) {
        selectPiece(m_document, idOf(item), pieceOf(item));
        return;
    }
    Selection selection{idOf(item), m_document.selection().material};
    const Node *node = m_document.scene().node(selection.node);
    if (node && !node->mesh.isEmpty() && !materialsOf(*node).contains(selection.material))
        selection.material = materialsOf(*node).value(0, Id::None);
    m_document.select(selection);
    if (item == m_camera)
        emit cameraChosen();
}

void SceneTree::rename(const QTreeWidgetItem *item)
{
    if (m_isFollowing)
        return;
    const QString name = item->text(NameColumn).trimmed();
    const Id id = idOf(item);
    if (!name.isEmpty())
        m_document.edit(tr("Rename"), [&](Scene &scene) { renameNode(scene, id, name); });
    const QScopedValueRollback following(m_isFollowing, true);
    if (const Node *node = m_document.scene().node(id)) // the name may have been refused
        m_items[id]->setText(NameColumn, node->name);
}

void SceneTree::toggle(Id node, const QString &piece)
{
    const Node &toggled = *m_document.scene().node(node);
    const QList<Piece> pieces = piecesOf(toggled);
    const auto own = std::ranges::find(pieces, piece, &Piece::name);
    if (own == pieces.end()) {
        m_document.set({Setting::Group::Node, node, "enabled"}, !toggled.enabled);
        return;
    }
    const bool isShown = !glint::isVisible(toggled, *own);
    m_document.edit(isShown ? tr("Show Part") : tr("Hide Part"),
                    [&](Scene &scene) { showPiece(scene, node, *own, isShown); });
}

void SceneTree::toggleSelected()
{
    toggle(m_document.selection().node, m_document.selection().piece);
}

bool SceneTree::toggleAt(const QPoint &point)
{
    const QTreeWidgetItem *item = itemAt(point);
    if (!m_document.scene().node(idOf(item)) || columnAt(point.x()) != SwitchColumn)
        return false;
    toggle(idOf(item), pieceOf(item));
    return true;
}

} // namespace glint
