#pragma once

#include "core/base/problem.h"

#include <QHash>
#include <nlohmann/json.hpp>

namespace glint::glb {

using Js = nlohmann::json;

/// A GLB while it is put together: its JSON, and its own buffer, which is the first.
class Document
{
public:
    explicit Document(QString file);

    Js json;

    /// Appends to one of the top-level lists, and gives the entry's number.
    int append(const char *list, Js entry);
    /// Gives where in the buffer the bytes start.
    qint64 addBytes(QByteArrayView bytes);
    enum class Target { None = 0, Vertices = 34962, Indices = 34963 };
    int addView(QByteArrayView bytes, Target target = Target::None);
    /// Makes the entry of an image hold these bytes, which are an image file's.
    void embedImage(int image, const QByteArray &bytes, const char *mimeType);
    /// The number of the image that holds these bytes, or -1.
    int findImage(const QByteArray &bytes) const { return m_images.value(bytes, -1); }
    void noteImage(int image, const QByteArray &bytes) { m_images.tryInsert(bytes, image); }

    /// Closes the gaps in the buffer that no view covers.
    void dropUnusedBytes();

    /// Says how the file differs from the scene. Each sentence is kept once.
    void note(const QString &sentence);
    const Problems &notes() const { return m_notes; }
    const QString &file() const { return m_file; }

    /// Lists the extensions that are in use, and gives the whole file. It throws a Rejection at one too large.
    QByteArray finish();

private:
    QString m_file;
    QByteArray m_buffer;
    QHash<QByteArray, int> m_images;
    Problems m_notes;
};

} // namespace glint::glb
