#pragma once

#include "core/scene/property.h"

#include <functional>

namespace glint {

/// One setting of a texture, which a key such as "_MainTex.wrap" names.
struct TexturePart
{
    Property property; ///< Its default is that of the texture's slot.
    std::function<Value(const Texture &)> get;
    std::function<void(Texture &, const Value &)> set;
};

/// Nothing if `texture`, as a value of the property `slot`, has no part of that name. Wrap, filter and sRGB read
/// as they are drawn, and a texture states them only where they differ from the slot's own.
std::optional<TexturePart> texturePart(const Property &slot, const Texture &texture, const QString &name);

} // namespace glint
