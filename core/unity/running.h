#pragma once

#include "core/scene/unity_link.h"
#include "core/shading/program_key.h"

namespace glint::unity {

/// The row for an exponent that the code spells out as a number.
constexpr QLatin1StringView tunedNumberName("_CodeExponent");

/// Gives a link its shader's code, and a row for each value that only the code knows of: what a script would set,
/// the keywords that no property switches, and a highlight's exponent that is spelt out.
void attachCode(UnityLink &link, SharedUnityCode code);
/// For a shader whose code is not to be had.
void setObstacle(UnityLink &link, Problem obstacle);

/// Switches the keywords that these properties govern, and finds out what the code does with them.
void followKeywords(UnityLink &link, const QStringList &properties);

/// Whether a property's value can change what the code draws, with the keywords as they are.
bool reachesCode(const UnityLink &link, const Property &property);

/// A look whose properties and values are the link's, as the code gets them. Its effect is only a name and the
/// textures that the code reads.
Look valuesForCode(const UnityLink &link, ColorSpace space);

/// For a look that runs its code. `lights` are those of EngineLights.
ProgramKey codeKey(const UnityLink &link, const Scene &scene, const QList<LightGroup> &lights,
                   const ImageSizes &sizeOf);

int queueOf(const UnityLink &link);

/// Why a look that has a link is drawn by its effect; nothing if it runs its code.
std::optional<Problem> standInReason(const Look &look);

/// For those who draw a scene: each material that is a stand-in, but for Unity's own shaders, and each way in
/// which code that runs falls short.
Problems drawingWarnings(const Scene &scene);

} // namespace glint::unity
