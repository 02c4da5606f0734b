#pragma once

#include "core/base/files.h"

#include <QImage>

namespace glint {

/// The formats in which a picture can be written.
QStringList pictureEndings();

/// The endings of the picture formats that have alpha.
QStringList transparentEndings();

/// In the format that the path's ending names.
Result<OutputFile> pictureFile(const QImage &picture, const QString &path);

} // namespace glint
