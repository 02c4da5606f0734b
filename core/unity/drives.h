#pragma once

#include "core/scene/unity_link.h"

namespace glint::unity {

// Each of these functions needs a look that has a UnityLink.

/// Works out all of the look's values that the link's properties drive.
void applyDrives(Look &look);

/// Sets the link's own properties, and what follows from them.
void setOwnValues(Look &look, const QMap<QString, Value> &values);

/// Sets one of the effect's properties: through the Unity property that drives it, if one does.
void setDrivenValue(Look &look, const QString &name, const Value &value);

/// With no drive, the effect's property goes back to its default.
void setDrive(Look &look, const QString &target, const std::optional<Drive> &drive);

/// One of the link's properties as its row shows it: the tooltip says what it drives, and [Idle] that it changes
/// no picture. [OpenEnum] says that it may be given numbers that its [Enum] does not list.
Property described(const Look &look, Property own);

/// Whether the values of `source` mean anything to `target`.
bool canDrive(const Property &source, const Property &target);

/// The scales in which an effect's property can be driven, the plainest first.
QList<DriveScale> scalesFor(const Property &target);

/// By scale: the word for it in files, and its label.
const QList<Choice> &driveScales();

/// A property of the look's effect, else of a built-in effect that it might be changed to.
const Property *driveTarget(const Look &look, const QString &name);

} // namespace glint::unity
