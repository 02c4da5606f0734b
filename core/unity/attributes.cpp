#include "core/unity/attributes.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <cfloat>

namespace glint::unity {
namespace {

/// Unity finds the drawer of [Toggle] under the names Toggle, MaterialToggle and MaterialToggleDrawer alike.
const Attribute *drawer(const Property &property, const QString &name)
{
    const auto found = std::ranges::find_if(property.attributes, [&](const Attribute &attribute) {
        return attribute.name == name || attribute.name == "Material" + name
               || attribute.name == "Material" + name + "Drawer";
    });
    return found == property.attributes.end() ? nullptr : &*found;
}

QStringList numbered(const QStringList &names)
{
    QStringList arguments;
    for (const QString &name : names)
        arguments << name << QString::number(arguments.size() / 2);
    return arguments;
}

/// The members of the UnityEngine.Rendering types that shaders name, as [Enum]'s arguments.
QStringList engineEnum(const QString &type)
{
    static const QMap<QString, QString> types{
        {"BlendMode", "Zero,One,Dst Color,Src Color,One Minus Dst Color,Src Alpha,One Minus Src Color,Dst Alpha,"
                      "One Minus Dst Alpha,Src Alpha Saturate,One Minus Src Alpha"},
        {"BlendOp", "Add,Subtract,Reverse Subtract,Min,Max"},
        {"CullMode", "Off,Front,Back"},
        {"CompareFunction", "Disabled,Never,Less,Equal,Less Equal,Greater,Not Equal,Greater Equal,Always"},
        {"StencilOp",
         "Keep,Zero,Replace,Increment Saturate,Decrement Saturate,Invert,Increment Wrap,Decrement Wrap"}};
    const QString name = QString(type).remove("UnityEngine.Rendering.");
    if (name == "ColorWriteMask")
        return {"Alpha", "1", "Blue", "2", "Green", "4", "Red", "8", "All", "15"};
    return numbered(types.value(name).split(',', Qt::SkipEmptyParts));
}

QStringList enumArguments(const Property &property)
{
    if (const Attribute *keywords = drawer(property, "KeywordEnum"))
        return numbered(keywords->arguments);
    const Attribute *plain = drawer(property, "Enum");
    if (!plain)
        return {};
    return plain->arguments.size() == 1 ? engineEnum(plain->arguments[0]) : plain->arguments;
}

} // namespace

QList<double> numbersOf(const Value &value)
{
    if (const auto *four = std::get_if<glm::dvec4>(&value))
        return {four->x, four->y, four->z, four->w};
    if (const auto *texture = std::get_if<Texture>(&value))
        return {texture->scale.x, texture->scale.y, texture->offset.x, texture->offset.y};
    return {std::get<double>(value)};
}

Value finite(Value value)
{
    QList<double> parts = numbersOf(value);
    for (double &part : parts)
        part = std::isnan(part) ? 0 : std::clamp<double>(part, -FLT_MAX, FLT_MAX);
    if (auto *texture = std::get_if<Texture>(&value)) {
        texture->scale = {parts[0], parts[1]};
        texture->offset = {parts[2], parts[3]};
        return value;
    }
    return parts.size() == 1 ? Value(parts[0]) : Value(glm::dvec4(parts[0], parts[1], parts[2], parts[3]));
}

Value withoutExtras(Value value)
{
    if (auto *texture = std::get_if<Texture>(&value)) {
        texture->extras = {};
        texture->lostGuid.clear();
    }
    return value;
}

QString declaredType(const Property &property, const QString &otherwise)
{
    const Attribute *declared = property.attribute(declaredTypeAttribute);
    return declared ? declared->arguments.value(0) : otherwise;
}

bool isKeywordOnly(const Property &property)
{
    return property.isNumber() && property.has(keywordAttribute);
}

bool hasUnlistedOptions(const Property &shown)
{
    const Property declared = asDeclared(shown);
    const Attribute *named = drawer(declared, "Enum");
    const QString type = named && named->arguments.size() == 1 ? named->arguments[0].section('.', -1) : QString();
    return type == "BlendOp" || type == "ColorWriteMask";
}

Property asShown(Property property)
{
    if (property.label.trimmed().isEmpty())
        property.label = property.name;
    if (!property.isNumber())
        return property;
    // Projects' own drawers are mostly named after Unity's: [lilToggle], [SubToggle], [ToggleLeft].
    const bool isToggle = std::ranges::any_of(
        property.attributes, [](const Attribute &attribute) { return attribute.name.contains("Toggle"); });
    if (isToggle || isKeywordOnly(property))
        property.attributes.prepend({"Toggle"});
    else if (const QStringList options = enumArguments(property); !options.isEmpty())
        property.attributes.prepend({"Enum", options});
    return property;
}

Property asDeclared(const Property &shown)
{
    Property declared = shown;
    declared.attributes = shown.attributes.mid(1);
    return asShown(declared).attributes == shown.attributes ? declared : shown;
}

QMap<QString, bool> keywordsOf(const Property &shown, const Value &value)
{
    const Property property = asDeclared(shown);
    const auto *number = std::get_if<double>(&value);
    const auto *texture = std::get_if<Texture>(&value);
    const bool isOn = number ? *number != 0 : texture && texture->isSet();
    const auto named = [&](const Attribute &attribute, const char *ending) {
        return attribute.arguments.value(0, property.name.toUpper() + ending);
    };
    if (const Attribute *own = property.attribute(keywordAttribute))
        return {{named(*own, ""), isOn}};
    if (!number)
        return {};
    if (const Attribute *toggle = drawer(property, "Toggle"))
        return {{named(*toggle, "_ON"), isOn}};
    if (const Attribute *toggle = drawer(property, "ToggleOff"))
        return {{named(*toggle, "_OFF"), !isOn}};
    QMap<QString, bool> keywords;
    if (const Attribute *options = drawer(property, "KeywordEnum")) {
        for (qsizetype i = 0; i < options->arguments.size(); ++i) {
            keywords.insert((property.name + '_' + options->arguments[i]).replace(' ', '_').toUpper(),
                            std::trunc(*number) == double(i));
        }
    }
    return keywords;
}

QList<Attribute> attributesForUnity(const Property &property)
{
    static const QStringList known{"HDR",           "Header",      "Space",       "HideInInspector",
                                   "NoScaleOffset", "Normal",      "IntRange",    "Enum",
                                   "Toggle",        "PowerSlider", "MainTexture", "MainColor"};
    static const QRegularExpression unreadable("[^A-Za-z0-9_. ]+");
    QList<Attribute> attributes;
    for (Attribute attribute : property.attributes) {
        // An attribute cannot hold a minus sign, and without it a number would be another.
        const bool hasNegative = std::ranges::any_of(std::as_const(attribute.arguments), [](const QString &word) {
            return parseNumber(word).value_or(0) < 0;
        });
        if (attribute.name == "Header")
            attribute.arguments = {attribute.arguments.join(' ')};
        for (QString &argument : attribute.arguments) {
            argument = argument.replace(unreadable, " ").simplified();
            if (argument.isEmpty())
                argument = "_";
        }
        if (attribute.name == "Logarithmic" && property.type == PropertyType::Range)
            attributes.append(Attribute{"PowerSlider", {"5"}});
        else if (known.contains(attribute.name) && !hasNegative)
            attributes.append(attribute);
    }
    return attributes;
}

} // namespace glint::unity
