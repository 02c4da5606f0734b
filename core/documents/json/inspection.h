#pragma once

#include "core/assets/assets.h"
#include "core/json/json.h"

namespace glint {

/// `{name, type, value}`. A texture's value is always an object.
Json inspectProperty(const Property &property, const Value &value);

/// What `glint inspect` prints: the scene with its defaults filled in, its entities expanded and its paths
/// absolute.
Json inspect(const Scene &scene, Assets &assets);

} // namespace glint
