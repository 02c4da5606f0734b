#pragma once

#include "core/scene/model.h"

namespace glint {

/// The image that a model's file names, or for a name with a token of UDIM tiles, the path with Glint's.
QString findImage(const QString &written, const QString &modelFile);

/// Programs also name the tiles by one of them. Gives the path of them all if the material's UVs lie in them,
/// since not every number in a name is a tile's; else `file`.
QString withTiles(const QString &file, const Model &model, qsizetype material);

} // namespace glint
