#include "core/compare/values.h"

#include "core/base/text.h"
#include "core/compare/cells.h"
#include "core/editing/size_fitting.h"
#include "core/scene/roles.h"

#include <QColor>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace glint {
namespace {

using Values = std::expected<QStringList, QString>;

double between(double from, double to, double share, bool isLogarithmic)
{
    return isLogarithmic ? from * std::pow(to / from, share) : std::lerp(from, to, share);
}

/// Rounds a number to three digits, or as many more as it takes to stay within `tolerance`.
double tidied(double number, double tolerance)
{
    if (std::abs(number) < tolerance * 1e-6)
        return 0;
    int digits = 3;
    while (digits < 15 && std::abs(roundToDigits(number, digits) - number) > tolerance)
        ++digits;
    return roundToDigits(number, digits);
}

double rangeNumber(const Range &range, int step)
{
    const auto at = [&](int one) {
        return between(range.from, range.to, double(one) / (range.steps - 1), range.isLogarithmic);
    };
    return tidied(at(step), std::abs(at(step + 1) - at(step)) / 100);
}

QList<double> rangeNumbers(const Range &range)
{
    QList<double> numbers{range.from};
    for (int step = 1; step < range.steps - 1; ++step)
        numbers.append(rangeNumber(range, step));
    numbers.append(range.to);
    return numbers;
}

/// Spells the values that the property can take, each once.
QStringList spelt(const Property &property, const QList<Value> &values)
{
    QStringList texts;
    for (Value value : values) {
        if (auto *number = std::get_if<double>(&value);
            number && (property.type == PropertyType::Int || property.has("IntRange")))
            *number = std::round(*number);
        if (validated(property, value))
            texts.append(valueText(property, value));
    }
    texts.removeDuplicates();
    return texts;
}

QStringList splitOutsideBrackets(const QString &text)
{
    QStringList parts{QString()};
    int depth = 0;
    for (const QChar character : text) {
        depth = std::max(0, depth + (character == '(') - (character == ')'));
        if (character == ',' && depth == 0)
            parts.append(QString());
        else
            parts.last() += character;
    }
    return parts;
}

Values expanded(const QString &part)
{
    static const QRegularExpression range(
        R"(^([-+.\de]*\d)\s*\.\.\s*([-+.\de]*\d)\s*(?::\s*(\d+)\s*)?(?::\s*(.*))?$)");
    const QRegularExpressionMatch match = range.match(part);
    if (!match.hasMatch())
        return QStringList{part.startsWith('(') && part.endsWith(')') ? part.mid(1).chopped(1) : part};
    const std::optional<double> from = parseNumber(match.captured(1));
    const std::optional<double> to = parseNumber(match.captured(2));
    if (!from || !to || !QStringList{"", "log", "linear"}.contains(match.captured(4))) {
        return std::unexpected(
            QString("expected a range as FROM..TO:STEPS or FROM..TO:STEPS:log, not \"%1\"").arg(part));
    }
    const int steps = match.hasCaptured(3) ? match.captured(3).toInt() : Range().steps;
    return rangeValues({*from, *to, steps, match.captured(4) == "log"});
}

QList<Value> suggestedNumbers(const Property &property, double current)
{
    const Interval slider = property.slider;
    const bool hasSlider = property.type != PropertyType::Float;
    const bool isScaleFree =
        followsSize(property) || property.has("Logarithmic") || property.has("PowerSlider") || !hasSlider;
    QList<Value> values;
    if (property.has("Toggle")) {
        values = {0.0, 1.0};
    } else if (roleOf(property) == Role::Exponent) {
        values = {1.0, 10.0, 100.0, 1000.0, 10000.0};
    } else if (property.has("Turn")) {
        values = {0.0, 72.0, 144.0, 216.0, 288.0};
    } else if (property.has("Degrees")) {
        values = {current - 90, current - 45, current, current + 45, current + 90};
    } else if (property.type == PropertyType::Int && slider.max >= 128) {
        values = {8.0, 16.0, 32.0, 64.0, 128.0};
    } else if (isScaleFree && current != 0) {
        for (const double factor : {0.25, 0.5, 1.0, 2.0, 4.0})
            values.append(factor == 1 ? current : roundToDigits(current * factor, 3));
    } else {
        const bool isSpanned = hasSlider && !property.has("Distance");
        for (const double number : rangeNumbers(isSpanned ? Range{slider.min, slider.max} : Range{}))
            values.append(number);
    }
    return values;
}

/// Other hues for a colour; darker, lighter, warmer and cooler for a grey.
QList<Value> suggestedColors(const Property &property, const Color &current)
{
    const QColor shown(hexText(current));
    QList<QColor> others;
    if (shown.hsvSaturationF() > 0.15F) {
        for (int fifth = 1; fifth < 5; ++fifth)
            others.append(QColor::fromHsv((shown.hsvHue() + 72 * fifth) % 360, shown.saturation(), shown.value()));
    } else {
        const int value = shown.value() < 16 ? 128 : shown.value();
        others = {QColor::fromHsv(0, 0, value / 2), QColor::fromHsv(0, 0, value > 200 ? value / 4 : value * 5 / 4),
                  QColor::fromHsv(32, 110, value), QColor::fromHsv(215, 110, value)};
    }
    QList<Value> values{current};
    for (const QColor &other : std::as_const(others)) {
        Color color = std::get<Color>(*parseValue(property, other.name()));
        color.a = current.a;
        values.append(color);
    }
    return values;
}

template<class Vector>
Vector rounded(Vector vector)
{
    for (int i = 0; i < Vector::length(); ++i)
        vector[i] = tidied(vector[i], glm::length(vector) / 1000);
    return vector;
}

/// A place or a direction goes round the vertical axis; so does a rotation. Anything else grows and shrinks.
QList<Value> suggestedVectors(const Property &property, const glm::dvec3 &current)
{
    const bool goesRound = property.has("Distance") || property.name == "direction";
    QList<Value> values;
    for (int step = -2; step <= 2; ++step) {
        const double cosine = std::cos(glm::radians(30.0 * step));
        const double sine = std::sin(glm::radians(30.0 * step));
        glm::dvec3 vector = current * std::pow(1.5, step);
        if (property.has("Degrees"))
            vector = current + glm::dvec3(0, 45 * step, 0);
        else if (goesRound && current.x == 0 && current.z == 0)
            vector = current + glm::dvec3(0.25 * step, 0, 0);
        else if (goesRound)
            vector = {current.x * cosine + current.z * sine, current.y, current.z * cosine - current.x * sine};
        values.append(step == 0 ? current : rounded(vector));
    }
    return values;
}

bool isContinuous(const Property &property)
{
    return !property.has("Toggle") && !property.has("Enum") && property.type != PropertyType::Choice
           && property.type != PropertyType::Switch && property.type != PropertyType::Texture;
}

/// One of `steps` values from a number, a colour or a vector to another.
Value blendAt(const Property &property, const Value &from, const Value &to, int step, int steps,
              bool isLogarithmic)
{
    const double share = double(step) / (steps - 1);
    if (const auto *number = std::get_if<double>(&from))
        return rangeNumber({*number, std::get<double>(to), steps, isLogarithmic}, step);
    if (const auto *three = std::get_if<glm::dvec3>(&from))
        return rounded(glm::mix(*three, std::get<glm::dvec3>(to), share));
    const glm::dvec4 mixed = glm::mix(std::get<glm::dvec4>(from), std::get<glm::dvec4>(to), share);
    return property.isSrgb() ? glm::round(mixed * 255.0) / 255.0 : rounded(mixed);
}

/// All of them, with both ends.
QList<Value> blend(const Property &property, const Value &from, const Value &to, int steps, bool isLogarithmic)
{
    QList<Value> values{from};
    for (int step = 1; step < steps - 1; ++step)
        values.append(blendAt(property, from, to, step, steps, isLogarithmic));
    values.append(to);
    return values;
}

} // namespace

