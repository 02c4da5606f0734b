#pragma once

#include "core/export/engines/stand_in.h"

namespace glint::engines::monogame {

/// What a material's class hands to its effect, by the parameter's name.
struct Uploads
{
    UniformValues values; ///< But for the matrices and the camera.
    QMap<QString, TrialTexture> textures;
};

/// Reads the values, images and lighting from a material's class, and does with them what the support file does.
Uploads readClass(const ExportedText &code, const ExportedFiles &files);

} // namespace glint::engines::monogame
