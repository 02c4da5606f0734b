#pragma once

#include "core/graph/edits/offers.h"

namespace glint {

class CanvasView;

/// Opens the search for a new node, which goes at a point of the canvas.
void searchForNode(CanvasView &view, QPoint position, const std::optional<graph::LooseEnd> &wire);

/// Wiring by keyboard: opens a search for what a socket is to be joined to. That is a node of the canvas, a new
/// one, or for an input a typed constant or nothing.
void searchForOtherEnd(CanvasView &view, const graph::LooseEnd &end);

} // namespace glint
