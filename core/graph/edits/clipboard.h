#pragma once

#include "core/graph/edits/edit.h"

namespace glint::graph {

struct Copied
{
    QString effect;     ///< The whole effect, with the nodes as its last function.
    QString statements; ///< For a text editor.
};

Result<Copied> copyNodes(const Canvas &canvas, const Nodes &nodes);

/// Brings along the properties, functions and includes that the nodes need and the effect lacks.
Result<Edit> paste(const Canvas &canvas, const QString &copiedEffect, QPoint position);

/// The copies have the same wires into them.
Result<Edit> duplicate(const Canvas &canvas, const Nodes &nodes);

} // namespace glint::graph
