#pragma once

#include "core/editing/roughness.h"

namespace glint {

/// A material's rows that a match can find, with a smoothness in the user's word.
QList<Setting> fittableInMaterial(const Scene &scene, Id material, GlossWord word);

/// The settings that a match is usually after: the colours, the size of the highlight, and the first few values
/// of an effect that has its own.
QList<Setting> usualToFit(const Scene &scene, Id material, GlossWord word);

/// What may change to bring back the look of `before`, where a material has another effect since then, or a light
/// another falloff.
QList<Setting> settingsToKeepLook(const Scene &scene, const Scene &before, GlossWord word);

} // namespace glint
