#pragma once

#include "core/models/assembly/import.h"

#include <chrono>

// The mesh builder is Glint's own program, run as `PROGRAM --build-mesh MODEL OUT`. It reports on standard output,
// one JSON object a line.

namespace glint {

constexpr QLatin1StringView builderOption("--build-mesh");

/// The child's side: it limits its own memory, and writes a .gmesh for the cache. Gives the exit status.
int builderMain(const QString &modelFile, const QString &output);

/// The parent's side. A bad model, a crash, a cancel or an overrun is a Rejection; false means that the fault was
/// not the model's, as on a full disk. The builder has `patience`, and two seconds for each megabyte that it
/// opens.
bool runBuilder(const QString &program, Import &import, const QString &output,
                std::chrono::milliseconds patience = std::chrono::seconds(30));

/// Takes over the sources and warnings that the builder recorded.
void adoptRecord(Import &import, const QString &record);

} // namespace glint
