#pragma once

#include <QString>

namespace glint {

/// Changes whenever the file does, or a folder's list of files; empty if there is no such file.
QString fileStamp(const QString &file);

/// Whether it was changed so lately that its file system might give a further change the same time.
bool isJustChanged(const QString &file);

} // namespace glint
