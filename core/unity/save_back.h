#pragma once

#include "core/base/files.h"
#include "core/unity/edits.h"

namespace glint::unity {

/// Whether the material is linked to a Unity file, and has edited properties.
bool needsSavingBack(const Material &material);

/// Whether the material came from a Unity file of the kind that `path` names, so that saving edits that text.
bool savesBackTo(const Material &material, const QString &path);

/// The material as a .shader or .mat, which it is then linked to if it savesBackTo() that. It throws a Rejection.
OutputFile unityFile(Material &material, const QString &path);

struct ShaderEdit
{
    OutputFile file;
    FileVersion replaced;
};

/// The shader of a .mat, if its code has been edited. The material then counts it as saved. It throws a Rejection.
std::optional<ShaderEdit> editedShaderOf(Material &material);

/// What a Unity file that holds `present` would lose to `file`; empty if only its values would change.
QString lossOfReplacing(const QByteArray &present, const OutputFile &file);

/// What unityFile() leaves out.
Problems lossesOfSaving(const Material &material, const QString &path);

} // namespace glint::unity
