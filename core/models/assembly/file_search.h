#pragma once

#include <QString>

namespace glint {

/// Finds a file that a model names, allowing for escapes, letter case, and folders of the machine that it was made
/// on. `path` is from resolvePath(). If there is no such file, this gives the place where it is best put.
QString findNamedFile(const QString &path, const QString &modelFile);

} // namespace glint
