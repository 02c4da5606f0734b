#pragma once

#include "ui/document/document.h"

#include <QTreeWidget>

namespace glint {

/// The camera, the nodes and their models' pieces, in step with the document's selection.
class SceneTree : public QTreeWidget
{
    Q_OBJECT

public:
    enum Column { NameColumn, SwitchColumn };

    explicit SceneTree(Document &document);

    /// Lets the user type the selected node's name.
    void startRename();
    /// Switches the selected node on or off, or the selected piece.
    void toggleSelected();

signals:
    void cameraChosen();
    /// A piece was double-clicked.
    void framingAsked();

protected:
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void startDrag(Qt::DropActions actions) override;
    void dropEvent(QDropEvent *event) override;
    QStringList mimeTypes() const override;
    bool dropMimeData(QTreeWidgetItem *parent, int index, const QMimeData *data, Qt::DropAction action) override;

private:
    void refresh();
    bool hasShapeOf(const QTreeWidgetItem &parent, const QList<Node> &nodes) const;
    void rebuild();
    void addItems(QTreeWidgetItem &parent, const QList<Node> &nodes, const QHash<Id, bool> &unfolded);
    void describeItems(const QList<Node> &nodes, bool isLit);
    QList<Piece> piecesOf(const Node &node) const;
    void describePieces(const Node &node, QTreeWidgetItem &item, bool isLit);
    void toggle(Id node, const QString &piece);
    void showSelection();
    void selectCurrent();
    void rename(const QTreeWidgetItem *item);
    bool toggleAt(const QPoint &point);

    Document &m_document;
    QList<Node> m_shown;
    quint64 m_assetsRevision = 0;
    QHash<Id, QTreeWidgetItem *> m_items;
    QTreeWidgetItem *m_camera = nullptr;
    bool m_isFollowing = false; ///< The document is changing the tree, not the user.
};

/// The name of the icon that stands for a node.
QString iconNameOf(const Node &node);

} // namespace glint
