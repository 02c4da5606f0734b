#pragma once

#include "core/authoring/effect_survey.h"
#include "core/authoring/hints.h"

namespace glint::authoring {

/// A warning for each function that nothing calls, and whose name suggests that Glint was expected to.
QList<Hint> hookHints(const EffectSurvey &survey, const QString &text);

} // namespace glint::authoring
