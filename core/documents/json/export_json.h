#pragma once

#include "core/json/reading.h"
#include "core/scene/export_settings.h"

namespace glint {

ExportSettings readExportSettings(const JsonAt &at, Problems &warnings);
Json exportSettingsJson(const ExportSettings &settings, const QString &holder);

} // namespace glint
