#pragma once

#include "core/base/file_formats.h"
#include "core/scene/texture.h"

#include <QList>
#include <QMap>
#include <QStringList>
#include <glm/glm.hpp>

#include <expected>
#include <optional>
#include <variant>

namespace glint {

using Value = std::variant<double, bool, QString, glm::dvec3, glm::dvec4, Texture>;

/// Unity's six property types, then those that only Glint's own settings use.
enum class PropertyType { Float, Range, Int, Color, Vector, Texture, Switch, Choice, Vector3 };

/// As in ShaderLab: [HDR], [PowerSlider(3)], [Tooltip("...")].
struct Attribute
{
    QString name;
    QStringList arguments;

    bool operator==(const Attribute &) const = default;
};

struct Choice
{
    QString name;
    QString label;

    bool operator==(const Choice &) const = default;
};

struct Interval
{
    double min = 0;
    double max = 1;

    bool operator==(const Interval &) const = default;
};

/// The one description of a value, from which its panel row, JSON, uniform, sweep and declarations are made.
struct Property
{
    QString name;
    QString label;
    PropertyType type = PropertyType::Float;
    Value defaultValue;
    QString tooltip;
    Interval slider;                ///< What a Range's slider spans. Typed values may lie outside it.
    std::optional<Interval> limits; ///< Values outside these are refused.
    QList<Attribute> attributes;
    QList<Choice> choices;
    std::optional<FileKind> fileKind; ///< Set for a Choice that may also be the path of a file.
    Color unsetColor{1};              ///< What a Texture without an image reads as.
    TextureKind textureKind = TextureKind::Flat;

    const Attribute *attribute(const QString &attributeName) const;
    bool has(const QString &attributeName) const { return attribute(attributeName) != nullptr; }
    bool isNumber() const { return std::holds_alternative<double>(defaultValue); }
    /// Whether this colour or texture is decoded from sRGB in the linear colour space.
    bool isSrgb() const;
    /// Whether one value of a texture property is sRGB. The value may say otherwise than the property.
    bool isSrgb(const Texture &texture) const { return texture.isSrgb.value_or(isSrgb()); }
    /// What the texture states; else it repeats and is filtered, but for [Clamp], [Gradient] and [Nearest].
    Sampler samplerOf(const Texture &texture) const;
    /// A [Feature] is a switch whose value is compiled in, so that code which is off costs nothing.
    bool isFeature() const { return isNumber() && has("Feature"); }
    /// The map or feature that [Needs] names; empty for none.
    QString needs() const;
    bool operator==(const Property &) const = default;
};

QString typeName(PropertyType type);

/// The options of [Enum(label, number, ...)] or [KeywordEnum(label, ...)], each named by its number.
QList<Choice> enumChoices(const Property &property);

/// Whether a Choice's value is the path of a file.
bool namesFile(const Property &property, const QString &text);

/// The value if the property can take it, else the reason why not.
std::expected<Value, QString> validated(const Property &property, Value value);

/// Reads a value as people type it: "100", "#ff8000", "1,0.5,0", "linear". Paths start at the current folder.
/// It is stricter than validated(), which takes what files hold: an [Enum] must be given one of its options, by
/// label or number, unless it is also [OpenEnum], and an [IntRange] a whole number.
std::expected<Value, QString> parseValue(const Property &property, const QString &text);

/// Spells a value so that parseValue() reads it; colours as #rrggbb where that loses nothing.
QString valueText(const Property &property, const Value &value);

/// "#rrggbb", clamped and rounded.
QString hexText(const Color &color);

} // namespace glint
