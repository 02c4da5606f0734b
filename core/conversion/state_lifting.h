#pragma once

#include "core/language/parser.h"

namespace glint::unity {

// An effect has no global variables. These rewrite the checked code of a pass and its hooks so that it needs none.

/// Drops what Glint's generated functions work out for nothing: variables and members that no code reads.
void dropIdleWork(language::Module &module, const QList<const language::Declaration *> &hooks);

/// Gathers the statics in a struct, which each function that needs them takes as a parameter. A function that
/// begins by setting glintScene has the struct as a variable, and fills it.
void liftStatics(language::Module &module, const QList<const language::Declaration *> &hooks);

} // namespace glint::unity
