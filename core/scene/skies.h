#pragma once

#include "core/scene/property.h"

namespace glint {

/// "builtin:studio" and the others, in the order of a menu.
const QList<Choice> &builtinSkies();

/// The file that holds a sky's image: a built-in's is among the presets.
QString skyFile(const QString &image);

} // namespace glint
