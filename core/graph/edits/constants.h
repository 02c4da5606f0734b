#pragma once

#include "core/graph/edits/edit.h"

namespace glint::graph {

/// Puts a new property in place of an input's constant, which becomes its default. The picture stays the same.
Result<Edit> makeProperty(const Canvas &canvas, Port input);

/// Gives one of the effect's properties another label, and a slider other ends. Its name follows the label, unless
/// Glint knows it by that name.
Result<Edit> changeProperty(const Canvas &canvas, const QString &name, const QString &label,
                            std::optional<Interval> slider);

/// Takes a property out of the effect. Where this canvas reads it, a constant takes its place.
Result<Edit> removeProperty(const Canvas &canvas, const QString &name);

/// The Vector property that makeTunable() adds.
constexpr QLatin1StringView tunedProperty("_GlintTuned");

/// Puts a uniform in place of an input's constant, so that one program draws all of its values. It fails
/// where the compiler needs a constant.
Result<Edit> makeTunable(const Canvas &canvas, Port input);

} // namespace glint::graph
