#pragma once

#include "core/editing/roughness.h"

namespace glint {

class Document;

/// Whether this user reads roughness or smoothness. It is remembered, and is no part of a scene.
GlossWord preferredGlossWord();

/// The panels and the sweeps of `document` follow.
void preferGlossWord(Document &document, GlossWord word);

} // namespace glint
