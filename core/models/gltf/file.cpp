#include "core/models/gltf/file.h"

#include "core/base/files.h"
#include "core/models/assembly/file_search.h"

#include <QFile>
#include <QFileInfo>
#include <QtEndian>
#include <meshoptimizer.h>

namespace glint::gltf {
namespace {

constexpr qsizetype glbHeaderBytes = 12;
constexpr qsizetype chunkHeaderBytes = 8;

qint64 wordIn(QByteArrayView bytes, qsizetype at)
{
    return qFromLittleEndian<quint32>(bytes.data() + at);
}

bool isDataUri(const QString &uri)
{
    return uri.startsWith("data:");
}

QByteArray bytesOfDataUri(const QString &uri)
{
    const qsizetype comma = uri.indexOf(',');
    const QByteArray data = QByteArray::fromPercentEncoding(uri.sliced(comma + 1).toLatin1());
    return uri.left(comma).endsWith(";base64") ? QByteArray::fromBase64(data) : data;
}

/// meshoptimizer takes it for granted that the stride suits the mode and the filter.
bool suitsStride(const QString &mode, const QString &filter, qint64 count, qint64 stride)
{
    if (mode != "ATTRIBUTES")
        return (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) && (stride == 2 || stride == 4)
               && filter == "NONE";
    if (filter == "OCTAHEDRAL" || filter == "COLOR")
        return stride == 4 || stride == 8;
    if (filter == "QUATERNION")
        return stride == 8;
    return (filter == "NONE" || filter == "EXPONENTIAL") && stride > 0 && stride <= 256 && stride % 4 == 0;
}

} // namespace

bool isGltf(const QString &file)
{
    QFile in(file);
    const QByteArray start = in.open(QIODevice::ReadOnly) ? in.read(4) : QByteArray();
    return start == "glTF" || QStringList{"gltf", "glb", "vrm"}.contains(QFileInfo(file).suffix().toLower());
}

Element meshoptOf(const Element &element)
{
    const Element ratified = element.extension("KHR_meshopt_compression");
    return ratified ? ratified : element.extension("EXT_meshopt_compression");
}

File::File(Import &import) : m_import(import), m_bytes(require(readBytes(import.file, maxModelFileBytes)))
{
    const bool isBinary = m_bytes.startsWith("glTF");
    m_top = Element::parse(isBinary ? splitChunks().toByteArray() : std::exchange(m_bytes, {}), import.file);
}

/// Gives the JSON.
QByteArrayView File::splitChunks()
{
    const auto need = [&](qint64 size) {
        if (size > m_bytes.size())
            m_import.fail(
                QString("the file is cut short: it has %1 of its %2 bytes").arg(m_bytes.size()).arg(size));
    };
    need(glbHeaderBytes + chunkHeaderBytes);
    need(wordIn(m_bytes, 8));
    const auto chunkAt = [&](qsizetype at) {
        need(at + chunkHeaderBytes + wordIn(m_bytes, at));
        return QByteArrayView(m_bytes).sliced(at + chunkHeaderBytes, wordIn(m_bytes, at));
    };
    const QByteArrayView json = chunkAt(glbHeaderBytes);
    const qsizetype end = glbHeaderBytes + chunkHeaderBytes + json.size();
    for (const qsizetype at : {end, (end + 3) / 4 * 4}) {
        if (QByteArrayView(m_bytes).mid(at + 4).startsWith(QByteArrayView("BIN\0", 4)))
            m_binaryChunk = chunkAt(at);
    }
    return json;
}

QByteArray File::readBuffer(const Element &buffer)
{
    const QString uri = buffer["uri"].text();
    if (isDataUri(uri))
        return bytesOfDataUri(uri);
    const QString path = findNamedFile(resolvePath(uri, m_import.file), m_import.file);
    m_import.dependOn(path);
    if (!QFileInfo(path).isFile())
        buffer["uri"].fail(QString("the model's data file \"%1\" is missing").arg(uri.left(200)));
    m_import.advance(0.05); // the builder's limits grow with what it opens
    return require(readBytes(path, maxModelFileBytes));
}

std::optional<QByteArrayView> File::buffer(const Element &index)
{
    const Element buffer = index.in("buffers");
    if (meshoptOf(buffer)["fallback"].asSwitch() == true)
        return std::nullopt;
    if (!buffer["uri"])
        return index.whole() == 0 ? m_binaryChunk : std::nullopt;
    if (!m_buffers.contains(index.whole()))
        m_buffers.emplace(index.whole(), readBuffer(buffer));
    return m_buffers[index.whole()];
}

QByteArrayView File::rangeOf(const Element &view)
{
    const QByteArrayView whole = buffer(view["buffer"]).value_or(QByteArrayView());
    const qint64 start = view["byteOffset"].whole(0);
    const qint64 length = view["byteLength"].whole();
    if (start + length > whole.size()) {
        view.fail(QString("the data is cut short: this needs %1 bytes of a buffer that has %2")
                      .arg(start + length)
                      .arg(whole.size()));
    }
    return whole.sliced(start, length);
}

QByteArray File::unpack(const Element &packed)
{
    constexpr qint64 greatestSaving = 2048; // a run of equal vertices costs 2 bits for 4 bytes of each of 256
    const QByteArrayView from = rangeOf(packed);
    const qint64 count = packed["count"].whole();
    const qint64 stride = packed["byteStride"].whole();
    const QString mode = packed["mode"].text();
    const QString filter = packed["filter"] ? packed["filter"].text() : "NONE";
    if (!suitsStride(mode, filter, count, stride) || count * stride > greatestSaving * from.size())
        packed.fail("the mode, filter, count and stride of this compressed data do not fit together");

    QByteArray bytes(count * stride, Qt::Uninitialized);
    const auto decode = mode == "ATTRIBUTES" ? meshopt_decodeVertexBuffer
                        : mode == "TRIANGLES"
                            ? static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexBuffer)
                            : static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexSequence);
    if (decode(bytes.data(), count, stride, reinterpret_cast<const uchar *>(from.data()), from.size()) != 0)
        packed.fail("this compressed data is damaged");
    static const QMap<QString, void (*)(void *, size_t, size_t)> filters{{"OCTAHEDRAL", meshopt_decodeFilterOct},
                                                                         {"QUATERNION", meshopt_decodeFilterQuat},
                                                                         {"EXPONENTIAL", meshopt_decodeFilterExp},
                                                                         {"COLOR", meshopt_decodeFilterColor}};
    if (filters.contains(filter))
        filters[filter](bytes.data(), count, stride);
    return bytes;
}

QByteArrayView File::view(const Element &index)
{
    const Element view = index.in("bufferViews");
    if (!meshoptOf(view))
        return rangeOf(view);
    if (!m_unpackedViews.contains(index.whole()))
        m_unpackedViews.emplace(index.whole(), unpack(meshoptOf(view)));
    return m_unpackedViews[index.whole()];
}

QString File::fileOf(const Element &image) const
{
    const QString uri = image["uri"].text().trimmed();
    return isDataUri(uri) ? QString() : resolvePath(uri, m_import.file);
}

QByteArray File::bytesOf(const Element &image)
{
    const QString uri = image["uri"].text().trimmed();
    return isDataUri(uri) ? bytesOfDataUri(uri) : view(image["bufferView"]).toByteArray();
}

} // namespace glint::gltf
