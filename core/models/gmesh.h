#pragma once

#include "core/models/assembly/import.h"
#include "core/scene/model.h"

#include <QIODevice>

// docs/models.md has the layout.

namespace glint {

/// Texture paths are stored relative to `holder`. `build` is kept for the cache. False if `out` refuses the bytes.
bool writeGmesh(QIODevice &out, const Model &model, const QString &holder, const QString &build = {});

/// Checks all that it reads, and rejects a damaged file. `holder` is where relative paths start, and the file that
/// embedded images are said to be in.
Model readGmesh(const QString &file, const QString &holder, QString *build = nullptr);

} // namespace glint
