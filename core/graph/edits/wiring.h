#pragma once

#include "core/graph/edits/edit.h"

namespace glint::graph {

/// Why a wire cannot join two sockets, as far as their types and the other wires tell; empty if it may.
QString refusalOf(const Canvas &canvas, Port from, Port to);

struct Wire
{
    Port from;
    Port to;
    QList<QPoint> route;
    std::optional<Port> takenFrom; ///< The input that it leaves.
};

Result<Edit> link(const Canvas &canvas, const Wire &wire);
Result<Edit> unlink(const Canvas &canvas, Port input);
/// In place of what the input has. Whole numbers stay whole where the code needs that.
Result<Edit> setConstant(const Canvas &canvas, Port input, const Numbers &numbers);
/// Whether only whole numbers make sense there.
bool takesWholeNumbers(const Canvas &canvas, Port input);

Result<Edit> removeNodes(const Canvas &canvas, const Nodes &nodes);

/// Names the variable that holds a node's value, or chooses a swizzle's letters. With no words, it has no name.
Result<Edit> renameNode(const Canvas &canvas, NodeId node, const QString &words);
Result<Edit> commentOn(const Canvas &canvas, NodeId node, const QString &words);

class Editing;
/// Wires a value to an input, through a swizzle if it is too long.
void connectValue(Editing &editing, TermId value, const Input &input, const QList<QPoint> &route = {});

} // namespace glint::graph
