#pragma once

#include "core/scene/property.h"

namespace glint {

/// How dragging and stepping move through numbers. A position is 0 at a slider's left end and 1 at its right.
struct NumberScale
{
    Interval span;      ///< What the slider covers; without a bar, what one field's width of dragging does.
    bool hasBar = true; ///< Without one, dragging has no ends.
    bool isLogarithmic = false;
    double power = 1;
    bool isWhole = false;
    std::optional<Interval> limits;

    /// `sceneSize` is the radius of what is shown, which a slider follows if it is of a distance or per one.
    static NumberScale of(const Property &property, double sceneSize = 1);

    double positionOf(double value) const;
    double valueAt(double position) const;
    /// The roundest number that lies within `tolerance` of a position.
    double roundValueAt(double position, double tolerance) const;
    /// The nearest value that is allowed.
    double allowed(double value) const;

    bool operator==(const NumberScale &) const = default;
};

/// A number as people type it, with a decimal point or comma.
std::optional<double> parseTypedNumber(QString text);

} // namespace glint
