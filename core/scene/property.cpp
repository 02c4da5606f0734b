#include "core/scene/property.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/scene/gradient.h"

#include <QRegularExpression>

#include <cfloat>

namespace glint {
namespace {

using Parsed = std::expected<Value, QString>;

std::unexpected<QString> expected(const QString &what, const QString &text)
{
    return std::unexpected(QString("expected %1, not \"%2\"").arg(what, text));
}

QList<double> parseNumbers(const QString &text)
{
    QList<double> numbers;
    for (const QString &part : text.split(',')) {
        const std::optional<double> number = parseNumber(part);
        if (!number)
            return {};
        numbers.append(*number);
    }
    return numbers;
}

Parsed parseColor(const QString &text)
{
    static const QRegularExpression hex("^#([0-9a-fA-F]{2}){3,4}$");
    QList<double> channels = parseNumbers(text);
    if (hex.match(text).hasMatch()) {
        for (qsizetype at = 1; at < text.size(); at += 2)
            channels.append(text.sliced(at, 2).toInt(nullptr, 16) / 255.0);
    }
    if (channels.size() != 3 && channels.size() != 4)
        return expected("a colour, as #rrggbb or r,g,b[,a]", text);
    return Color(channels[0], channels[1], channels[2], channels.value(3, 1));
}

Parsed parseSwitch(const QString &text)
{
    if (QStringList{"true", "on", "1"}.contains(text, Qt::CaseInsensitive))
        return true;
    if (QStringList{"false", "off", "0"}.contains(text, Qt::CaseInsensitive))
        return false;
    return expected("true or false", text);
}

bool isChoice(const Property &property, const QString &name)
{
    return std::ranges::contains(property.choices, name, &Choice::name);
}

/// Models and skies have many endings, and their readers explain a wrong one best.
bool takesAnyEnding(FileKind kind)
{
    return kind == FileKind::Model || kind == FileKind::Sky;
}

/// "wall.png", "none", or "model.glb#2" for an image inside a model.
ImageRef parseImage(const QString &text)
{
    static const QRegularExpression embedded(R"(^(.+)#(\d{1,6})$)");
    if (const QRegularExpressionMatch match = embedded.match(text); match.hasMatch())
        return {resolvePath(match.captured(1), {}), match.captured(2).toInt()};
    return {resolvePath(text == "none" ? QString() : text, {})};
}

/// "Soft Add", "SoftAdd" and "SOFT_ADD" are one option.
QString optionKey(const QString &label)
{
    return label.toCaseFolded().remove(' ').remove('_');
}

/// A number that is an option's own wins over a label that looks like one.
Parsed parseOption(const Property &property, const QString &text)
{
    const QList<Choice> options = enumChoices(property);
    const std::optional<double> number = parseNumber(text);
    if (number && std::ranges::contains(options, numberText(*number), &Choice::name))
        return *number;
    QStringList known;
    for (const Choice &option : options) {
        if (optionKey(option.label) == optionKey(text))
            return option.name.toDouble();
        known.append(QString("%1 (%2)").arg(option.label, option.name));
    }
    if (!property.has("OpenEnum"))
        return expected(alternatives(known), text);
    if (number && *number == std::round(*number))
        return *number;
    return expected(alternatives(known << "another whole number"), text);
}

Parsed parseScalar(const Property &property, const QString &text)
{
    const std::optional<double> number = parseNumber(text);
    if (property.has("Toggle") && !number)
        return parseSwitch(text).transform([](const Value &on) { return Value(std::get<bool>(on) ? 1.0 : 0.0); });
    if (!enumChoices(property).isEmpty())
        return parseOption(property, text);
    if (property.has("IntRange") && (!number || *number != std::round(*number)))
        return expected("a whole number", text);
    return number ? Parsed(*number) : expected("a number", text);
}

Parsed parseUnchecked(const Property &property, const QString &text)
{
    const QList<double> numbers = parseNumbers(text);
    switch (property.type) {
    case PropertyType::Float:
    case PropertyType::Range:
    case PropertyType::Int:
        return parseScalar(property, text);
    case PropertyType::Color:
        return parseColor(text);
    case PropertyType::Vector:
        if (text.startsWith('#')) // a .mat keeps vectors among its colours
            return parseColor(text);
        if (numbers.size() == 1 && property.has("Uniform"))
            return glm::dvec4(numbers[0]);
        if (numbers.size() < 2 || numbers.size() > 4)
            return expected("up to four numbers, as x,y,z,w", text);
        return glm::dvec4(numbers[0], numbers[1], numbers.value(2), numbers.value(3));
    case PropertyType::Vector3:
        if (numbers.size() == 1 && property.has("Uniform"))
            return glm::dvec3(numbers[0]);
        return numbers.size() == 3 ? Parsed(glm::dvec3(numbers[0], numbers[1], numbers[2]))
                                   : expected("three numbers, as x,y,z", text);
    case PropertyType::Texture:
        if (isGradientText(text))
            return parseGradient(text).transform(
                [](const Gradient &ramp) { return Value(Texture{{.gradient = ramp}}); });
        return Texture{.image = parseImage(text)};
    case PropertyType::Switch:
        return parseSwitch(text);
    case PropertyType::Choice:
        return namesFile(property, text) ? resolvePath(text, {}) : text;
    }
    Q_UNREACHABLE();
}

template<class Vector>
QString vectorText(const Vector &vector, int count = Vector::length())
{
    QStringList parts;
    for (int i = 0; i < count; ++i)
        parts.append(numberText(vector[i]));
    return parts.join(',');
}

QString colorText(const Color &color)
{
    const QString hex = hexText(color);
    return parseColor(hex) == Value(color) ? hex : vectorText(color, color.a == 1 ? 3 : 4);
}

double largestMagnitude(const Value &value)
{
    glm::dvec4 parts(0);
    if (const auto *number = std::get_if<double>(&value))
        parts.x = *number;
    else if (const auto *three = std::get_if<glm::dvec3>(&value))
        parts = {*three, 0};
    else if (const auto *four = std::get_if<glm::dvec4>(&value))
        parts = *four;
    else if (const auto *texture = std::get_if<Texture>(&value))
        parts = glm::max(glm::abs(glm::dvec4(texture->scale, texture->offset)), std::abs(texture->rotation));
    return std::max({std::abs(parts.x), std::abs(parts.y), std::abs(parts.z), std::abs(parts.w)});
}

} // namespace

const Attribute *Property::attribute(const QString &attributeName) const
{
    const auto found = std::ranges::find(attributes, attributeName, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

bool Property::isSrgb() const
{
    if (type == PropertyType::Texture)
        return !has("Normal") && !has("Linear");
    return type == PropertyType::Color && !has("HDR");
}

Sampler Property::samplerOf(const Texture &texture) const
{
    const Wrap wrap = has("Clamp") || has("Gradient") ? Wrap::Clamp : Wrap::Repeat;
    return {texture.wrap.value_or(WrapPair{wrap, wrap}),
            texture.filter.value_or(has("Nearest") ? Filter::Nearest : Filter::Linear)};
}

QString Property::needs() const
{
    const Attribute *needed = attribute(QStringLiteral("Needs"));
    return needed ? needed->arguments.value(0) : QString();
}

QString typeName(PropertyType type)
{
    static const QStringList names{"float",   "range",  "int",    "color", "vector",
                                   "texture", "switch", "choice", "vector"};
    return names[int(type)];
}

QList<Choice> enumChoices(const Property &property)
{
    QList<Choice> choices;
    if (const Attribute *pairs = property.attribute("Enum")) {
        for (qsizetype i = 0; i + 1 < pairs->arguments.size(); i += 2) {
            if (const std::optional<double> number = parseNumber(pairs->arguments[i + 1]))
                choices.append({numberText(*number), pairs->arguments[i]});
        }
    } else if (const Attribute *keywords = property.attribute("KeywordEnum")) {
        for (const QString &label : keywords->arguments)
            choices.append({QString::number(choices.size()), label});
    }
    return choices;
}

bool namesFile(const Property &property, const QString &text)
{
    return property.fileKind && !isChoice(property, text)
           && (takesAnyEnding(*property.fileKind) ? text.contains('.') : kindOfFile(text) == property.fileKind);
}

std::expected<Value, QString> validated(const Property &property, Value value)
{
    if (largestMagnitude(value) > FLT_MAX)
        return std::unexpected(QString("the number is too large for a shader"));
    if (const auto *number = std::get_if<double>(&value)) {
        if (property.type == PropertyType::Int && *number != std::round(*number))
            return expected("a whole number", numberText(*number));
        if (property.limits && (*number < property.limits->min || *number > property.limits->max)) {
            return expected(QString("a number from %1 to %2")
                                .arg(numberText(property.limits->min), numberText(property.limits->max)),
                            numberText(*number));
        }
    }
    if (const auto *texture = std::get_if<Texture>(&value); texture && texture->image.isGradient()) {
        if (const auto gradient = checkedGradient(texture->image.gradient); !gradient)
            return std::unexpected(gradient.error());
    }
    if (const auto *name = std::get_if<QString>(&value);
        name && !isChoice(property, *name) && !namesFile(property, *name)) {
        QStringList names;
        for (const Choice &choice : property.choices)
            names.append(choice.name);
        if (const std::optional<FileKind> kind = property.fileKind)
            names.append(takesAnyEnding(*kind) ? "a file" : "a ." + endingsOf(*kind).first() + " file");
        return expected(alternatives(names), *name);
    }
    return value;
}

std::expected<Value, QString> parseValue(const Property &property, const QString &text)
{
    return parseUnchecked(property, text.trimmed()).and_then([&](Value value) {
        return validated(property, std::move(value));
    });
}

QString valueText(const Property &property, const Value &value)
{
    if (const auto *number = std::get_if<double>(&value))
        return numberText(*number);
    if (const auto *on = std::get_if<bool>(&value))
        return *on ? "true" : "false";
    if (const auto *name = std::get_if<QString>(&value))
        return relativePath(*name, {});
    if (const auto *three = std::get_if<glm::dvec3>(&value))
        return vectorText(*three);
    if (const auto *four = std::get_if<glm::dvec4>(&value))
        return property.type == PropertyType::Color ? colorText(*four) : vectorText(*four);
    const auto &texture = std::get<Texture>(value);
    if (texture.image.isGradient())
        return gradientText(texture.image.gradient);
    const QString number = texture.image.embedded < 0 ? QString() : QString("#%1").arg(texture.image.embedded);
    return texture.image.isFile() ? relativePath(texture.image.file, {}) + number : "none";
}

QString hexText(const Color &color)
{
    const glm::ivec3 bytes(glm::round(glm::clamp(glm::dvec3(color), 0.0, 1.0) * 255.0));
    return QString::asprintf("#%02x%02x%02x", bytes.r, bytes.g, bytes.b);
}

} // namespace glint
