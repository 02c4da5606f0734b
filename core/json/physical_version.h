#pragma once

#include "core/json/json.h"

#include <QStringList>

namespace glint {

// The physical effects have grown since version 1 of the formats, whose readers would ignore what is new in them.

/// Whether a material with this built-in effect and values of these names needs version 2.
bool isBeyondVersionOne(const QString &effect, const QStringList &valueNames);

/// Whether a file's JSON holds such a material, or sweeps such a value.
bool usesPhysicalAdditions(const Json &file);

/// In a file of version 1, a value that has a lobe's name was left over from another effect. This switches the
/// lobes of such a material off, with a warning, so that it draws as it did.
void keepLobesOff(Json &json, const QString &file, Problems &warnings);

} // namespace glint
