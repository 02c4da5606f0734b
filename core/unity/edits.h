#pragma once

#include "core/unity/reading.h"

namespace glint::unity {

// What the user has changed in a material since its Unity file was read or saved.

/// The file as the material's edits started from it, or null. Undo takes a look back to before the last save, with
/// its origin, whereas the material's original stays up to date.
const UnityOrigin *baseOf(const Material &material);

/// What `base` has for a property of `look`, which may have come with other code or keywords.
Value valueIn(const Look &base, const Look &look, const QString &name);
/// True also for values that are no textures.
bool hasSameImage(const Value &first, const Value &second);

/// The look's edited values, as far as the base's file can hold them.
QMap<QString, Value> storableEdits(const Look &look, const UnityOrigin &base);
bool isCodeEdited(const Look &look, const UnityOrigin &base);

Look withOwnValues(Look look, const QMap<QString, Value> &values);
/// `look` with the code that `other` draws with.
Look withCodeOf(const Look &other, Look look);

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

/// Gives a material the text that its shader's file has.
void revertCode(Material &material);
/// Gives the code and the edited Unity properties what their file holds.
void revertProperties(Material &material);

/// The edits that a Unity file has no place for, by their keys: another effect, other drives, a shader's images.
QStringList previewOnlyEdits(const Material &material);

} // namespace glint::unity
