#pragma once

#include "core/scene/scene.h"
#include "core/scene/unity_link.h"

namespace glint::unity {

// Each of these needs a look that has a Unity shader's code.

/// What stands in the way of the text as it is written.
std::optional<Problem> mistakeIn(const UnityLink &link);

/// Gives a look other code, and the rows that go with it. Its values stay, but a .shader's follow the defaults
/// that the text has changed. Fails, and changes nothing, if the text is no ShaderLab.
Result<void> takeCode(Look &look, const SharedUnityCode &code);

/// Takes code that is being typed: if it cannot run, it is kept as a draft beside the last that could.
void typeCode(Look &look, const SharedUnityCode &code);
/// Takes typed code for every material that has this one's shader.
void typeCode(Scene &scene, Id material, const SharedUnityCode &code);

void setEditedOver(Look &look, const QByteArray &fingerprint);

/// Whether two texts of a shader differ in no more than their line ends and, if those are values, their defaults.
bool isSameCode(const UnityCode &one, const UnityCode &other, bool areDefaultsValues);

} // namespace glint::unity
