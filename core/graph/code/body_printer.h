#pragma once

#include "core/graph/code/body.h"

namespace glint::graph {

QString printTerm(const Body &body, TermId term);
/// With its semicolon, and without its comments.
QString printStep(const Body &body, StepId step);

/// "float3 normal, out float glow"
QString printParameters(const QList<Parameter> &parameters);

enum class Reprint {
    Changed, ///< A statement that means what it did when it was read keeps its very text.
    All,
};

/// What goes between the function's braces.
QString printBody(const Body &body, Reprint reprint = Reprint::Changed);

/// The words of a step's comments, a line for each.
QStringList commentsOf(const Step &step);
/// Replaces all of them. They stay a comment, whatever they hold.
void setComments(Step &step, const QStringList &lines, const QString &indent);

} // namespace glint::graph