Values rangeValues(const Range &range)
{
    if (range.steps < 2 || range.steps > maxCells)
        return std::unexpected(QString("a range has from 2 to %1 steps").arg(maxCells));
    if (range.isLogarithmic && (range.from <= 0 || range.to <= 0))
        return std::unexpected(QString("both ends of a logarithmic range must be above 0"));
    QStringList values;
    for (const double number : rangeNumbers(range))
        values.append(numberText(number));
    return values;
}

std::optional<Range> rangeOf(const QStringList &values)
{
    QList<double> numbers;
    for (const QString &value : values) {
        const std::optional<double> number = parseNumber(value);
        if (!number)
            return std::nullopt;
        numbers.append(*number);
    }
    if (numbers.isEmpty())
        return std::nullopt;
    Range range{numbers.first(), numbers.last(), int(numbers.size())};
    const auto misfit = [&](bool isLogarithmic) {
        double sum = 0;
        for (int i = 1; i < range.steps - 1; ++i)
            sum += std::abs(numbers[i] - between(range.from, range.to, i / (range.steps - 1.0), isLogarithmic));
        return sum;
    };
    // Two values fit either way: those far apart are taken as logarithmic.
    const auto [least, most] = std::ranges::minmax(numbers);
    range.isLogarithmic = least > 0 && (range.steps > 2 ? misfit(true) < misfit(false) : most >= 10 * least);
    return range;
}

Values parseValues(const QString &text)
{
    QStringList parts = splitOutsideBrackets(text);
    if (parts.last().trimmed().isEmpty())
        parts.removeLast();
    if (parts.isEmpty())
        return std::unexpected(QString("expected values, such as 1,10,100 or the range 0..1:5"));
    QStringList values;
    for (const QString &part : std::as_const(parts)) {
        if (part.trimmed().isEmpty())
            return std::unexpected(QString("a value is missing before a comma in \"%1\"").arg(text));
        Values more = expanded(part.trimmed());
        if (!more)
            return more;
        values += *more;
    }
    return values;
}

