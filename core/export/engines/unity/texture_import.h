#pragma once

#include "core/scene/scene.h"

namespace glint::engines {

/// How Unity must import an image. Unity decides this for a file, and Glint for a slot.
struct TextureImport
{
    enum class Content { Color, Linear, Normal };

    TextureImport() = default;
    TextureImport(const Property &property, const Texture &texture);

    Content content = Content::Color;
    Sampler sampler;
    TextureKind kind = TextureKind::Flat;
    bool isRamp = false; ///< Compression would band it.

    /// The part of a .meta that follows its GUID.
    QString metaText() const;
    /// What tells a second copy of an image from the first: "linear", "color, linearClamp".
    QString label() const;
    /// What to change in an existing .meta; empty if it suits.
    QString adviceOn(const QString &meta) const;

    bool operator==(const TextureImport &) const = default;
};

/// The import settings of the first slot of these materials that has the image.
TextureImport firstImport(const QList<Material> &materials, const ImageRef &image);

} // namespace glint::engines
