#pragma once

#include "core/scene/property.h"

namespace glint {

/// Evenly spaced numbers, both ends included.
struct Range
{
    double from = 0;
    double to = 1;
    int steps = 5;
    bool isLogarithmic = false;

    bool operator==(const Range &) const = default;
};

/// The steps between the ends are rounded to as few digits as keep them evenly spaced to the eye.
std::expected<QStringList, QString> rangeValues(const Range &range);

/// The range that these values resemble most, if all of them are numbers.
std::optional<Range> rangeOf(const QStringList &values);

/// Splits at commas. A value with commas of its own goes in brackets: "(1,2,3),(0,2,3)". "0..1:5" stands for five
/// steps from 0 to 1, and "1..10000:5:log" for five logarithmic ones.
std::expected<QStringList, QString> parseValues(const QString &text);

/// The inverse of parseValues().
QString valuesText(const QStringList &values);

/// With one more value: in its place among numbers that rise or fall, else at the end.
QStringList withValue(QStringList values, const QString &value);

/// A first sweep worth looking at, for a property that now has the value `current`.
QStringList suggestedValues(const Property &property, const Value &current);

/// Values from one neighbour of `values[index]` to the other, with itself among them. What has nothing in
/// between, such as a choice, stays as it is.
QStringList refinedValues(const Property &property, const QStringList &values, int index);

/// The value of one frame of an animation that goes through all of `values`, from the first to the last.
QString valueAlong(const Property &property, const QStringList &values, int frame, int frames);

/// Where a number lies among values that rise or fall: 1.5 is halfway between the second and the third. Beyond
/// the ends it stays within half a step. Nothing if the values are not such numbers.
std::optional<double> placeAmong(const QStringList &values, double number);

} // namespace glint
