#pragma once

#include "core/assets/assets.h"
#include "core/editing/settings.h"

namespace glint {

/// Lights a scene with an image. One that takes the gradient's place starts at intensity 1, and brings a tone
/// curve.
void useSkyImage(Scene &scene, const QString &image);

/// The light that stands in for the sky's sun: the directional one that follows the sky, or of several, the one
/// called Sun. Null while the sun is in the image.
const Node *sunOf(const Scene &scene);

/// Keeps that light and the sky in step across an edit. Taking the sun out of the image makes the light, and
/// putting it back removes it. Another image or intensity changes it, and deleting it puts the sun back.
Problems followSky(Scene &scene, const Scene &before, Assets &assets);

/// applyOverrides() with followSky() after the sky's own keys, so that the others can name its sun. Gives the
/// warnings.
Result<Problems> applyOverridesWithSky(Scene &scene, const QList<Override> &overrides, Assets &assets);

} // namespace glint
