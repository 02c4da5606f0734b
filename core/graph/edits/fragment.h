#pragma once

#include "core/graph/code/draft_body.h"

namespace glint::graph {

// A fragment is a body whose steps are to go into another function: a new node's code, or what was copied.

/// The place in a function that stands for one of a fragment's inputs; empty if it has none.
QString placeFor(const Body &fragment, const Term &read, const Body &function, const Symbols &symbols);

/// Adds all of a fragment's steps, and gives them. An input that the function lacks becomes a constant.
QList<StepId> insertFragment(DraftBody &body, Body fragment);

/// Moves all that has a place.
void shiftPlacements(Body &body, const QList<StepId> &steps, QPoint by);

/// The code with a line of `#include`, unless it has that already.
QString withInclude(QString code, const QString &file);
QString withProperty(QString code, const QString &line);
/// Replaces whole names, but not members, and nothing in comments or labels.
QString withNames(QString code, const QHash<QString, QString> &names);

} // namespace glint::graph
