#pragma once

#include "core/base/problem.h"
#include "core/scene/material.h"

namespace glint::unity {

// New Unity files, for a look that has none to be saved back to. These functions throw a Rejection.

/// A shader that has the look's Properties block and no code.
QByteArray newShader(const Look &look, const QString &path);

/// A material of the shader that the look came from, else of the closest that Unity has built in.
QByteArray newMaterial(const Look &look, const QString &path);

/// What the user should know about such a file, if anything.
QString noteOnNewFile(const Look &look, const QString &path);

/// The GUID by which a .mat names the texture's image; empty for none.
QString imageGuid(const Texture &texture, const Place &place);

} // namespace glint::unity
