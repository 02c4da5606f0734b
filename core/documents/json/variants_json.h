#pragma once

#include "core/json/reading.h"

namespace glint {

/// One material's list in a scene's "materialVariants". Throws a Rejection at bad input.
Variants readVariants(const JsonAt &at, Problems &warnings);
Json variantsJson(const Variants &variants, const QString &holder);

} // namespace glint
