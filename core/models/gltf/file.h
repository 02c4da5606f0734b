#pragma once

#include "core/models/assembly/import.h"
#include "core/models/gltf/element.h"

#include <map>

namespace glint::gltf {

/// Whether a file is a GLB or a glTF of version 2, as far as its name and its start tell.
bool isGltf(const QString &file);

/// The JSON of a .gltf or a .glb, and the bytes that it names. Bad input throws a Rejection.
class File
{
public:
    explicit File(Import &import);

    const Element &top() const { return m_top; }
    Import &import() const { return m_import; }

    /// Nothing for a buffer that only stands in for compressed data.
    std::optional<QByteArrayView> buffer(const Element &index);
    /// A buffer view's bytes, unpacked if they are compressed. They last as long as this object.
    QByteArrayView view(const Element &index);
    /// The file that an image names; empty if the image is embedded.
    QString fileOf(const Element &image) const;
    /// The bytes of an image that is embedded.
    QByteArray bytesOf(const Element &image);

private:
    QByteArrayView splitChunks();
    QByteArray readBuffer(const Element &buffer);
    QByteArrayView rangeOf(const Element &view);
    QByteArray unpack(const Element &packed);

    Import &m_import;
    QByteArray m_bytes;
    std::optional<QByteArrayView> m_binaryChunk;
    Element m_top;
    std::map<qint64, QByteArray> m_buffers;
    std::map<qint64, QByteArray> m_unpackedViews;
};

/// What a buffer or a buffer view says about meshoptimizer's compression, under either of its names.
Element meshoptOf(const Element &element);

} // namespace glint::gltf
