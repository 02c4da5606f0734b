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
    /// What one refresh learns as it goes.
    struct Rework
    {
        QHash<Id, bool> unfolded; ///< Of the rows that it has removed.
        bool hasNewRows = false;
    };

    void refresh();
    void follow(QTreeWidgetItem &parent, const NodeList &before, const NodeList &after, bool isLit,
                Rework &rework);
    void rebuild();
    void addItem(QTreeWidgetItem &parent, int row, const Node &node, const Rework &rework);
    void removeItem(QTreeWidgetItem &item, Rework &rework);
    void describeItem(const Node &node, bool isLit);
    void describeItems(const NodeList &nodes, bool isLit);
    QList<Piece> piecesOf(const Node &node) const;
    void describePieces(const Node &node, QTreeWidgetItem &item, bool isLit);
    void toggle(Id node, const QString &piece);
    void showSelection();
    void selectCurrent();
    void rename(const QTreeWidgetItem *item);
    bool toggleAt(const QPoint &point);

    Document &m_document;
    NodeList m_shown;
    quint64 m_assetsRevision = 0;
    QHash<Id, QTreeWidgetItem *> m_items;
    QTreeWidgetItem *m_camera = nullptr;
    bool m_isFollowing = false; ///< The document is changing the tree, not the user.
};

/// The name of the icon that stands for a node.
QString iconNameOf(const Node &node);

} // namespace glint
