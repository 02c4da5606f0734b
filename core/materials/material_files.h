#pragma once

#include "core/base/problem.h"
#include "core/scene/material.h"

namespace glint {

// A material that is kept in a file of its own, whatever that file's format.

/// The material has Home::File and no id.
Result<Material> readMaterialFile(const QString &path, Problems &warnings);

/// The material's unsaved edits: the names of a Unity file's properties, or else a look's parts.
QStringList editsOf(const Material &material);
/// Whether it has those, or edits that its file has no place for.
bool differsFromItsFile(const Material &material);
void discardEdits(Material &material);

/// The look that reading the material's file gives, in the version that the edits started from.
const Look &lookInFile(const Material &material);

/// Whether the material's own file and its effect's hold all of the material, so that a scene need store nothing.
bool isHeldByItsFiles(const Material &material);

} // namespace glint
