#pragma once

#include "core/editing/settings.h"

namespace glint {

/// As findSettings(), for callers to whom no match is ordinary: listing what is possible takes time.
QList<Setting> matchKey(const Scene &scene, const QString &key);

/// A slot's texture with the image that a text named. It keeps its tiling.
Texture withImageOf(const Texture &slot, const Texture &named);

} // namespace glint
