#pragma once

#include "core/graph/graph.h"

namespace glint::graph {

using NodeId = qsizetype;

/// One socket of a node: an index into its inputs or its outputs.
struct Port
{
    NodeId node = none;
    qsizetype index = 0;

    bool operator==(const Port &) const = default;
};

struct Input
{
    QString label;
    Type wanted; ///< Unknown where several types will do.
    Type type;   ///< Of what it has now, else the wanted one.
    std::optional<Port> source;
    Numbers constant; ///< Empty where there is a wire, and for an output that is left as it came.
    QList<QPoint> route;
    bool isColor = false;
    bool isFixed = false;    ///< The code passes this by name, so its wire cannot be changed.
    bool isOwnValue = false; ///< It is the value of a constant node, and has no socket.

    TermId term = none;        ///< What fills it.
    TermId routeHolder = none; ///< The term that keeps its route; none for a wire that cannot have one.
    QString place;             ///< Of the output node: what the function sets.
};

struct Output
{
    QString label;
    Type type;
    QString place; ///< Empty for a value that no variable holds.
};

struct Node
{
    enum class Kind { Input, Property, Constant, Operation, Swizzle, Variable, Code, Output };

    Kind kind = Kind::Operation;
    QString title;
    QString operation; ///< As the code spells it: "dot", "*", "s.normal". For a code node, all of its text.
    QString group;
    QString help;
    QString name; ///< Of the variable that holds it, if someone chose that.
    QStringList comments;
    QString mistake;
    QString property; ///< The one that it reads.
    QString function; ///< The key of the effect's own function that it calls.
    QList<Input> inputs;
    QList<Output> outputs;

    QPoint position;
    bool isFolded = false;
    bool canHavePicture = false;
    bool isFlat = false; ///< It depends on nothing but UVs, so its picture is a square and not a ball.

    QList<TermId> terms; ///< An input that is read in several places has one for each.
    StepId step = none;  ///< The statement whose whole value it is.

    bool isSource() const { return kind == Kind::Input || kind == Kind::Property; }
    bool showsPicture() const { return canHavePicture && !isFolded; }
};

/// One function as nodes and wires. A node comes after all that it reads, and the output node is the last.
struct Canvas
{
    SharedGraph graph;
    Function function;
    Body body; ///< With every node's place in it.
    QList<Node> nodes;
    QList<Frame> frames;

    NodeId output() const { return nodes.size() - 1; }
    const Input &input(Port port) const { return nodes[port.node].inputs[port.index]; }
    const Output &output(Port port) const { return nodes[port.node].outputs[port.index]; }
    /// Whether a wire leads from one node to the other, through any others.
    bool feeds(NodeId from, NodeId to) const;
    /// A node of an earlier canvas of the same function, if it can be told which this is now.
    std::optional<NodeId> counterpart(const Canvas &earlier, NodeId node) const;

    /// Writes where the nodes are into the body.
    void stampPlacements();
};

Canvas canvasOf(const SharedGraph &graph, const Function &function);

/// "Surface", "Vertex (Outline)", or a function's name.
QString titleOf(const Function &function);
QString titleOf(const HookKind &kind);

} // namespace glint::graph
