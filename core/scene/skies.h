#pragma once

#include "core/scene/property.h"

namespace glint {

/// In the order of a menu. The first is Glint's own studio; the others are photographs.
const QList<Choice> &builtinSkies();

/// The file that holds a sky's image: a built-in's is among the presets.
QString skyFile(const QString &image);

} // namespace glint
