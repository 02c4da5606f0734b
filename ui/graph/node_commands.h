#pragma once

#include "ui/graph/canvas/hits.h"

#include <QCoreApplication>

namespace glint {

class CanvasView;
class GraphState;
class Workbench;

/// What can be done to the selected nodes. Each is one undo step, and needs a canvas.
class NodeCommands
{
    Q_DECLARE_TR_FUNCTIONS(NodeCommands)

public:
    NodeCommands(Workbench &workbench, CanvasView &view);

    bool copy();
    void paste();
    void duplicate();
    void remove();
    void rename();
    void comment();
    void fold();
    void unfold();
    void togglePictures();
    void toggleShownWire(std::optional<graph::Port> output = {});
    /// Of the current node's first constant, unless it is given another.
    void makeProperty(std::optional<graph::Port> input = {});
    void editProperty(graph::NodeId node);
    void removeProperty(graph::NodeId node);
    /// Goes into a function or a branch, or to a code node's text, or edits what the node is.
    void open(const CanvasHit &hit);
    void showCode(graph::NodeId node);
    QList<const graph::Function *> branchesOf(graph::NodeId node) const;

    void tidy();
    void addFrame();
    void addDot(const CanvasHit &wire, QPoint position);
    void removeDot(const CanvasHit &dot);
    void nudge(QPoint by);
    /// Selects the nearest node that way from the current one.
    void walk(QPoint direction, bool adds);

private:
    const graph::Canvas &canvas() const;

    Workbench &m_workbench;
    CanvasView &m_view;
    GraphState &m_state;
};

} // namespace glint
