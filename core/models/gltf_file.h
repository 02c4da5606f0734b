#pragma once

#include "core/models/import.h"

#include <QJsonObject>

#include <optional>

namespace glint {

/// The JSON of a glTF or GLB file, and the images inside it, for what Assimp does not pass on.
class GltfFile
{
public:
    /// The JSON stays empty unless the file names an extension of materials.
    explicit GltfFile(Import &import);

    const QJsonObject &json() const { return m_json; }
    /// An entry of one of the top-level lists; nothing if `index` is not the number of one.
    std::optional<QJsonObject> entry(const char *list, const QJsonValue &index) const;
    /// The bytes of an image that is a data URI or lies in a buffer; empty if they are not there.
    QByteArray bytesOfImage(const QJsonObject &image);

private:
    QByteArray bytesOfView(const QJsonObject &view);

    Import &m_import;
    QJsonObject m_json;
    std::optional<qint64> m_binaryStart; ///< Of a GLB's own buffer.
    QMap<int, QByteArray> m_decodedBuffers;
};

/// A JSON value as a whole number from 0 up.
std::optional<qint64> wholeNumberOf(const QJsonValue &value);

} // namespace glint
