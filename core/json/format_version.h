#pragma once

#include "core/json/json.h"

#include <QStringList>

namespace glint {

/// Whether a reader of version 1 would draw another picture of a file with this JSON.
bool needsVersionTwo(const Json &file);

/// Whether a material with this built-in effect and values of these names needs version 2.
bool isBeyondVersionOne(const QString &effect, const QStringList &valueNames);

/// In a file of version 1, a value that has a lobe's name was left over from another effect. This switches the
/// lobes of such a material off, with a warning, so that it draws as it did.
void keepLobesOff(Json &json, const QString &file, Problems &warnings);

} // namespace glint
