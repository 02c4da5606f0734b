#pragma once

#include "core/assets/assets.h"
#include "tests/support/folder.h"

namespace glint::test {

/// Scenes that between them use all that a standalone export can hold. Each has one material, "M", on its first
/// node.
QStringList exportCaseNames();

/// Writes the case and the files that it names into a folder, and opens it.
Scene openExportCase(const QString &name, const Folder &folder, Assets &assets);

/// A sphere under a sun and a lamp. `material` is the JSON of its material, "M".
Scene openOnSphere(const QByteArray &material, const Folder &folder, Assets &assets);

/// The same with an effect's text. Its texture `_Ramp`, if it has one, gets an image.
Scene openEffect(const QString &text, const Folder &folder, Assets &assets);

} // namespace glint::test
