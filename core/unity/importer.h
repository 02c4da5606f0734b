#pragma once

#include "core/scene/unity_link.h"

namespace glint::unity {

// A material has only an image and its tiling. How the image is read stands in the image's own .meta.

/// `slot` has what a shader of Glint's does to any image there. If `isExported`, it also does the converting.
void takeImporterSettings(Texture &texture, const Texture &slot, bool isExported);

/// `value`, which is to replace that of the link's property, as Unity will read it if it names another image.
Value asImported(const UnityLink &link, const QString &property, Value value);

/// Whether the image's Alpha Source is None, in a format that may have alpha.
bool dropsAlpha(const QString &image);

} // namespace glint::unity
