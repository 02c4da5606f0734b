#pragma once

#include "core/models/gltf_file.h"
#include "core/scene/texture.h"

#include <expected>

namespace glint {

/// A texture, and the number that its set of UVs has in the file.
struct GltfMap
{
    Texture texture;
    unsigned uvSet = 0;
};

/// Reads what glTF calls a textureInfo.
class GltfTextures
{
public:
    /// `images` are the model's embedded images. Those that are not among them yet are added at the end, since
    /// saved scenes name the others by their numbers.
    GltfTextures(GltfFile &file, QList<QByteArray> &images, const QString &modelFile);

    /// The map, or what is wrong with it.
    std::expected<GltfMap, QString> read(const QJsonValue &info);

private:
    std::expected<ImageRef, QString> imageOf(const QJsonObject &texture);

    GltfFile &m_file;
    QList<QByteArray> &m_images;
    QString m_modelFile;
    QMap<int, int> m_embedded; ///< Places in `m_images`, by the file's numbers.
};

/// A JSON list of exactly `count` numbers that a float can hold.
std::optional<QList<double>> numberListOf(const QJsonValue &value, qsizetype count);
/// One such number.
std::optional<double> floatOf(const QJsonValue &value);

} // namespace glint
