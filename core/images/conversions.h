#pragma once

#include "core/scene/texture.h"

#include <QImage>

namespace glint {

// These take and give Format_RGBA8888, or Format_RGBA64 where they say so. They throw std::bad_alloc.

/// Filtered, with its colour and its alpha apart.
QImage resized(const QImage &image, const QSize &size, QImage::Format format);

/// Whether an image of either format has no colour, give or take the noise of compression.
bool isGrey(const QImage &image);

/// A normal map with all three channels, in the format of `image`. One that has them already is not copied.
QImage asNormalMap(const QImage &image, NormalForm form, double bumpDepth);

/// Whether a normal map's green points down, as DirectX has it; nothing if the image does not tell. Only one of
/// the two readings makes its slopes those of a surface.
std::optional<bool> hasGreenDown(const QImage &normalMap);

/// `color` with its alpha taken from `opacity`: from the alpha of that if it has any, else from its grey. The
/// smaller is enlarged. A null `color` is white.
QImage withOpacity(const QImage &color, const QImage &opacity);

enum class Transparency {
    None,
    Hard, ///< Holes, which are soft only at their edges.
    Soft,
};

Transparency transparencyOf(const QImage &image);

/// A grid of images of either format, by column and by row from the bottom. Where a tile is missing, the first
/// one's mean colour stands. Tiles shrink as far as the limit of an image's size needs.
QImage joinTiles(const QList<std::pair<QPoint, QImage>> &tiles, const QSize &grid);

} // namespace glint
