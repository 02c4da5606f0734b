#pragma once

#include "core/base/files.h"

#include <QStringList>

namespace glint {

// Glint notes in its cache what it has generated where, so the user's folder holds nothing but the output. A lost
// record only makes the next write more careful.

/// What a generated file was made from.
struct Maker
{
    enum class Job { Export, Save, CopyImage };

    Job job = Job::Export;
    QString source; ///< The document's file, or the image's.
    QString id;     ///< The scene's, if it has one.
};

/// Why the user might miss what `path` holds now, whose fingerprint is `present`. Empty if that is the maker's own
/// earlier output, untouched.
QString whyNotOwnOutput(const QString &path, const QByteArray &present, const Maker &maker);

/// Whether the record of `path` names this maker and no other, whatever the file holds now.
bool isRecordedFor(const QString &path, const Maker &maker);

/// The record to write once `path` has the fingerprint `content`; nothing if the one on disk says the same.
std::optional<OutputFile> recordOf(const QString &path, const QByteArray &content, const Maker &maker);

} // namespace glint
