#include "core/scene/gradient.h"

#include "core/base/text.h"
#include "core/scene/texture_settings.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace glint {
namespace {

constexpr QLatin1StringView gradientOpening("gradient(");

Property stopColorProperty()
{
    return {.type = PropertyType::Color};
}

bool isFraction(double number)
{
    return number >= 0 && number <= 1;
}

QList<GradientStop>::const_iterator stopAfter(const Gradient &gradient, double position)
{
    return std::ranges::upper_bound(gradient.stops, position, {}, &GradientStop::position);
}

} // namespace

Color colorAt(const Gradient &gradient, double position)
{
    const auto next = stopAfter(gradient, position);
    if (next == gradient.stops.begin())
        return next->color;
    const GradientStop &previous = *(next - 1);
    if (next == gradient.stops.end() || gradient.blending == Gradient::Blending::Steps)
        return previous.color;
    return glm::mix(previous.color, next->color,
                    (position - previous.position) / (next->position - previous.position));
}

qsizetype insertStop(Gradient &gradient, const GradientStop &stop)
{
    const qsizetype index = stopAfter(gradient, stop.position) - gradient.stops.cbegin();
    gradient.stops.insert(index, stop);
    return index;
}

Gradient reversed(const Gradient &gradient)
{
    const bool hasSteps = gradient.blending == Gradient::Blending::Steps;
    Gradient result{.blending = gradient.blending};
    for (qsizetype i = 0; i < gradient.stops.size(); ++i) {
        // A step's stop marks its left edge, so its right edge is the one to mirror.
        const double edge = hasSteps ? gradient.stops.value(i + 1, {1}).position : gradient.stops[i].position;
        result.stops.prepend({std::round((1 - edge) * 1e9) / 1e9, gradient.stops[i].color});
    }
    return result;
}

std::expected<Gradient, QString> checkedGradient(Gradient gradient)
{
    if (gradient.stops.isEmpty() || gradient.stops.size() > maxGradientStops) {
        return std::unexpected(
            QString("a gradient has from 1 to %1 stops, not %2").arg(maxGradientStops).arg(gradient.stops.size()));
    }
    for (const auto &[position, color] : std::as_const(gradient.stops)) {
        if (!isFraction(position))
            return std::unexpected("a stop's position is from 0 to 1, not " + numberText(position));
        if (!std::ranges::all_of(std::array{color.r, color.g, color.b, color.a}, isFraction))
            return std::unexpected("the numbers of a stop's colour are from 0 to 1, not " + stopColorText(color));
    }
    std::ranges::stable_sort(gradient.stops, {}, &GradientStop::position);
    return gradient;
}

std::expected<Gradient, QString> gradientFromWords(QStringList words)
{
    Gradient gradient;
    if (const QString last = words.value(words.size() - 1).toLower();
        std::ranges::contains(choicesOf<Gradient::Blending>(), last, &Choice::name)) {
        gradient.blending = fromWord<Gradient::Blending>(last);
        words.removeLast();
    }
    for (qsizetype i = 0; i < words.size(); i += 2) {
        const std::optional<double> position = parseNumber(words[i]);
        if (!position)
            return std::unexpected(QString("expected a stop's position from 0 to 1, not \"%1\"").arg(words[i]));
        const std::expected<Value, QString> color = parseValue(stopColorProperty(), words.value(i + 1));
        if (!color)
            return std::unexpected(color.error());
        gradient.stops.append({*position, std::get<Color>(*color)});
    }
    return checkedGradient(gradient);
}

bool isGradientText(const QString &text)
{
    return text.startsWith(gradientOpening) && text.endsWith(')');
}

std::expected<Gradient, QString> parseGradient(const QString &text)
{
    QStringList words;
    for (const QString &stop : text.sliced(gradientOpening.size()).chopped(1).split(',', Qt::SkipEmptyParts)) {
        const QStringList parts = stop.simplified().split(' ');
        words.append(parts.first());
        if (parts.size() > 1)
            words.append(parts.sliced(1).join(','));
    }
    return gradientFromWords(words);
}

QString gradientText(const Gradient &gradient)
{
    QStringList parts;
    for (const GradientStop &stop : gradient.stops)
        parts.append(numberText(stop.position) + ' ' + stopColorText(stop.color).replace(',', ' '));
    if (gradient.blending != Gradient().blending)
        parts.append(wordFor(gradient.blending));
    return gradientOpening + parts.join(", ") + ')';
}

QString stopColorText(const Color &color)
{
    return valueText(stopColorProperty(), color);
}

} // namespace glint
