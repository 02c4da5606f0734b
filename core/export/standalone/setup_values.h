#pragma once

#include "core/export/target.h"
#include "core/json/reading.h"

#include <QJsonArray>

namespace glint {

/// How a graphics interface wants its matrices and images.
struct Conventions
{
    bool isDirect3D = false;    ///< Depth runs from 0 to 1, V from an image's top, and all matrices are 4x4.
    bool isVectorFirst = false; ///< mul(v, M)
};

/// From OpenGL's clip space into the target's.
glm::dmat4 clipCorrection(Conventions conventions);

// The numbers and textures of a standalone export's .json, to it and back.

Json numbersJson(const language::Numbers &numbers, bool isList = true);
language::Numbers readNumbers(const JsonAt &at);
UniformValues readValues(const JsonAt &object);

/// The images are added to the bundle.
Json texturesJson(const ExportJob &job, const Pass &pass, Bundle &bundle);
TrialTexture readTexture(const JsonAt &at, const ExportedFiles &files, Conventions conventions);

/// Each once, for HLSL.
QJsonArray samplersOf(const Pass &pass);

} // namespace glint
