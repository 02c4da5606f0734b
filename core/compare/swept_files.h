#pragma once

#include <QString>

namespace glint {

/// The file that one of a sweep's values names, as it is written there; empty if it names none, or a preset.
QString sweptFile(const QString &key, const QString &value);

} // namespace glint
