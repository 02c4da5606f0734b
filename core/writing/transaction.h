#pragma once

#include "core/base/files.h"

#include <functional>

namespace glint {

/// Renames a file over another in one step. Gives the cause of a failure.
using Rename = std::function<std::optional<QString>(const QString &from, const QString &to)>;
std::optional<QString> renameOver(const QString &from, const QString &to);

/// Writes all of the files or none, making missing folders. Each is written in full beside its destination before
/// the first is renamed into place, so a kill leaves every file either old or new. If a rename fails, as on
/// Windows for a file that another program holds open, the earlier ones are taken back.
///
/// It looks at nothing that it replaces, so only Glint's own caches and records call it. The user's files go
/// through WriteGate.
Result<void> writeFiles(const QList<OutputFile> &files, const Rename &rename = renameOver);

} // namespace glint