QString valuesText(const QStringList &values)
{
    QStringList parts;
    for (const QString &value : values)
        parts.append(value.contains(',') || value.startsWith('(') || value.isEmpty() ? '(' + value + ')' : value);
    return parts.join(", ");
}

QStringList withValue(QStringList values, const QString &value)
{
    if (values.contains(value))
        return values;
    const auto numberOf = [](const QString &text) { return *parseNumber(text); };
    values.append(value);
    if (!rangeOf(values))
        return values;
    const auto placeLast = [&](auto order) {
        const auto last = values.end() - 1;
        const bool isSorted = std::ranges::is_sorted(values.begin(), last, order, numberOf);
        if (isSorted)
            std::ranges::inplace_merge(values, last, order, numberOf);
        return isSorted;
    };
    if (!placeLast(std::less()))
        placeLast(std::greater());
    return values;
}

QStringList suggestedValues(const Property &property, const Value &current)
{
    if (property.name == "preset" && property.type == PropertyType::Choice)
        return {valueText(property, current), "gold", "car-paint", "velvet", "white-ceramic"};
    QStringList names;
    for (const Choice &choice : property.choices + enumChoices(property))
        names.append(choice.name);
    // A long list, such as that of the effects, begins with those that are most used.
    if (names.size() > 8 && property.name != "variant")
        names.resize(5);
    if (std::holds_alternative<QString>(current) && !names.contains(valueText(property, current)))
        names.prepend(valueText(property, current));
    if (!names.isEmpty())
        return names;

    if (const auto *number = std::get_if<double>(&current))
        return spelt(property, suggestedNumbers(property, *number));
    if (const auto *three = std::get_if<glm::dvec3>(&current))
        return spelt(property, suggestedVectors(property, *three));
    if (const auto *four = std::get_if<glm::dvec4>(&current)) {
        if (property.has("Uniform") && property.defaultValue == Value(glm::dvec4(0))) // an offset of the UVs
            return {"0", "0.25", "0.5", "0.75"};
        const glm::dvec4 base = *four == glm::dvec4(0) ? glm::dvec4(1) : *four;
        return spelt(property, property.type == PropertyType::Color
                                   ? suggestedColors(property, *four)
                                   : QList<Value>{*four, base * 0.5, base * 2.0, base * 4.0});
    }
    return spelt(property, std::holds_alternative<bool>(current) ? QList<Value>{false, true}
                                                                 : QList<Value>{Texture(), current});
}

QStringList refinedValues(const Property &property, const QStringList &values, int index)
{
    const auto before = parseValue(property, values.value(index - 1, values.value(index)));
    const auto middle = parseValue(property, values.value(index));
    const auto after = parseValue(property, values.value(index + 1, values.value(index)));
    if (!isContinuous(property) || values.size() < 2 || !before || !middle || !after)
        return values;

    const bool isLogarithmic = rangeOf(values).value_or(Range()).isLogarithmic;
    const int count = std::max(int(values.size()), 5);
    int stepsBefore = (count + 1) / 2;
    if (index == 0 || index == values.size() - 1)
        stepsBefore = index == 0 ? 1 : count;
    return spelt(property, blend(property, *before, *middle, stepsBefore, isLogarithmic)
                               + blend(property, *middle, *after, count + 1 - stepsBefore, isLogarithmic));
}

QString valueAlong(const Property &property, const QStringList &values, int frame, int frames)
{
    const int last = int(values.size()) - 1;
    if (!isContinuous(property) || frames < 2 || last < 1)
        return values.value(qsizetype(frame) * values.size() / frames);
    const int index = frame * last / (frames - 1);
    const int step = frame * last % (frames - 1);
    const auto from = parseValue(property, values[index]);
    const auto to = parseValue(property, values.value(index + 1));
    if (step == 0 || !from || !to)
        return values[step == 0 || !from ? index : index + 1]; // one that cannot be read is reported by its cell
    const bool isLogarithmic = rangeOf(values).value_or(Range()).isLogarithmic;
    return spelt(property, {blendAt(property, *from, *to, step, frames, isLogarithmic)}).value(0, values[index]);
}

std::optional<double> placeAmong(const QStringList &values, double number)
{
    const std::optional<Range> range = rangeOf(values);
    if (!range || range->steps < 2 || range->from == range->to)
        return std::nullopt;
    const double sign = range->from < range->to ? 1 : -1;
    const auto evened = [&](double one) {
        return sign * (range->isLogarithmic ? std::log(std::max(one, 1e-300)) : one);
    };
    QList<double> marks;
    for (const QString &value : values)
        marks.append(evened(parseNumber(value).value()));
    if (std::ranges::adjacent_find(marks, std::greater_equal()) != marks.end())
        return std::nullopt;
    const qsizetype above = std::ranges::upper_bound(marks, evened(number)) - marks.begin();
    const qsizetype low = std::clamp<qsizetype>(above - 1, 0, marks.size() - 2);
    const double place = double(low) + ((evened(number) - marks[low]) / (marks[low + 1] - marks[low]));
    return std::clamp(place, -0.49, double(marks.size()) - 0.51);
}

} // namespace glint
