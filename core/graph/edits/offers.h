#pragma once

#include "core/graph/catalog.h"
#include "core/graph/edits/edit.h"

namespace glint::graph {

/// A node that can be added to a canvas.
struct Offer
{
    NodeType type;
    bool isOwn = false; ///< Its code names the effect's own things, and the function's own parameters.
    QString obstacle;   ///< Why it cannot go on this canvas.
};

/// The socket that a wire came from when it asked for a node.
struct LooseEnd
{
    Port port;
    bool isInput = false;
};

/// The node types, and the effect's own properties, constants and functions. For a wire, only those that it fits.
QList<Offer> offersFor(const Canvas &canvas, const std::optional<LooseEnd> &wire = {});

/// With no position, it goes beside what it is wired to.
Result<Edit> addNode(const Canvas &canvas, const Offer &offer, std::optional<QPoint> position,
                     const std::optional<LooseEnd> &wire = {});

/// Adds a node that feeds an input, with its output at `end`.
Result<Edit> addNodeBefore(const Canvas &canvas, const Offer &offer, QPoint end, Port input);

/// Whether one would wire a value of that type to an input: it converts, and loses no more than an alpha.
bool suits(const Type &value, const Type &wanted);

} // namespace glint::graph
