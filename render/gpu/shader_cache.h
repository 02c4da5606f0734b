#pragma once

#include <QByteArray>

namespace glint {

// Compiled shaders on disk, each found by its recipe: all that went into it. Any thread may use them.

/// Empty if there is none, or if it is damaged.
QByteArray readCachedShader(const QByteArray &recipe);
/// Without the cache Glint is only slower, so a failure to write it is no error.
void writeCachedShader(const QByteArray &recipe, const QByteArray &shader);

} // namespace glint
