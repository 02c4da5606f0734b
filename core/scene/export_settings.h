#pragma once

#include "core/scene/property.h"

namespace glint {

/// What a scene remembers of its export.
struct ExportSettings
{
    QString target;
    QString folder;   ///< Absolute.
    QString material; ///< Empty for all.
    QMap<QString, QString> options;
    bool onSave = false;
    QList<ExportSettings> others; ///< Of targets that have a folder but are not chosen now.
    Extras extras;

    bool operator==(const ExportSettings &) const = default;
};

} // namespace glint
