#pragma once

#include "core/language/syntax.h"

#include <QSet>

namespace glint::language {

/// The loops of some functions that neighbouring pixels may go through differently, or that only some of them
/// reach. Each function comes after those that it calls.
QSet<const Statement *> divergentLoops(const QList<Declaration *> &functions);

} // namespace glint::language
