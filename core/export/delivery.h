#pragma once

#include "core/export/export.h"
#include "core/writing/write_gate.h"

namespace glint {

/// An export's files for a WriteGate. Each may replace only what the same scene, or the same image, put there.
QList<FileWrite> exportWrites(const Export &made, const Scene &scene);

} // namespace glint
