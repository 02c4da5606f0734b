#pragma once

#include "core/base/files.h"
#include "core/unity/reading.h"

namespace glint::unity {

/// A look's edits, laid over a newer reading of its file.
struct Merged
{
    Look look;
    QStringList conflicts; ///< The properties that both changed. They keep the edit.
};

Merged merged(const Material &material, const Look &fresh);

/// Stands among the names of edited properties for the shader's text.
constexpr QLatin1StringView codeEdit("the code");

/// The names of the Unity properties whose values are not those of the material's file.
QStringList editedProperties(const Material &material);

/// Whether the material is linked to a Unity file, and has edited properties.
bool needsSavingBack(const Material &material);
/// Gives a material the text that its shader's file has.
void revertCode(Material &material);
/// Gives the code and the edited Unity properties what their file holds.
void revertProperties(Material &material);

/// The edits that a Unity file has no place for, by their keys: another effect, other drives, a shader's images.
QStringList previewOnlyEdits(const Material &material);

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
