#pragma once

#include "core/base/paths.h"
#include "core/base/problem.h"

#include <QByteArray>

namespace glint {

/// The most that a scene, material, entity or effect file may hold.
constexpr qint64 maxTextFileBytes = qint64(64) << 20;

Result<QByteArray> readBytes(const QString &file, qint64 maxBytes);

/// UTF-8, or whatever a byte order mark says.
Result<QString> readText(const QString &file);
/// Like readText(), for bytes that were read from `file`.
Result<QString> textOfFile(const QByteArray &bytes, const QString &file);

/// One of Glint's own compiled-in files, by its path under presets/.
QString presetText(const QString &path);

struct OutputFile
{
    QString path;
    QByteArray bytes;
    QString copyOf; ///< If set, the contents are that file's, which may be too large to hold.
};

} // namespace glint
