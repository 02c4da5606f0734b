#pragma once

#include "core/compare/picture_difference.h"
#include "render/offscreen.h"

#include <variant>

namespace glint {

/// A picture that lies over a tile and has to be drawn apart from it: another cell, or its difference from one.
struct LayerOrder
{
    using Source = std::variant<View, QImage>;

    Source shown;
    std::optional<Source> subtracted;
    int gain = 1;
};

/// By tile. A layer that is no difference has only its picture.
using Layers = QMap<int, PictureDifference>;

/// Any thread may call it.
Layers drawLayers(const QMap<int, LayerOrder> &orders, Offscreen &offscreen);

} // namespace glint
