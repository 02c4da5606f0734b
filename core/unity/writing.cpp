#include "core/unity/writing.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/language/dialect.h"
#include "core/language/properties_block.h"
#include "core/looks/look_json.h"
#include "core/unity/attributes.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocale>
#include <QRegularExpression>

#include <cfloat>

namespace glint::unity {
namespace {

constexpr auto colorSpaceKey = "colorSpace";
constexpr auto namesKey = "unityNames";
constexpr auto gammaJson = R"("gamma")";

constexpr QLatin1StringView commentHeading("// Glint previews this shader with the material below.");

QString finiteSpelling(double number)
{
    return numberSpelling(std::clamp<double>(number, -FLT_MAX, FLT_MAX));
}

QString typeSpelling(const Property &property)
{
    switch (property.type) {
    case PropertyType::Range:
        return QString("Range(%1, %2)")
            .arg(finiteSpelling(property.slider.min), finiteSpelling(property.slider.max));
    case PropertyType::Color:
        return "Color";
    case PropertyType::Vector:
        return "Vector";
    case PropertyType::Int:
        return declaredType(property, "Int");
    case PropertyType::Texture:
        return declaredType(property, property.textureKind == TextureKind::Cube ? "Cube" : "2D");
    default:
        return declaredType(property, "Float");
    }
}

QString defaultSpelling(const Property &property, const Value &value)
{
    if (const auto *number = std::get_if<double>(&value))
        return finiteSpelling(*number);
    if (const auto *four = std::get_if<glm::dvec4>(&value)) {
        return QString("(%1, %2, %3, %4)")
            .arg(finiteSpelling(four->x), finiteSpelling(four->y), finiteSpelling(four->z),
                 finiteSpelling(four->w));
    }
    return QString("\"%1\" {}").arg(language::unsetColorName(property.unsetColor));
}

QString declaration(const Property &property, const QList<Attribute> &attributes, const Value &value)
{
    static const QRegularExpression unsafe(R"([^A-Za-z0-9_])");
    QString text;
    for (const Attribute &attribute : attributes) {
        // ShaderLab cannot read the colours of Glint's [Gradient(0, "#303050", ...)].
        const bool hasStops = attribute.name == "Gradient" && attribute.arguments.join(' ').contains('#');
        const QString arguments = hasStops ? QString() : attribute.arguments.join(", ");
        text += '[' + attribute.name + (arguments.isEmpty() ? QString() : '(' + arguments + ')') + "] ";
    }
    // A .mat may hold names that no shader could declare.
    QString name = QString(property.name).replace(unsafe, "_");
    if (name.isEmpty() || name[0].isDigit())
        name.prepend('_');
    return text
           + QString("%1 (\"%2\", %3) = %4")
                 .arg(name, quotable(property.label), typeSpelling(property), defaultSpelling(property, value));
}

QString block(const QStringList &declarations, const QString &indent)
{
    QString text = indent + "Properties\n" + indent + "{\n";
    for (const QString &line : declarations)
        text += indent + "    " + line + '\n';
    return text + indent + "}\n";
}

QString labelAmong(const Property &property, const QList<Property> &properties)
{
    const Attribute *needs = property.attribute("Needs");
    if (!needs)
        return property.label;
    const auto map = std::ranges::find(properties, needs->arguments.value(0), &Property::name);
    return map == properties.end() ? property.label : map->label + ": " + property.label;
}

QByteArray namesJson(const QMap<QString, QString> &names)
{
    QJsonObject object;
    for (const auto &[own, declared] : names.asKeyValueRange())
        object.insert(own, declared);
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

QMap<QString, QString> namesFrom(const QByteArray &json)
{
    const QJsonObject object = QJsonDocument::fromJson(json).object();
    QMap<QString, QString> names;
    for (const QString &own : object.keys())
        names.insert(own, object[own].toString());
    return names;
}

/// YAML reads a plain name as it is; any other is quoted, with escapes.
QString yamlText(const QString &text)
{
    static const QRegularExpression plain(R"(\A[A-Za-z_]([\w .()-]*[\w.()-])?\z)");
    if (plain.match(text).hasMatch())
        return text;
    QString quoted;
    for (const char32_t code : text.toUcs4()) {
        if (code >= ' ' && code <= '~' && code != '"' && code != '\\')
            quoted += QChar(code);
        else
            quoted += QString::asprintf(code > 0xffff ? "\\U%08X" : "\\u%04X", unsigned(code));
    }
    return '"' + quoted + '"';
}

} // namespace

QString numberSpelling(double number)
{
    if (std::isinf(number))
        return number < 0 ? "-Infinity" : "Infinity";
    const double kept = roundToDigits(number, 9) == number ? number : widen(float(number));
    return kept == 0 ? "0" : QString::number(kept, 'f', QLocale::FloatingPointShortest);
}

QString quotable(const QString &text)
{
    static const QRegularExpression control(R"([\x00-\x1f\x7f\x{85}\x{2028}\x{2029}])");
    return QString(text).replace('"', '\'').replace('\\', '/').replace(control, " ");
}

QString propertiesBlock(const QList<Property> &properties, const Look &look, const QString &indent)
{
    QStringList lines;
    for (Property property : properties) {
        // Unity finds the ends of a program even inside a label.
        property.label = language::commentText(labelAmong(property, properties));
        for (Attribute &attribute : property.attributes)
            std::ranges::transform(attribute.arguments, attribute.arguments.begin(), language::commentText);
        lines.append(declaration(property, attributesForUnity(property), look.value(property)));
    }
    return block(lines, indent);
}

bool isDeclarable(const QString &name)
{
    static const QRegularExpression pattern(R"(\A[A-Za-z_][A-Za-z0-9_]*\z)");
    return pattern.match(name).hasMatch();
}

QString plainDeclaration(const Property &property)
{
    return declaration(property, property.attributes, property.defaultValue);
}

QString ownDeclaration(const Property &shown)
{
    QList<Attribute> attributes = asDeclared(shown).attributes;
    attributes.removeIf([](const Attribute &attribute) { return attribute.name == declaredTypeAttribute; });
    return declaration(shown, attributes, shown.defaultValue);
}

QString ownPropertiesBlock(const QList<Property> &properties, const QMap<QString, Value> &values)
{
    QStringList lines;
    for (const Property &property : properties) {
        QList<Attribute> attributes = property.attributes;
        attributes.removeIf([](const Attribute &attribute) {
            return attribute.name == declaredTypeAttribute || attribute.name == keywordAttribute;
        });
        lines.append(declaration(property, attributes, values.value(property.name, property.defaultValue)));
    }
    return block(lines, {});
}

QString lookComment(const Look &look, const QString &shaderFile, const Translation &translation)
{
    Look plain = look;
    plain.unity = {};
    plain.effectDraft.reset();
    plain.extras = plain.valueExtras = {};
    if (translation.isGamma)
        plain.extras.unknown.insert(colorSpaceKey, gammaJson);
    if (!translation.names.isEmpty())
        plain.extras.unknown.insert(namesKey, namesJson(translation.names));
    plain.values.removeIf([&](const auto &entry) { return !look.effect.property(entry.key()); });
    if (look.effect.name.contains('.') || look.carriesEffect) {
        plain.effect.name = QFileInfo(look.effect.name).fileName();
        plain.carriesEffect = true;
    }
    QString json = QString::fromUtf8(printJson(plainLookJson(plain, shaderFile))).trimmed();
    // Unity finds CGPROGRAM, ENDHLSL and directives even in a comment, but not behind JSON's escapes.
    json.replace("CG", "\\u0043G").replace("LSL", "\\u004cSL").replace('#', "\\u0023");
    return commentHeading + "\n// " + QString(json).replace('\n', "\n// ") + '\n';
}

std::optional<Look> commentedLook(const QString &text, const QString &shaderFile, Translation &translation)
{
    const qsizetype start = text.indexOf(commentHeading);
    if (start < 0)
        return std::nullopt;
    QString json(text.first(start).count('\n'), '\n'); // so that a problem names the shader's own line
    for (const QString &line : text.sliced(start).split('\n').mid(1)) {
        if (!line.trimmed().startsWith("//"))
            break;
        json += '\n' + line.trimmed().sliced(2);
        if (line.trimmed() == "// }")
            break;
    }
    Problems warnings;
    const Json parsed = require(parseJson(json, shaderFile, warnings));
    if (parsed.find("unity"))
        reject({shaderFile, parsed.line}, "this material cannot name a Unity file");
    Look look = readPlainLook({&parsed, shaderFile}, warnings);
    translation = {.isGamma = look.extras.unknown.take(colorSpaceKey).trimmed() == gammaJson,
                   .names = namesFrom(look.extras.unknown.take(namesKey))};
    look.extras.keyOrder.removeAll(colorSpaceKey);
    look.extras.keyOrder.removeAll(namesKey);
    return look;
}

QString textureReference(const Property &property, const QString &guid)
{
    static const QMap<QString, int> fileIds{{"Cube", 8900000}, {"3D", 11700000}, {"2DArray", 18700000}};
    if (guid.isEmpty())
        return "{fileID: 0}";
    return QString("{fileID: %1, guid: %2, type: 3}")
        .arg(fileIds.value(declaredType(property, {}), 2800000))
        .arg(guid);
}

QString sectionOf(const Property &property)
{
    if (property.type == PropertyType::Texture)
        return "m_TexEnvs";
    if (!property.isNumber())
        return "m_Colors";
    return declaredType(property, {}) == "Integer" ? "m_Ints" : "m_Floats";
}

QStringList valueLines(const Property &property, const Value &value, const QString &textureGuid)
{
    if (const auto *number = std::get_if<double>(&value))
        return {numberSpelling(*number)};
    if (const auto *four = std::get_if<glm::dvec4>(&value)) {
        return {QString("{r: %1, g: %2, b: %3, a: %4}")
                    .arg(numberSpelling(four->r), numberSpelling(four->g), numberSpelling(four->b),
                         numberSpelling(four->a))};
    }
    const auto pair = [](const glm::dvec2 &two) {
        return QString("{x: %1, y: %2}").arg(numberSpelling(two.x), numberSpelling(two.y));
    };
    const auto &texture = std::get<Texture>(value);
    return {"m_Texture: " + textureReference(property, textureGuid), "m_Scale: " + pair(texture.scale),
            "m_Offset: " + pair(texture.offset)};
}

QByteArray materialText(const NewMaterial &material)
{
    QList<Property> properties = material.properties;
    std::ranges::sort(properties, {}, &Property::name);
    QMap<QString, QString> sections;
    for (const Property &property : std::as_const(properties)) {
        const Value value = Look{.values = material.values}.value(property);
        const QStringList lines = valueLines(property, value, material.textureGuids.value(property.name));
        const QString gap = lines.size() > 1 ? "\n        " : " ";
        sections[sectionOf(property)] += "\n    - " + yamlText(property.name) + ':' + gap + lines.join(gap);
    }
    QString text =
        QString("%YAML 1.1\n"
                "%TAG !u! tag:unity3d.com,2011:\n"
                "--- !u!21 &2100000\n"
                "Material:\n"
                "  serializedVersion: 6\n"
                "  m_ObjectHideFlags: 0\n"
                "  m_Name: %1\n"
                "  m_Shader: {fileID: %4, guid: %2, type: %5}\n"
                "  m_ShaderKeywords: %3\n"
                "  m_LightmapFlags: %6\n"
                "  m_CustomRenderQueue: %7\n"
                "  stringTagMap: {}\n"
                "  disabledShaderPasses: []\n"
                "  m_SavedProperties:\n"
                "    serializedVersion: 3\n")
            .arg(yamlText(material.name), material.shaderGuid, material.keywords.join(' '),
                 QString::number(material.shaderId), material.shaderId == NewMaterial().shaderId ? "3" : "0",
                 material.isEmissive ? "2" : "4", QString::number(material.renderQueue));
    for (const QString section : {"m_TexEnvs", "m_Ints", "m_Floats", "m_Colors"}) {
        if (section != "m_Ints" || sections.contains(section))
            text += "    " + section + ':' + sections.value(section, " []") + '\n';
    }
    return text.toUtf8();
}

} // namespace glint::unity
