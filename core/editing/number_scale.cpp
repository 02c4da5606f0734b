#include "core/editing/number_scale.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <cfloat>
#include <cmath>

namespace glint {
namespace {

double signedPower(double value, double power)
{
    return std::copysign(std::pow(std::abs(value), power), value);
}

/// Into the space in which the slider is even.
double straighten(const NumberScale &scale, double value)
{
    return scale.isLogarithmic ? std::log(std::max(value, DBL_MIN)) : signedPower(value, 1 / scale.power);
}

/// A power of ten, so that a slider stays the same while the scene changes a little.
double magnitudeOf(double sceneSize)
{
    return sceneSize > 0 ? std::pow(10, std::round(std::log10(sceneSize / 1.5))) : 1;
}

} // namespace

NumberScale NumberScale::of(const Property &property, double sceneSize)
{
    NumberScale scale{.span = property.slider, .limits = property.limits};
    scale.isWhole = property.type == PropertyType::Int || property.has("IntRange");
    const bool isBounded = property.type == PropertyType::Range
                           || (property.type == PropertyType::Int && property.slider != Interval());
    scale.hasBar = isBounded && scale.span.min < scale.span.max;
    if (!scale.hasBar)
        scale.span = {0, property.has("Degrees") ? 45 : scale.isWhole ? 10 : 1.0};

    const double unit = property.has("Distance") ? magnitudeOf(sceneSize)
                        : property.has("PerDistance") || property.has("PerMeshDistance")
                            ? 1 / magnitudeOf(sceneSize)
                            : 1;
    scale.span = {scale.span.min * unit, scale.span.max * unit};

    scale.isLogarithmic = property.has("Logarithmic") && scale.span.min > 0;
    if (const Attribute *power = property.attribute("PowerSlider"); power && scale.hasBar)
        scale.power = std::clamp(parseNumber(power->arguments.value(0)).value_or(1), 0.05, 20.0);
    return scale;
}

double NumberScale::positionOf(double value) const
{
    const double low = straighten(*this, span.min);
    return (straighten(*this, value) - low) / (straighten(*this, span.max) - low);
}

double NumberScale::valueAt(double position) const
{
    const double even = std::lerp(straighten(*this, span.min), straighten(*this, span.max), position);
    return isLogarithmic ? std::exp(even) : signedPower(even, power);
}

double NumberScale::roundValueAt(double position, double tolerance) const
{
    if (hasBar && (position == 0 || position == 1))
        return allowed(roundToDigits(valueAt(position), 6));
    const double exact = valueAt(position);
    const double room = std::abs(valueAt(position + tolerance) - exact);
    if (!(room > 0))
        return allowed(exact);
    const double grain = std::pow(10, std::floor(std::log10(room)));
    return allowed(roundToDigits(std::round(exact / grain) * grain, 12));
}

double NumberScale::allowed(double value) const
{
    const Interval range = limits.value_or(Interval{-FLT_MAX, FLT_MAX});
    return std::clamp(isWhole ? std::round(value) : value, range.min, range.max);
}

std::optional<double> parseTypedNumber(QString text)
{
    static const QRegularExpression thousands(R"(^-?[1-9]\d{0,2}(,000)+$|,\d{3}\.)");
    static const QRegularExpression spaces(R"(\s)", QRegularExpression::UseUnicodePropertiesOption);
    text.remove(spaces).replace(QChar(0x2212), '-');
    if (text.contains(thousands))
        text.remove(',');
    return parseNumber(text.replace(',', '.'));
}

} // namespace glint
