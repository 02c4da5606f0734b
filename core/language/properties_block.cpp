#include "core/language/properties_block.h"

#include "core/base/text.h"
#include "core/language/mistakes.h"
#include "core/scene/gradient.h"

#include <QRegularExpression>

#include <cfloat>

namespace glint::language {
namespace {

bool accept(Scanner &scanner, QChar symbol)
{
    scanner.skipSpace();
    if (scanner.peek() != symbol)
        return false;
    scanner.take();
    return true;
}

void expect(Scanner &scanner, QChar symbol)
{
    if (!accept(scanner, symbol))
        scanner.failExpecting(QString("\"%1\"").arg(symbol));
}

double readNumber(Scanner &scanner, QList<Span> *spans = nullptr)
{
    static const QRegularExpression pattern(R"(([-+][ \t]*)?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?[fF]?)");
    static const QRegularExpression padding("[ \tfF]");
    scanner.skipSpace();
    const Scanner start = scanner;
    const std::optional<double> number = parseNumber(scanner.take(pattern).remove(padding));
    if (!number || std::abs(*number) > FLT_MAX)
        start.failExpecting("a number");
    if (spans)
        spans->append({start.position().offset, scanner.position().offset});
    return *number;
}

QStringList splitArguments(const QString &text)
{
    static const QRegularExpression argument(R"re((?:^|,)(?:\s*"([^"]*)"\s*(?=,|$)|([^,]*)))re");
    QStringList arguments;
    for (const QRegularExpressionMatch &match : argument.globalMatch(text))
        arguments.append(match.hasCaptured(1) ? match.captured(1) : match.captured(2).trimmed());
    return text.trimmed().isEmpty() ? QStringList() : arguments;
}

/// As in Unity, the arguments run from the first parenthesis to the last. They may hold a "]" in a quotation, or
/// as the second byte of a GBK character.
Attribute readAttribute(Scanner &scanner)
{
    static const QRegularExpression name(R"([\w. \t]*)");
    static const QRegularExpression arguments(R"re(\([ \t]*"[^"\r\n]*"[ \t]*\)|\([^\r\n]*?\)(?=[ \t]*\]))re");
    scanner.skipSpace();
    Attribute attribute{scanner.take(name).trimmed()};
    if (attribute.name.isEmpty())
        scanner.failExpecting("an attribute such as HDR");
    if (scanner.peek() == '(') {
        const QString text = scanner.take(arguments);
        if (text.isEmpty())
            scanner.fail("expected \")]\" to close this attribute on its line");
        attribute.arguments = splitArguments(text.sliced(1).chopped(1));
    }
    expect(scanner, ']');
    return attribute;
}

void readType(Scanner &scanner, DeclaredProperty &declared)
{
    using enum PropertyType;
    static const QRegularExpression word("\\w+");
    static const QList<std::pair<QString, PropertyType>> types{
        {"Float", Float},       {"Range", Range}, {"Int", Int},     {"Integer", Int},  {"Color", Color},
        {"Vector", Vector},     {"2D", Texture},  {"3D", Texture},  {"Cube", Texture}, {"2DArray", Texture},
        {"CubeArray", Texture}, {"Any", Texture}, {"RECT", Texture}};
    scanner.skipSpace();
    const Scanner start = scanner;
    const QString typed = scanner.take(word);
    const auto type = std::ranges::find_if(
        types, [&](const auto &known) { return known.first.compare(typed, Qt::CaseInsensitive) == 0; });
    if (type == types.end())
        start.failExpecting("a type such as Float, Range, Int, Color, Vector or 2D");
    declared.typeAt = start.position();
    declared.typeWord = type->first;
    declared.property.type = type->second;
    if (type->second == Range) {
        expect(scanner, '(');
        const double from = readNumber(scanner);
        expect(scanner, ',');
        const double to = readNumber(scanner);
        expect(scanner, ')');
        declared.property.slider = {std::min(from, to), std::max(from, to)};
    } else if (type->second == Vector && accept(scanner, ',')) {
        readNumber(scanner); // how many components the inspector shows
    }
}

glm::dvec4 readVector(Scanner &scanner, QList<Span> &spans)
{
    glm::dvec4 vector(0, 0, 0, 1);
    expect(scanner, '(');
    for (int i = 0; i < 4; ++i) {
        vector[i] = readNumber(scanner, &spans);
        if (i < 2)
            expect(scanner, ',');
        else if (i == 2 && !accept(scanner, ','))
            break;
    }
    expect(scanner, ')');
    return vector;
}

const QMap<QString, Color> &unsetColors()
{
    static const QMap<QString, Color> colors{
        {"white", Color(1)},   {"black", {0, 0, 0, 0}}, {"bump", {0.5, 0.5, 1, 1}},
        {"red", {1, 0, 0, 0}}, {"gray", Color(0.5)},    {"grey", Color(0.5)},
        {"", Color(0.5)}};
    return colors;
}

/// Old files have words such as TexGen CubeReflect between the braces.
void skipTextureOptions(Scanner &scanner)
{
    static const QRegularExpression option("\\w+");
    if (!accept(scanner, '{'))
        return;
    while (!accept(scanner, '}')) {
        if (scanner.take(option).isEmpty())
            scanner.failExpecting("\"}\"");
    }
}

void readDefault(Scanner &scanner, DeclaredProperty &declared)
{
    Property &property = declared.property;
    scanner.skipSpace();
    declared.defaultAt = scanner.position();
    if (property.type == PropertyType::Texture) {
        property.defaultValue = Texture();
        declared.textureDefault = readQuoted(scanner);
        property.unsetColor = unsetColors().value(declared.textureDefault.toLower(), unsetColors()[""]);
        skipTextureOptions(scanner);
    } else if (property.type == PropertyType::Color || property.type == PropertyType::Vector) {
        property.defaultValue = readVector(scanner, declared.numbers);
    } else {
        property.defaultValue = readNumber(scanner, &declared.numbers);
    }
}

/// Unity projects have [Gradient] drawers of their own, whose arguments are no stops: a width, or a name.
void readDefaultGradient(const Scanner &scanner, DeclaredProperty &declared)
{
    const Attribute *attribute = declared.property.attribute("Gradient");
    if (!attribute || attribute->arguments.size() < 2 || parseNumber(attribute->arguments[0]).value_or(2) > 1)
        return;
    const std::expected<Gradient, QString> gradient = gradientFromWords(attribute->arguments);
    if (!gradient)
        reject(scanner.place(declared.at), "in [Gradient], " + gradient.error());
    declared.property.defaultValue = Texture{{.gradient = *gradient}};
}

DeclaredProperty readEffectProperty(Scanner &scanner)
{
    DeclaredProperty declared = readProperty(scanner);
    Property &property = declared.property;
    if (property.type == PropertyType::Int)
        property.defaultValue = std::trunc(std::get<double>(property.defaultValue));
    if (property.isFeature() && !property.has("Toggle") && enumChoices(property).isEmpty())
        property.attributes.append({"Toggle"});
    if (property.type != PropertyType::Texture)
        return declared;
    if (declared.typeWord != "2D" && declared.typeWord != "Cube") {
        reject(
            scanner.place(declared.typeAt),
            QString("expected Float, Range, Int, Color, Vector, 2D or Cube, not \"%1\"").arg(declared.typeWord));
    }
    property.textureKind = declared.typeWord == "Cube" ? TextureKind::Cube : TextureKind::Flat;
    if (!unsetColors().contains(declared.textureDefault.toLower())) {
        reject(scanner.place(declared.defaultAt),
               R"(a texture's default is "white", "black", "gray", "red" or "bump")");
    }
    readDefaultGradient(scanner, declared);
    return declared;
}

/// Moves to the next line that begins like a property. False if the block or the text ends first.
bool skipToNextProperty(Scanner &scanner)
{
    static const QRegularExpression line("[^\r\n]*");
    static const QRegularExpression opening(R"re((?:\[[^\r\n]*\])?[ \t]*+\w++[ \t]*+\([ \t]*+")re");
    for (;;) {
        scanner.take(line);
        scanner.skipSpace();
        if (scanner.atEnd() || scanner.peek() == '}')
            return false;
        if (!Scanner(scanner).take(opening).isEmpty())
            return true;
    }
}

} // namespace

QString readQuoted(Scanner &scanner)
{
    static const QRegularExpression inside("[^\"\r\n]*");
    expect(scanner, '"');
    QString text = scanner.take(inside);
    if (scanner.peek() != '"')
        scanner.fail("expected a quotation mark: this text is never closed");
    scanner.take();
    return text;
}

DeclaredProperty readProperty(Scanner &scanner)
{
    DeclaredProperty declared;
    Property &property = declared.property;
    while (accept(scanner, '[')) {
        const Attribute attribute = readAttribute(scanner);
        if (attribute.name == "Tooltip")
            property.tooltip = attribute.arguments.join(", ");
        else
            property.attributes.append(attribute);
    }
    declared.at = scanner.position();
    property.name = scanner.takeName();
    if (property.name.isEmpty())
        scanner.failExpecting("a property's name or \"}\"");
    expect(scanner, '(');
    property.label = readQuoted(scanner);
    expect(scanner, ',');
    readType(scanner, declared);
    expect(scanner, ')');
    expect(scanner, '=');
    readDefault(scanner, declared);
    accept(scanner, ';');
    return declared;
}

QList<DeclaredProperty> readEffectProperties(Scanner &scanner)
{
    QList<DeclaredProperty> properties;
    Mistakes mistakes;
    expect(scanner, '{');
    mistakes.passes([&] {
        while (mistakes.failureCount() < Mistakes::most && !accept(scanner, '}')) {
            if (properties.size() == maxProperties)
                scanner.fail(QString("there are more properties than the limit of %1").arg(maxProperties));
            const Scanner start = scanner;
            if (mistakes.passes([&] { properties.append(readEffectProperty(scanner)); }))
                continue;
            scanner = start;
            if (!skipToNextProperty(scanner))
                break;
        }
    });
    mistakes.rejectIfAny();
    return properties;
}

QString unsetColorName(const Color &color)
{
    return color == unsetColors()[""] ? "gray" : unsetColors().key(color, "gray");
}

} // namespace glint::language
