#pragma once

#include "render/verification.h"

namespace glint::test {

int pixelsOf(const QImage &image, const std::function<bool(const QColor &)> &matches);

/// Whether it has the many colours of a lit mesh. Two pictures without them would be alike if nothing were drawn.
bool showsShading(const QImage &picture);

/// For tests that draw hundreds of programs once each, where Mesa's software driver would spend longer optimising
/// a program than running it. Call before the first device is made.
void skipDriverOptimisation();

/// What is wrong with the verdicts on an export, a line each; empty if there are any, and each has compared two
/// pictures that show the material.
QString faultsOf(const QList<Verdict> &verdicts);

} // namespace glint::test
