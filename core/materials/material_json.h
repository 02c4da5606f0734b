#pragma once

#include "core/json/reading.h"

namespace glint {

/// Reads a material object, with the Unity file that it may name.
Look readLook(const JsonAt &at, Problems &warnings);
/// A material object for the file `holder`; with `isWholeFile`, a .gmaterial.
Json lookJson(const Look &look, const QString &holder, bool isWholeFile = false);

/// Whether a material object names a .gmaterial, and holds only what the scene sets otherwise.
bool isOverridesObject(const JsonAt &at);
Material readOverriddenMaterial(const JsonAt &at, Problems &warnings);
Json overridesJson(const Material &material, const QString &holder);

} // namespace glint
