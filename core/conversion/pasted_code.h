#pragma once

#include "core/scene/material.h"

namespace glint::unity {

/// Whether a text is more likely Unity's code than an effect.
bool looksLikeUnityCode(const QString &text);

/// A look that has the code of a whole shader, of any part of one, or of just a surface shader's functions. Its
/// lines keep their numbers.
Result<Look> lookOfPastedCode(const QString &file, const QString &text);

} // namespace glint::unity
