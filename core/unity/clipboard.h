#pragma once

#include "core/base/problem.h"
#include "core/scene/material.h"

namespace glint::unity {

/// A Properties block with the look's values as the defaults.
QString copiedBlock(const Look &look);

/// Takes a Properties block, its declarations alone, or a whole shader. A look that has a Unity file, or all of
/// those properties, takes their values; any other becomes a preview of the block. Changes nothing on failure.
Result<void> pasteBlock(Look &look, const QString &text, Problems &warnings);

} // namespace glint::unity
