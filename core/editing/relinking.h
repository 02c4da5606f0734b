#pragma once

#include "core/scene/scene.h"

namespace glint {

// Each function puts the file that was found in the place of the missing one. Other missing files of its kind are
// relinked too, if one of their name lies beside the found one.

/// The models' parts keep the materials that the scene gave them.
void relinkModels(Scene &scene, const QString &missing, const QString &found);
void relinkImages(Scene &scene, const QString &missing, const QString &found);

} // namespace glint
