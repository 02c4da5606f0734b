#pragma once

#include "app/cli/command.h"
#include "core/export/export.h"

namespace glint {

// What `export` and `verify` have in common.

/// `--target`, `--material` and `--option`.
QList<Option> exportOptions(bool needsTarget);
/// With no folder.
ExportRequest exportRequestOf(const Call &call);

} // namespace glint
