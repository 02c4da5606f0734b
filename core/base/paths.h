#pragma once

#include <QString>

namespace glint {

/// A path that a file holds, made absolute. "preset:" names a compiled-in file; backslashes separate folders.
/// The path starts where `holder` really lies, by whatever symbolic links that was reached.
QString resolvePath(const QString &written, const QString &holder);

/// The inverse of resolvePath(): how the file `holder` should spell `path`.
QString relativePath(const QString &path, const QString &holder);

/// The one spelling of a path that has no symbolic link in it. The file need not exist.
QString realPath(const QString &path);

/// Whether `path` is `place`, or lies below it. Both are real paths.
bool isWithin(const QString &path, const QString &place);

bool isPresetPath(const QString &path);
/// Neither a preset nor a built-in's name.
bool isUserFile(const QString &path);

/// A name with all that a file name cannot hold on some system replaced.
QString safeFileName(const QString &name);

} // namespace glint
