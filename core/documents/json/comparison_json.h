#pragma once

#include "core/json/reading.h"

namespace glint {

Comparison readComparison(const JsonAt &at, Problems &warnings);
Decision readDecision(const JsonAt &at, Problems &warnings);

Json comparisonJson(const Comparison &comparison, const QString &holder);
Json decisionJson(const Decision &decision, const QString &holder);

LineUp readLineUp(const JsonAt &at, Problems &warnings);
Json lineUpJson(const LineUp &lineUp);

SavedCamera readSavedCamera(const JsonAt &at, Problems &warnings);
Json savedCameraJson(const SavedCamera &saved, const QString &holder);

} // namespace glint
