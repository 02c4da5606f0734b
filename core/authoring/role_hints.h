#pragma once

#include "core/authoring/effect_survey.h"
#include "core/authoring/hints.h"

namespace glint::authoring {

/// Each [Role] that has no effect. It is no mistake, because effects may carry attributes that Glint does not
/// know.
QList<Hint> roleHints(const EffectSurvey &survey, const Effect &effect);

} // namespace glint::authoring
