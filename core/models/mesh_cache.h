#pragma once

#include "core/models/assembly/import.h"
#include "core/scene/model.h"

namespace glint {

/// Keeps what the builder makes, so that a model opens at once the second time. Several processes may share it.
struct MeshCache
{
    QString builder;
    QString folder = standardFolder();
    qint64 maxBytes = qint64(4) << 30;

    static QString standardFolder();

    /// As readModel(), but through the builder wherever the file is large or its reader could crash.
    Result<Model> load(Import &import) const;
};

} // namespace glint
