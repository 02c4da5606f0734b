#pragma once

#include "core/graph/code/draft_body.h"

namespace glint::graph {

/// Makes a body print as code that has its data flow. It moves as few steps as it must, keeps a copy of a variable
/// that is read after it has changed, follows changes of type, and writes unnamed values where they are used. It
/// throws a Rejection if no order of the steps will do.
void settle(DraftBody &body);

} // namespace glint::graph
