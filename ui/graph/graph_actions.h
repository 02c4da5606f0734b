#pragma once

#include "ui/graph/node_commands.h"

#include <QKeySequence>
#include <QObject>

class QAction;
class QMenu;

namespace glint {

/// The canvas's commands, in Edit > Graph and in its context menus. Their keys work while the canvas has the
/// focus, and there they come before the window's own.
class GraphActions : public QObject
{
    Q_OBJECT

public:
    GraphActions(Workbench &workbench, CanvasView &view, QWidget &panel);

    QMenu &menu() const { return *m_menu; }
    QAction *action(const QString &name) const { return findChild<QAction *>(name); }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    enum class Needs { Canvas, Node };

    void add(const QString &name, const QString &text, const QList<QKeySequence> &keys, Needs needs,
             const QString &tip, const std::function<void()> &run);
    void addEditing();
    void addArranging();
    /// What a key does, if anything.
    std::function<void()> workOf(const QKeyEvent &key);
    void showMenu(const CanvasHit &hit, QPoint point);
    void addNodeEntries(QMenu &menu, graph::NodeId id);

    Workbench &m_workbench;
    CanvasView &m_view;
    GraphState &m_state;
    QWidget &m_panel;
    NodeCommands m_commands;
    QMenu *m_menu;
    QHash<QKeySequence, QAction *> m_byKey;
};

} // namespace glint
