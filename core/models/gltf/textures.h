#pragma once

#include "core/models/gltf/file.h"
#include "core/scene/texture.h"

#include <QHash>

#include <expected>

namespace glint::gltf {

/// The infos of all of a material's textures.
QList<Element> textureInfosOf(const Element &material);

/// The file's numbers for the UV sets that a material's textures use. The colour map's comes first. Saved scenes
/// rely on that, as their own textures use the first set.
QList<int> uvSetsOf(const Element &material);
/// The file's number for the set that a texture's info names; -1 if that is no such number.
int uvSetOf(const Element &info);

/// Gives a texture the wrap and the filter of one of the file's samplers.
void takeSampler(const Element &sampler, Texture &texture);

/// Reads what glTF calls a textureInfo, and gathers the embedded images.
class Textures
{
public:
    /// Embedded images get their numbers in the order in which these materials name them. Saved scenes hold
    /// those numbers.
    Textures(File &file, const QList<Element> &materials);

    /// The texture, with the first set of UVs; or what is wrong with it.
    std::expected<Texture, QString> read(const Element &info);
    /// The image of one of the file's textures, or what is wrong with it.
    std::expected<ImageRef, QString> imageOf(const Element &texture);
    const QList<QByteArray> &embeddedImages() const { return m_images; }

private:
    int embed(const Element &index);

    File &m_file;
    QList<QByteArray> m_images;
    QHash<qint64, int> m_embedded; ///< Places in `m_images`, by the file's numbers.
};

} // namespace glint::gltf
