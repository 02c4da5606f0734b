#pragma once

#include "core/base/problem.h"

#include <QByteArray>
#include <QStringList>

namespace glint {

/// Tells two contents apart. It is blind to line endings, which version control changes.
QByteArray fingerprint(QByteArray bytes);

/// The contents that a file had at one reading or writing. It never changes, and says nothing of the file now.
struct FileVersion
{
    QByteArray fingerprint;
    quint64 serial = 0; ///< Greater for each later reading or writing of any file in this process; 0 for none.
    QString text;       ///< Empty for a Unity file, whose Origin keeps the bytes.

    /// The version of a file that has just been read or written.
    static FileVersion of(const QByteArray &bytes, QString text = {});
};

/// A text file as it is now.
Result<FileVersion> readVersion(const QString &file);

/// Ties a part of a scene to the version of its file that its edits started from. Two parts that hold the same are
/// equal whatever their links say.
struct FileLink
{
    FileVersion version;
    /// What both the user and another program have changed, where the part holds the user's. Saving then asks.
    QStringList clashes;
    bool isLeftAlone = false; ///< The user has chosen to keep the link while the file cannot be read.

    bool operator==(const FileLink &) const { return true; }
};

} // namespace glint
