#pragma once

#include "core/json/reading.h"

namespace glint {

/// An object that names neither a file nor a gradient has the property's default gradient, if any.
Texture readTexture(const JsonAt &at, const Property &property, Problems &warnings);
/// Only a path, where that says it all. The path is spelt as the file `holder` should spell it.
Json textureJson(const Texture &texture, const QString &holder);

/// Whether the JSON is a texture that a reader of version 1 would draw otherwise.
bool isExtendedTexture(const Json &json);

} // namespace glint
