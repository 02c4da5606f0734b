#pragma once

#include "core/authoring/effect_survey.h"
#include "core/authoring/hints.h"

namespace glint::authoring {

/// A warning for each loop that can stop before its end.
QList<Hint> loopHints(const EffectSurvey &survey, const Look &look, int lightCount);

} // namespace glint::authoring
