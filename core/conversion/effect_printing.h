#pragma once

#include "core/language/parser.h"

namespace glint::unity {

/// The hooks of some converted passes and all that they use, in the language of effects. It renames what is in the
/// modules, and throws a Rejection where code reads a picture that an effect does not have.
QString printAsEffect(const QList<language::Module *> &modules, const QList<const language::Declaration *> &hooks);

} // namespace glint::unity
