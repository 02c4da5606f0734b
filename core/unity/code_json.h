#pragma once

#include "core/json/reading.h"
#include "core/scene/unity_code.h"

namespace glint::unity {

/// A shader with all that it includes, for a material that is linked to no file: a list of texts, its own first.
Json codeJson(const UnityCode &code, const QString &holder);
SharedUnityCode readCode(const JsonAt &at, Problems &warnings);

} // namespace glint::unity
