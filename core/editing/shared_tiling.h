#pragma once

#include "core/scene/material.h"

namespace glint {

// Each map stores its own scale, offset and rotation. The maps that agree in all three share a tiling.

/// Whether a slot has a scale, an offset and a rotation.
bool hasTiling(const Property &slot);

/// The largest set of a look's maps that agree; of two such sets, the one that comes first. Clamped slots, such as
/// a matcap's, and maps on the second UVs are in none. A Unity file's shader has rules of its own, so none there.
QList<const Property *> mapsSharingTiling(const Look &look);

/// `texture`, as a new map in `slot`, with the tiling that the look's maps share.
Texture withSharedTiling(const Look &look, const Property &slot, Texture texture);

/// A setting of a material that stands for one part of each map that shares the tiling.
struct TilingSetting
{
    QString name;
    QString part;
    QString label;
    QString tooltip;
};

/// "tiling", "tilingOffset" and "tilingRotation".
const QList<TilingSetting> &tilingSettings();

} // namespace glint
