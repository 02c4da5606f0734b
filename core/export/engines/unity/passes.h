#pragma once

#include "core/export/engines/unity/names.h"
#include "core/shading/technique.h"

#include <QJsonObject>

namespace glint::engines {

/// What the template of a whole shader needs to know of its passes, whose texts are among it. It throws a
/// Rejection at the line of a pass that the pipeline has no place for.
QJsonObject describeUnityPasses(const Technique &technique, const Pass &allInputs, Pipeline pipeline);

} // namespace glint::engines
