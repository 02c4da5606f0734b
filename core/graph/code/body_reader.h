#pragma once

#include "core/graph/code/symbols.h"

namespace glint::graph {

/// Reads what stands between a function's braces. It takes anything: what is not straight-line code stays text.
Body readBody(const QString &text, Span inside, const Signature &function, const Symbols &symbols);

} // namespace glint::graph
