#pragma once

#include "core/language/parser.h"

namespace glint::language {

// HLSL lets code change its global variables, and even its uniforms. Neither of the printed languages needs to.

/// In a parsed module, makes a constant of each static that nothing changes. A uniform that is changed, or that
/// holds no floats, becomes a variable that starts as a uniform of floats.
void settleGlobals(Module &module);

/// What the code calls a uniform.
QString writtenName(const Declaration &uniform);

/// Whether parsed code may give a value to something of that name.
bool mayChange(const std::vector<Statement> &statements, const QString &name);

/// In a checked module, has each entry point begin by giving its statics their values.
void initializeStatics(Module &module, const QList<const Declaration *> &entries);

} // namespace glint::language
