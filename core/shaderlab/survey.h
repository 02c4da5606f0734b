#pragma once

#include "core/scene/unity_code.h"

namespace glint::unity {

/// Checks each pass that is drawn, for each kind of light, with these keywords on. It prints and bakes nothing.
/// Recent answers are kept, since a project's materials share few shaders. Any thread may call it.
std::shared_ptr<const CodeFacts> surveyCode(const SharedUnityCode &code, const QStringList &keywords);

/// Checks the passes that Glint never draws, too: those for depth and for lightmaps. It throws a Rejection.
void checkEveryPass(const SharedUnityCode &code, const QStringList &keywords);

} // namespace glint::unity
