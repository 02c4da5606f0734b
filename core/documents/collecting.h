#pragma once

#include "core/assets/assets.h"

namespace glint {

/// Copies the scene as it stands, with all that it uses, into a folder that is new or empty. The originals stay as
/// they are. Gives the new scene's file. Only real images and models are copied. `warnings` names what is not, and
/// what was taken from outside the scene's folder.
Result<QString> collectFiles(const Scene &scene, const QString &folder, Assets &assets, Problems &warnings);

} // namespace glint
