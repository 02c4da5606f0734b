#pragma once

#include "core/language/syntax.h"
#include "core/scene/unity_code.h"

namespace glint::unity {

/// Looks in a pass's parsed code for a pow() of a dot product, which is how a highlight is written. A property is
/// preferred to a number, and a large number to a small one.
std::optional<CodeExponent> findExponent(const language::Declarations &parsed, const UnityCode &code,
                                         const QList<Property> &properties);

} // namespace glint::unity
