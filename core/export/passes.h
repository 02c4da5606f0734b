#pragma once

#include "core/shading/technique.h"

namespace glint {

/// The main pass, but with the uniforms, textures and vertex inputs of all passes: what a material must supply.
Pass withAllInputs(const Technique &technique, const Effect &effect);

/// How many of the first passes can be drawn in any order: they are solid, and no two draw the same surface.
qsizetype unorderedPassCount(const Technique &technique);

/// Moves the main pass to the end, if that cannot change the picture.
Technique withMainPassLast(Technique technique);

/// "Red" for the main pass of the material Red, and "Red.Outline" for an extra one.
QString passStem(const QString &materialStem, const QString &pass);

/// For ProgramStyle::joinsPasses: in the text of an extra pass, puts its name before its entries and before the
/// names that its template declares.
QString withPassPrefix(QString text, const Pass &pass, const QStringList &templateNames);

/// The name that withPassPrefix() gives.
QString prefixedName(const Pass &pass, const QString &name);

} // namespace glint
