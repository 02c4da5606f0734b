#pragma once

#include "core/graph/code/symbols.h"

namespace glint::graph {

/// A kind of node that can be added: a `@node` tag in presets/shaders/nodes.hlsl or in the library.
struct NodeType
{
    QString title;
    QString group;
    QString help;
    QString name;    ///< For its result; empty if it has none.
    QString code;    ///< What it starts as.
    QString include; ///< The library's file that it needs.
};

/// Grouped, in the order of a menu.
const QList<NodeType> &nodeTypes();

/// The text that declares the properties which their code names.
const QString &nodePrototypes();

/// The node type that tells what a term does; null for one of the effect's own functions, and the like.
const NodeType *typeDoing(const Body &body, TermId term, const Symbols &symbols);

/// A name for a variable that holds a term's value.
QString nameForValue(const Body &body, TermId term, const Symbols &symbols);

/// `s`, `l` or `v` for Glint's three structs, as the node types' code calls them; else empty.
QString usualVariableFor(const Type &type);

} // namespace glint::graph
