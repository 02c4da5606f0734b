#pragma once

#include "core/json/json.h"

#include <QStringList>

namespace glint {

// The physical effects have grown since version 1 of the formats, whose readers would ignore what is new in them.

/// Whether a material with this built-in effect and values of these names needs version 2.
bool isBeyondVersionOne(const QString &effect, const QStringList &valueNames);

/// Whether a file's JSON holds such a material, or sweeps such a value.
bool usesPhysicalAdditions(const Json &file);

} // namespace glint
