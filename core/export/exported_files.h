#pragma once

#include "core/base/files.h"

#include <QImage>
#include <QMap>

namespace glint {

/// An export's files as a check reads them back, by name. Each function throws a Rejection if it cannot.
class ExportedFiles
{
public:
    explicit ExportedFiles(const QList<OutputFile> &files);
    /// The files of an export on disk.
    explicit ExportedFiles(QString folder);

    bool has(const QString &name) const;
    QByteArray bytes(const QString &name) const;
    QString text(const QString &name) const { return QString::fromUtf8(bytes(name)); }
    QImage image(const QString &name) const;
    /// A Radiance file, as half floats.
    QImage floatImage(const QString &name) const;
    /// Six faces as one strip.
    QImage cube(const QStringList &faces) const;
    QStringList names() const;

private:
    QString m_folder;
    QMap<QString, QByteArray> m_files;
};

} // namespace glint
