#pragma once

#include "core/graph/canvas.h"

namespace glint::graph {

/// A node for a term, with its kind, title and help, and no sockets yet.
Node describedNode(const Graph &graph, const Body &body, TermId term);

/// What each of a term's operands is called, and the type that it must have.
QList<Parameter> operandsOf(const Body &body, TermId term, const Symbols &symbols);

/// The places that the output node offers: what the function sets, and what it usually would.
QList<Write> outputPlaces(const Function &function, const Body &body, const Symbols &symbols);

/// "World normal" for `v.worldNormal`.
QString labelOfPlace(const QString &place);

/// Whether a float3 of that name is likely to be a colour.
bool namesColor(const QString &name);

} // namespace glint::graph
