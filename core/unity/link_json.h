#pragma once

#include "core/json/reading.h"
#include "core/scene/unity_link.h"

namespace glint::unity {

Json drivesJson(const Drives &drives);

/// The key "unity" of a material object that holds its Unity properties itself.
Json linkJson(const Look &look, const QString &holder);

/// How a scene lists a material that is kept in a file: by its path, or as an object that names the file if a
/// Unity file is previewed in another way than Glint would choose, or with other values than it holds.
Json listedJson(const Material &material, const QString &holder);

/// Gives a look the link that the key "unity" describes. It throws a Rejection.
void readLink(const JsonAt &at, Look &look, Problems &warnings);

/// Links a material to the Unity file that its look was read from, if any.
void linkToOrigin(Material &material);

} // namespace glint::unity
