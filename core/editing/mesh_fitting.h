#pragma once

#include "core/assets/assets.h"

namespace glint {

/// Scales and moves a node so that its mesh fills the space that `old` did. Its children stay where they are.
void fitInto(Node &node, const Node &old, Assets &assets);

/// Sizes a new built-in shape and stands it beside `others`, inside which it would otherwise vanish.
void placeBeside(Node &node, const Box &others);

} // namespace glint
