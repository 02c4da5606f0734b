#pragma once

#include "core/models/assimp_properties.h"

namespace glint {

/// FBX itself has only Phong's material. This adds to one what the program that made the file has put beside it:
/// Blender's Principled BSDF, Maya's Stingray PBS and Standard Surface, or the physical materials of 3ds Max.
void readFbxShader(AssimpProperties &properties, bool isFromBlender, StatedMaterial &stated);

} // namespace glint
