#pragma once

#include <QString>

namespace glint {

// Where Glint keeps files of its own: in the system's places for them, or all under the folder GLINT_HOME.

/// For what may be deleted at any time.
QString cacheFolder();
/// For the user's presets, recovery copies and trusted places.
QString dataFolder();
/// Makes QSettings follow GLINT_HOME too. Call it before the first is made.
void placeSettings();

} // namespace glint
