#include "core/models/gltf_file.h"

#include "core/base/paths.h"
#include "core/models/file_search.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QtEndian>

namespace glint {
namespace {

constexpr qint64 glbJsonLengthAt = 12;
constexpr qint64 glbJsonAt = 20;
constexpr qint64 glbChunkHeaderBytes = 8;

/// Empty unless the file holds all of them.
QByteArray bytesOfFile(const QString &path, qint64 start, qint64 length)
{
    QFile file(path);
    const bool isThere = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly)
                         && length <= file.size() - start && file.seek(start);
    return isThere ? file.read(length) : QByteArray();
}

QByteArray bytesOfDataUri(const QString &uri)
{
    const qsizetype comma = uri.indexOf(',');
    const QByteArray data = uri.sliced(comma + 1).toLatin1();
    return uri.left(comma).endsWith(";base64") ? QByteArray::fromBase64(data)
                                               : QByteArray::fromPercentEncoding(data);
}

} // namespace

std::optional<qint64> wholeNumberOf(const QJsonValue &value)
{
    constexpr qint64 largest = qint64(1) << 53;
    const qint64 number = value.toInteger(-1);
    return number >= 0 && number <= largest ? std::optional(number) : std::nullopt;
}

GltfFile::GltfFile(Import &import) : m_import(import)
{
    const QByteArray header = bytesOfFile(import.file, 0, glbJsonAt);
    QByteArray text;
    if (header.startsWith("glTF")) {
        const qint64 length = qFromLittleEndian<quint32>(header.data() + glbJsonLengthAt);
        text = bytesOfFile(import.file, glbJsonAt, length);
        m_binaryStart = glbJsonAt + (length + 3) / 4 * 4 + glbChunkHeaderBytes;
    } else {
        text = bytesOfFile(import.file, 0, QFileInfo(import.file).size());
    }
    if (!text.contains("_materials_"))
        return;
    // Some exporters pad the text with zeros, or write names that are not UTF-8.
    text.truncate(text.lastIndexOf('}') + 1);
    if (!text.isValidUtf8())
        text = QString::fromUtf8(text).toUtf8();
    QJsonParseError error;
    m_json = QJsonDocument::fromJson(text, &error).object();
    if (error.error != QJsonParseError::NoError)
        import.warn("the materials' extensions are left out, since the JSON is damaged: " + error.errorString());
}

std::optional<QJsonObject> GltfFile::entry(const char *list, const QJsonValue &index) const
{
    const QJsonValue found = m_json.value(list).toArray().at(wholeNumberOf(index).value_or(-1));
    return found.isObject() ? std::optional(found.toObject()) : std::nullopt;
}

QByteArray GltfFile::bytesOfImage(const QJsonObject &image)
{
    if (const std::optional<QJsonObject> view = entry("bufferViews", image["bufferView"]))
        return bytesOfView(*view);
    const QString uri = image["uri"].toString();
    return uri.startsWith("data:") ? bytesOfDataUri(uri) : QByteArray();
}

QByteArray GltfFile::bytesOfView(const QJsonObject &view)
{
    const std::optional<QJsonObject> buffer = entry("buffers", view["buffer"]);
    const std::optional<qint64> start = view.contains("byteOffset") ? wholeNumberOf(view["byteOffset"]) : 0;
    const std::optional<qint64> length = wholeNumberOf(view["byteLength"]);
    if (!buffer || !start || !length)
        return {};
    const QString uri = buffer->value("uri").toString();
    if (uri.isEmpty())
        return m_binaryStart ? bytesOfFile(m_import.file, *m_binaryStart + *start, *length) : QByteArray();
    if (!uri.startsWith("data:")) {
        const QString path = findNamedFile(resolvePath(uri, m_import.file), m_import.file);
        m_import.dependOn(path);
        return bytesOfFile(path, *start, *length);
    }
    QByteArray &decoded = m_decodedBuffers[view["buffer"].toInt()];
    if (decoded.isEmpty())
        decoded = bytesOfDataUri(uri);
    return *length <= decoded.size() - *start ? decoded.sliced(*start, *length) : QByteArray();
}

} // namespace glint
